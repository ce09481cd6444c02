package sharedowner

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

type OnlyPrints struct{ client.Client }

func (r *OnlyPrints) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if drawer.Spec.Till == till.Name {
		println("its own drawer")
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}

type AllButTheNamed struct{ client.Client }

func (r *AllButTheNamed) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if belongsTo(drawer, till) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}

func checkDrawer(drawer *Drawer, till *shopv1.Till) error {
	if drawer.Spec.Till != till.Name {
		return errors.New("the drawer is another till's")
	}
	return nil
}

type RefusedByError struct{ client.Client }

func (r *RefusedByError) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if err := checkDrawer(drawer, till); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

func createIfOwn(ctx context.Context, c client.Client, drawer *Drawer, till *shopv1.Till) error {
	if drawer.DeletionTimestamp == nil && drawer.Spec.Till == till.Name {
		return createSecret(ctx, c, till, drawer.Name+"-key")
	}
	return nil
}

type GuardedBelow struct{ client.Client }

func (r *GuardedBelow) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createIfOwn(ctx, r.Client, drawer, till)
}
