// An owner's finalizers are needed only for a reference that blocks its deletion.
package main

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

var kept []metav1.OwnerReference

func weakens(owner *corev1.Namespace) {
	kind := corev1.SchemeGroupVersion.WithKind("Namespace")
	through := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers possibly
	*through.BlockOwnerDeletion = false
	still := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers
	*still.BlockOwnerDeletion = true
	sometimes := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers
	if owner.Generation > 1 {
		sometimes.BlockOwnerDeletion = nil
	}
	kept = append(kept, *through, *still, *sometimes)
	late := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers possibly
	if owner.DeletionTimestamp != nil {
		return
	}
	late.BlockOwnerDeletion = ptr.To(false)
	kept = append(kept, *late)
}

func main() {
	weakens(&corev1.Namespace{})
	owner, kind := &corev1.Namespace{}, corev1.SchemeGroupVersion.WithKind("Namespace")
	blocking := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers
	loose := metav1.NewControllerRef(owner, kind)    // needs: update namespaces/finalizers possibly
	loose.BlockOwnerDeletion = ptr.To(false)
	copied := *metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers possibly
	copied.BlockOwnerDeletion = nil
	either := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers
	if owner.Name == "" {
		either.BlockOwnerDeletion = ptr.To(false)
	}
	original := metav1.NewControllerRef(owner, kind) // needs: update namespaces/finalizers possibly
	weakened := *original
	weakened.BlockOwnerDeletion = ptr.To(false)
	println(blocking, loose, copied.Name, either, original, weakened.Name)
}
