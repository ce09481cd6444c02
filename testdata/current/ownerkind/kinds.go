package ownerkind

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"fixtures.example/current/ownerkind/renamedv1"
	"fixtures.example/current/ownerkind/shopv1"
)

const tillKind = "Till"

var (
	shopGVK       = shopv1.GroupVersion.WithKind("Shop")
	shopInAppsGVK = appsv1.SchemeGroupVersion.WithKind("Shop")
)

func rightLiteral(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name, UID: shop.UID}}
}

func rightCoreLiteral(pod *corev1.Pod, node *corev1.Node) {
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: corev1.SchemeGroupVersion.String(), Kind: "Node", Name: node.Name, UID: node.UID}}
}

func rightVariable(shop *shopv1.Shop) *metav1.OwnerReference {
	return metav1.NewControllerRef(shop, shopGVK)
}

func constantKind(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "shop.example/v1", Kind: tillKind, Name: shop.GetName(), UID: shop.GetUID()}}) // want `says Kind "Till", but its owner is a Shop`
}

func groupLeftOut(job *batchv1.Job) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: "v1", Kind: "Job", Name: job.Name, UID: job.UID} // want `says APIVersion "v1", but its owner is a Job of batch/v1`
}

func groupFromVariable(shop *shopv1.Shop) *metav1.OwnerReference {
	return metav1.NewControllerRef(shop, shopInAppsGVK) // want `says APIVersion "apps/v1", but its owner is a Shop of shop.example/v1`
}

func wrongVersion(shop *shopv1.Shop) *metav1.OwnerReference {
	return metav1.NewControllerRef(shop, schema.GroupVersionKind{Group: shopv1.GroupName, Version: "v1alpha1", Kind: "Shop"}) // want `says APIVersion "shop.example/v1alpha1"`
}

func ownedByMetadata(shop *shopv1.Shop) *metav1.OwnerReference {
	return metav1.NewControllerRef(&shop.ObjectMeta, shopv1.GroupVersion.WithKind(tillKind)) // want `says Kind "Till", but its owner is a Shop`
}

func shopRef(owner metav1.Object) *metav1.OwnerReference {
	return metav1.NewControllerRef(owner, shopGVK)
}

func typeKnownToCaller(pod *corev1.Pod, shop *shopv1.Shop, till *shopv1.Till) {
	pod.OwnerReferences = append(pod.OwnerReferences, *shopRef(shop))
	pod.OwnerReferences = append(pod.OwnerReferences, *shopRef(till)) // want `says Kind "Shop", but its owner is a Till`
}

func chosenTogether(shop *shopv1.Shop, till *shopv1.Till) *metav1.OwnerReference {
	var owner metav1.Object = shop
	kind := "Shop"
	if till != nil {
		owner, kind = till, tillKind
	}
	return metav1.NewControllerRef(owner, shopv1.GroupVersion.WithKind(kind))
}

func unstructuredOwner(owner *unstructured.Unstructured) *metav1.OwnerReference {
	return metav1.NewControllerRef(owner, shopGVK)
}

func duckOwner(owner *shopv1.Stocked) *metav1.OwnerReference {
	return metav1.NewControllerRef(owner, shopGVK)
}

func renamedOwner(depot *renamedv1.DepotObject) *metav1.OwnerReference {
	return metav1.NewControllerRef(depot, renamedv1.SchemeGroupVersion.WithKind("Depot"))
}

func ownersOwner(pod *corev1.Pod) metav1.OwnerReference {
	set := pod.OwnerReferences[0]
	return metav1.OwnerReference{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: set.Name, UID: set.UID}
}
