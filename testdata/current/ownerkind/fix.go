package ownerkind

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fixtures.example/current/ownerkind/shopv1"
)

func literalKind(pod *corev1.Pod, shop *shopv1.Shop) {
	pod.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: shopv1.GroupVersion.String(),
		Kind:       "Store", // want `says Kind "Store", but its owner is a Shop`
		Name:       shop.Name,
		UID:        shop.UID,
	}}
}

func controllerRefKind(pod *corev1.Pod, set *appsv1.StatefulSet) {
	ref := metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("Deployment")) // want `says Kind "Deployment", but its owner is a StatefulSet`
	pod.OwnerReferences = append(pod.OwnerReferences, *ref)
}
