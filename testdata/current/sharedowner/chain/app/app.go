package app

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
	"fixtures.example/current/sharedowner/chain/lookup"
)

// TwoHops names the secrets after the shop of the till's owner.
type TwoHops struct{ client.Client }

func (r *TwoHops) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	owner, err := lookup.Owner(ctx, r.Client, till.ObjectMeta)
	if err != nil {
		return ctrl.Result{}, err
	}
	ref := metav1.NewControllerRef(till, shopv1.GroupVersion.WithKind("Till"))
	shop, err := lookup.ShopOf(ctx, r.Client, owner)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, lookup.SaveCerts(ctx, r.Client, shop, ref) // want `named after a Shop, but owned by one Till`
}

// OneHop calls the same helper with the till's direct owner.
type OneHop struct{ client.Client }

func (r *OneHop) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	owner, err := lookup.Owner(ctx, r.Client, till.ObjectMeta)
	if err != nil {
		return ctrl.Result{}, err
	}
	ref := metav1.NewControllerRef(till, shopv1.GroupVersion.WithKind("Till"))
	return ctrl.Result{}, lookup.SaveCerts(ctx, r.Client, owner, ref)
}

// HiddenHop fetches the till's owner with a function that is out of sight.
type HiddenHop struct {
	client.Client
	FetchOwner func(context.Context, *corev1.ObjectReference) *shopv1.Till
}

func (r *HiddenHop) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	owner := r.FetchOwner(ctx, &corev1.ObjectReference{Name: till.OwnerReferences[0].Name})
	shop := &shopv1.Shop{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: owner.Spec.ShopName}, shop); err != nil {
		return ctrl.Result{}, err
	}
	ref := metav1.NewControllerRef(till, shopv1.GroupVersion.WithKind("Till"))
	return ctrl.Result{}, lookup.SaveCerts(ctx, r.Client, shop, ref) // want `named after a Shop, but owned by one Till`
}
