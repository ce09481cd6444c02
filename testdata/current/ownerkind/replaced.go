package ownerkind

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appslisters "k8s.io/client-go/listers/apps/v1"
)

func kindAssignedAgain(pod *corev1.Pod, set *appsv1.StatefulSet) {
	ref := metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("Deployment"))
	ref.Kind = "StatefulSet"
	pod.OwnerReferences = append(pod.OwnerReferences, *ref)
}

func emptyTypeMetaFilledIn(pod *corev1.Pod, lister appslisters.DeploymentNamespaceLister) {
	web, _ := lister.Get("web")
	ref := metav1.OwnerReference{APIVersion: web.APIVersion, Kind: web.Kind, Name: web.Name, UID: web.UID}
	if ref.Kind == "" {
		ref.APIVersion, ref.Kind = "apps/v1", "Deployment"
	}
	pod.OwnerReferences = append(pod.OwnerReferences, ref)
}

func neighbourReplacesNothing(pod *corev1.Pod, set *appsv1.StatefulSet, node *corev1.Node) {
	pod.OwnerReferences = []metav1.OwnerReference{
		{APIVersion: "v1", Kind: "StatefulSet", Name: set.Name, UID: set.UID}, // want `says APIVersion "v1"`
		{APIVersion: "v1", Kind: "Node", Name: node.Name, UID: node.UID},
	}
}
