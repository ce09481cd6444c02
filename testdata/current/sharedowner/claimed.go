package sharedowner

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

// A Drawer belongs to one till, and may be lent to many.
type Drawer struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec struct {
		Till      string
		Borrowers []string
	}
}

func (d *Drawer) DeepCopyObject() runtime.Object { return new(*d) }

func belongsTo(drawer *Drawer, till *shopv1.Till) bool { return till.GetName() == drawer.Spec.Till }

func isLentTo(drawer *Drawer, till *shopv1.Till) bool {
	for _, name := range drawer.Spec.Borrowers {
		if name == till.Name {
			return true
		}
	}
	return false
}

type NamedBack struct{ client.Client }

func (r *NamedBack) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if drawer.Spec.Till != till.Name {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type NamedBackInHelper struct{ client.Client }

func (r *NamedBackInHelper) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if !belongsTo(drawer, till) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type Controlled struct{ client.Client }

func (r *Controlled) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if !metav1.IsControlledBy(drawer, till) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key")
}

type OneOfMany struct{ client.Client }

func (r *OneOfMany) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	drawer := &Drawer{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, drawer); err != nil {
		return ctrl.Result{}, err
	}
	if !isLentTo(drawer, till) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, drawer.Name+"-key") // want `named after a Drawer`
}
