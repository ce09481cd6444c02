package sharedowner

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func getShop(ctx context.Context, c client.Client, namespace, name string) (*shopv1.Shop, error) {
	shop := &shopv1.Shop{}
	return shop, c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, shop)
}

func createSecret(ctx context.Context, c client.Client, owner client.Object, name string) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: owner.GetNamespace(), Name: name}}
	if err := ctrl.SetControllerReference(owner, secret, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, secret)
}

// BySpec finds the shop that many tills name in their spec.
type BySpec struct{ client.Client }

func (r *BySpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, shop.Name+"-ca") // want `named after a Shop, but owned by one Till`
}

// ByLabel derives the key and the name through other calls.
type ByLabel struct{ client.Client }

func (r *ByLabel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, strings.ToLower(till.Labels["shop"]))
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, fmt.Sprintf("%s-ca", shop.GetName())) // want `named after a Shop, but owned by one Till`
}

// OwnedByShop gives the secret to what it is named after.
type OwnedByShop struct{ client.Client }

func (r *OwnedByShop) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, shop, shop.Name+"-ca")
}

// NamedAfterBoth makes one secret for each till.
type NamedAfterBoth struct{ client.Client }

func (r *NamedAfterBoth) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, shop.Name+"-"+till.Name)
}

// NamedBySpec takes the name from the owner's spec.
type NamedBySpec struct{ client.Client }

func (r *NamedBySpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, till.Spec.SecretName)
}

// NamedByConstant uses a fixed name.
type NamedByConstant struct{ client.Client }

func (r *NamedByConstant) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, "ca")
}

// DirectOwner names the secret after the till's own owner.
type DirectOwner struct{ client.Client }

func (r *DirectOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, till.OwnerReferences[0].Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, shop.Name+"-ca")
}

// DirectController finds its owner with a helper.
type DirectController struct{ client.Client }

func (r *DirectController) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, metav1.GetControllerOf(till).Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, shop.Name+"-ca")
}

// SameName finds the one shop that has the till's name.
type SameName struct{ client.Client }

func (r *SameName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, shop.Name+"-ca")
}

// OwnChild names the secret after an object that the till owns.
type OwnChild struct{ client.Client }

func (r *OwnChild) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	till := &shopv1.Till{}
	if err := r.Get(ctx, req.NamespacedName, till); err != nil {
		return ctrl.Result{}, err
	}
	shop, err := getShop(ctx, r.Client, till.Namespace, till.Spec.ShopName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := ctrl.SetControllerReference(till, shop, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, shop); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, shop.Name+"-ca")
}

// Recreated replaces the secret that the till's spec names, which is no namesake of itself.
type Recreated struct{ client.Client }

func (r *Recreated) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	old := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, old); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, old); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, old.Name)
}

// Derived names a second secret after the first.
type Derived struct{ client.Client }

func (r *Derived) Reconcile(ctx context.Context, till *shopv1.Till) (ctrl.Result, error) {
	ca := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}, ca); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createSecret(ctx, r.Client, till, ca.Name+"-bundle") // want `named after a Secret, but owned by one Till`
}
