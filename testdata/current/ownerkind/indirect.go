package ownerkind

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func byTypeSwitch(owner client.Object) (ref metav1.OwnerReference) {
	switch owner := owner.(type) {
	case *shopv1.Shop:
		ref = metav1.OwnerReference{APIVersion: "shop.example/v1", Kind: "Shop", Name: owner.Name, UID: owner.UID}
	case *batchv1.Job:
		ref = metav1.OwnerReference{APIVersion: "batch/v1", Kind: "Job", Name: owner.Name, UID: owner.UID}
	}
	return ref
}

func byName(kind string, owner client.Object) *metav1.OwnerReference {
	if kind == "Shop" {
		return metav1.NewControllerRef(owner, shopGVK)
	}
	return metav1.NewControllerRef(owner, batchv1.SchemeGroupVersion.WithKind("Job"))
}

func calleeChooses(pod *corev1.Pod, shop *shopv1.Shop, job *batchv1.Job) {
	pod.OwnerReferences = []metav1.OwnerReference{byTypeSwitch(shop), byTypeSwitch(job), *byName("Shop", shop), *byName("Job", job)}
}

func twoInOneSlice(pod *corev1.Pod, shop *shopv1.Shop, till *shopv1.Till) {
	pod.OwnerReferences = []metav1.OwnerReference{
		{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name, UID: shop.UID},
		{APIVersion: "shop.example/v1", Kind: tillKind, Name: till.Name, UID: till.UID},
	}
}

func refFromMetadata(owner *metav1.ObjectMeta, gvk schema.GroupVersionKind) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: gvk.GroupVersion().String(), Kind: gvk.Kind, Name: owner.Name, UID: owner.UID}
}

func kindFromCaller(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.OwnerReferences = append(pod.OwnerReferences, refFromMetadata(&shop.ObjectMeta, shopGVK))
	pod.OwnerReferences = append(pod.OwnerReferences, refFromMetadata(&shop.ObjectMeta, shopInAppsGVK)) // want `says APIVersion "apps/v1"`
}

// The callees are reported, and their callers are not.
func callsWrongHelpers(pod *corev1.Pod, shop *shopv1.Shop, job *batchv1.Job) {
	pod.OwnerReferences = []metav1.OwnerReference{groupLeftOut(job), *groupFromVariable(shop)}
	constantKind(pod, shop)
	wholeGVK(pod, shop)
}

func mockUp(child, parent *unstructured.Unstructured) {
	child.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: parent.GetAPIVersion(), Kind: parent.GetKind(), Name: parent.GetName()}})
}

func createdWithNoUID(ctx context.Context, c client.Client, shopName string) error {
	return c.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "shop.example/v1", Kind: "Shop", Name: shopName}}, // want `has no UID`
	}})
}

func uidSetInSlice(pod *corev1.Pod, shop *shopv1.Shop) {
	refs := []metav1.OwnerReference{{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name}}
	refs[0].UID = shop.UID
	pod.OwnerReferences = refs
}

func typeMetaFromList(ctx context.Context, c kubernetes.Interface, pod *corev1.Pod) error {
	list, err := c.AppsV1().Deployments(pod.Namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	pod.OwnerReferences = append(pod.OwnerReferences, refByTypeMeta(&list.Items[0])) // want `TypeMeta of an object that a clientset or lister returned`
	return nil
}
