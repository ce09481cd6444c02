package ownerscope

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/ownerkind/shopv1"
)

func builtinKinds(web *appsv1.Deployment, scheme *runtime.Scheme) error {
	return controllerutil.SetControllerReference(web, &rbacv1.ClusterRole{}, scheme) // want `namespaced Deployment cannot own a cluster-scoped ClusterRole`
}

func throughVariable(shop *shopv1.Shop, binding *rbacv1.ClusterRoleBinding, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(shop, binding, scheme) // want `namespaced Shop cannot own a cluster-scoped ClusterRoleBinding`
}

func detachedMarker(till *shopv1.Till, region *shopv1.Region, scheme *runtime.Scheme) error {
	return controllerutil.SetOwnerReference(till, region, scheme) // want `namespaced Till cannot own a cluster-scoped Region`
}

func controllerRef(shop *shopv1.Shop, brand *shopv1.Brand) {
	brand.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(shop, shopv1.GroupVersion.WithKind("Shop"))}) // want `namespaced Shop cannot own a cluster-scoped Brand`
}

func literal(shop *shopv1.Shop) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name, UID: shop.UID}}, // want `namespaced Shop cannot own a cluster-scoped Namespace`
	}}
}

func bothNamespaced(shop *shopv1.Shop, role *rbacv1.Role, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(shop, role, scheme)
}

func clusterScopedOwner(region *shopv1.Region, role *rbacv1.ClusterRole, pod *corev1.Pod, scheme *runtime.Scheme) error {
	if err := ctrl.SetControllerReference(region, role, scheme); err != nil {
		return err
	}
	return ctrl.SetControllerReference(region, pod, scheme)
}

func unknownOwnerScope(owner *shopv1.Stocked, role *rbacv1.ClusterRole, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(owner, role, scheme)
}

func unknownChildScope(shop *shopv1.Shop, child *unstructured.Unstructured, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(shop, child, scheme)
}

func ownIfBeside(owner, child client.Object, scheme *runtime.Scheme) error {
	if owner.GetNamespace() != child.GetNamespace() {
		return nil
	}
	return ctrl.SetControllerReference(owner, child, scheme)
}

func ownIfNamespaced(owner, child client.Object, scheme *runtime.Scheme) error {
	if child.GetNamespace() != "" {
		return ctrl.SetControllerReference(owner, child, scheme)
	}
	return nil
}

func guarded(shop *shopv1.Shop, scheme *runtime.Scheme) error {
	if err := ownIfNamespaced(shop, &rbacv1.ClusterRoleBinding{}, scheme); err != nil {
		return err
	}
	return ownIfBeside(shop, &rbacv1.ClusterRole{}, scheme)
}

func chosenTogether(shop *shopv1.Shop, region *shopv1.Region, scheme *runtime.Scheme) error {
	var owner, child client.Object = shop, &rbacv1.Role{}
	if region != nil {
		owner, child = region, &rbacv1.ClusterRole{}
	}
	return ctrl.SetControllerReference(owner, child, scheme)
}

func newRole(clusterWide bool) client.Object {
	if clusterWide {
		return &rbacv1.ClusterRole{}
	}
	return &rbacv1.Role{}
}

func kindPickedByBranch(shop *shopv1.Shop, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(shop, newRole(false), scheme)
}

func tableSaysWhichToOwn(shop *shopv1.Shop, scheme *runtime.Scheme) {
	for _, row := range []struct {
		child client.Object
		owned bool
	}{{&rbacv1.Role{}, true}, {&rbacv1.ClusterRole{}, false}} {
		if row.owned {
			_ = ctrl.SetControllerReference(shop, row.child, scheme)
		}
	}
}

func bothRoles() []client.Object { return []client.Object{&rbacv1.Role{}, &rbacv1.ClusterRole{}} }

func eachInList(shop *shopv1.Shop, scheme *runtime.Scheme) {
	for _, child := range bothRoles() {
		_ = ctrl.SetControllerReference(shop, child, scheme) // want `namespaced Shop cannot own a cluster-scoped ClusterRole`
	}
}

func scopeIsAGuess(charter *shopv1.Charter, region *shopv1.Region, scheme *runtime.Scheme) error {
	return controllerutil.SetOwnerReference(charter, region, scheme)
}
