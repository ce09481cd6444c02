package ownerkind

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func wholeGVK(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.OwnerReferences = append(pod.OwnerReferences, metav1.OwnerReference{
		APIVersion: shop.GroupVersionKind().String(), // want `APIVersion is the string of a whole GroupVersionKind`
		Kind:       shop.GroupVersionKind().Kind,
		Name:       shop.Name,
		UID:        shop.UID,
	})
}

func groupVersionOfGVK(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.OwnerReferences = append(pod.OwnerReferences, metav1.OwnerReference{
		APIVersion: shop.GroupVersionKind().GroupVersion().String(),
		Kind:       shop.GroupVersionKind().Kind,
		Name:       shop.Name,
		UID:        shop.UID,
	})
}

func malformedConstant(pod *corev1.Pod, owner metav1.Object) {
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1/Deployment", Kind: "Deployment", Name: owner.GetName(), UID: owner.GetUID()}} // want `APIVersion "apps/v1/Deployment" is malformed`
}

func noUID(shop *shopv1.Shop) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name}}, // want `has no UID`
	}}
}

func noUIDThroughSetter(pod client.Object, shop *shopv1.Shop) {
	ref := metav1.OwnerReference{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name} // want `has no UID`
	pod.SetOwnerReferences(append(pod.GetOwnerReferences(), ref))
}

func uidSetLater(pod *corev1.Pod, shop *shopv1.Shop) {
	ref := metav1.OwnerReference{APIVersion: "shop.example/v1", Kind: "Shop", Name: shop.Name}
	ref.UID = shop.UID
	pod.OwnerReferences = append(pod.OwnerReferences, ref)
}

func without(refs []metav1.OwnerReference, key metav1.OwnerReference) (kept []metav1.OwnerReference) {
	for _, ref := range refs {
		if ref.Kind != key.Kind || ref.Name != key.Name {
			kept = append(kept, ref)
		}
	}
	return kept
}

func lookupKey(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.OwnerReferences = without(pod.OwnerReferences, metav1.OwnerReference{Kind: "Shop", Name: shop.Name})
}

func typeMetaFromClientset(ctx context.Context, c kubernetes.Interface, pod *corev1.Pod) error {
	node, err := c.CoreV1().Nodes().Get(ctx, pod.Spec.NodeName, metav1.GetOptions{})
	if err != nil {
		return err
	}
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: node.APIVersion, Kind: node.Kind, Name: node.Name, UID: node.UID}} // want `TypeMeta of an object that a clientset or lister returned`
	return nil
}

func refByTypeMeta(owner *appsv1.Deployment) metav1.OwnerReference {
	return *metav1.NewControllerRef(owner, owner.GroupVersionKind())
}

func typeMetaFromLister(lister appslisters.DeploymentLister, pod *corev1.Pod) error {
	owner, err := lister.Deployments(pod.Namespace).Get("web")
	if err != nil {
		return err
	}
	pod.OwnerReferences = append(pod.OwnerReferences, refByTypeMeta(owner)) // want `TypeMeta of an object that a clientset or lister returned`
	return nil
}

func typeMetaFilledIn(ctx context.Context, c kubernetes.Interface, pod *corev1.Pod) error {
	owner, err := c.AppsV1().Deployments(pod.Namespace).Get(ctx, "web", metav1.GetOptions{})
	if err != nil {
		return err
	}
	owner.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("Deployment"))
	pod.OwnerReferences = append(pod.OwnerReferences, refByTypeMeta(owner))
	return nil
}

func typeMetaFromCache(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	owner := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: "web"}, owner); err != nil {
		return err
	}
	pod.OwnerReferences = append(pod.OwnerReferences, refByTypeMeta(owner))
	return nil
}
