package sharedowner

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/ownerkind/shopv1"
)

// JoinsInMutate makes every till an owner.
type JoinsInMutate struct{ client.Client }

func (r *JoinsInMutate) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: shop.Namespace, Name: shop.Name}}
	_, err = controllerutil.CreateOrUpdate(ctx, r.Client, secret, func() error {
		return controllerutil.SetOwnerReference(till, secret, r.Scheme())
	})
	return ctrl.Result{}, err
}

// JoinsByUpdate does the same by hand.
type JoinsByUpdate struct{ client.Client }

func (r *JoinsByUpdate) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: shop.Namespace, Name: shop.Name}}
	exists := r.Get(ctx, client.ObjectKeyFromObject(secret), secret) == nil
	if err := controllerutil.SetOwnerReference(till, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if exists {
		return ctrl.Result{}, r.Update(ctx, secret)
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

// NeverJoins only creates, so the first till stays the only owner.
type NeverJoins struct{ client.Client }

func (r *NeverJoins) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: shop.Namespace, Name: shop.Name}}
	if err := controllerutil.SetOwnerReference(till, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret) // want `named after a Shop, but owned by one Till`
}
