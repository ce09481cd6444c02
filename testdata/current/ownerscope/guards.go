package ownerscope

import (
	"context"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func ownUnlessClusterWide(owner, child client.Object, scheme *runtime.Scheme) error {
	switch child.(type) {
	case *rbacv1.ClusterRole, *rbacv1.ClusterRoleBinding:
		return nil
	}
	return ctrl.SetControllerReference(owner, child, scheme)
}

func ownIfReachable(owner, child client.Object, scheme *runtime.Scheme) error {
	if owner.GetNamespace() == "" || owner.GetNamespace() == child.GetNamespace() {
		return ctrl.SetControllerReference(owner, child, scheme)
	}
	return nil
}

func ownIfAsked(owner, child client.Object, scheme *runtime.Scheme, own bool) error {
	if own {
		return ctrl.SetControllerReference(owner, child, scheme)
	}
	return nil
}

func guardedInCallees(shop *shopv1.Shop, role *rbacv1.ClusterRole, scheme *runtime.Scheme) []error {
	return []error{
		ownUnlessClusterWide(shop, role, scheme),
		ownIfReachable(shop, role, scheme),
		ownIfAsked(shop, role, scheme, false),
		ownIfAsked(shop, role, scheme, true), // want `namespaced Shop cannot own a cluster-scoped ClusterRole`
	}
}

func comparedByFunction(shop *shopv1.Shop, role *rbacv1.ClusterRole, scheme *runtime.Scheme) error {
	if strings.EqualFold(shop.Namespace, role.Namespace) {
		return ctrl.SetControllerReference(shop, role, scheme)
	}
	return nil
}

func askedOfTheOwnerAlone(shop *shopv1.Shop, role *rbacv1.ClusterRole, scheme *runtime.Scheme) error {
	if strings.HasPrefix(shop.Namespace, "trusted-") {
		return ctrl.SetControllerReference(shop, role, scheme) // want `namespaced Shop cannot own a cluster-scoped ClusterRole`
	}
	return nil
}

func ownedMetadata(shop *shopv1.Shop) metav1.ObjectMeta {
	ref := metav1.NewControllerRef(shop, shopv1.GroupVersion.WithKind("Shop"))
	return metav1.ObjectMeta{Name: shop.Name, OwnerReferences: []metav1.OwnerReference{*ref}}
}

func sharedMetadata(shop *shopv1.Shop) []client.Object {
	return []client.Object{
		&rbacv1.Role{ObjectMeta: ownedMetadata(shop)},
		&rbacv1.ClusterRole{ObjectMeta: ownedMetadata(shop)}, // want `namespaced Shop cannot own a cluster-scoped ClusterRole`
	}
}

func ownersClearedAgain(shop *shopv1.Shop) *rbacv1.ClusterRole {
	role := &rbacv1.ClusterRole{ObjectMeta: ownedMetadata(shop)}
	role.OwnerReferences = nil
	return role
}

func roleOwnedBy(owner client.Object) *rbacv1.ClusterRole {
	return &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{
		OwnerReferences: []metav1.OwnerReference{{Kind: "Shop", Name: owner.GetName(), UID: owner.GetUID()}},
	}}
}

func grant(ctx context.Context, c client.Client, owner client.Object) error {
	return c.Create(ctx, roleOwnedBy(owner))
}

func revoke(ctx context.Context, c client.Client, owner client.Object) error {
	return c.Delete(ctx, roleOwnedBy(owner))
}

func granted(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	return grant(ctx, c, shop) // want `namespaced Shop cannot own a cluster-scoped ClusterRole`
}

func onlyDeleted(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	return revoke(ctx, c, shop)
}

func nameIfShop(owner client.Object) string {
	if shop, ok := owner.DeepCopyObject().(*shopv1.Shop); ok {
		return shop.Name
	}
	return ""
}

// A callee's type assertion says nothing of the type that its caller holds.
func assertedElsewhere(ctx context.Context, c client.Client, owner client.Object) (string, error) {
	return nameIfShop(owner), grant(ctx, c, owner)
}
