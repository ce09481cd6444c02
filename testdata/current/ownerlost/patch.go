package ownerlost

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func liveBase(ctx context.Context, c client.Client, shop *shopv1.Shop, pod *corev1.Pod) error {
	patch := client.MergeFrom(pod) // want `patch is empty`
	pod.OwnerReferences = append(pod.OwnerReferences, refsTo(shop)...)
	return c.Patch(ctx, pod, patch)
}

func aliasedBase(ctx context.Context, c client.Client, shop *shopv1.Shop, pod *corev1.Pod) error {
	before := pod
	if err := ctrl.SetControllerReference(shop, pod, c.Scheme()); err != nil {
		return err
	}
	// A copy made this late would hold the reference too, so there is no fix.
	return c.Patch(ctx, pod, client.StrategicMergeFrom(before)) // want `patch is empty`
}

func interfaceBase(ctx context.Context, c client.Client, shop *shopv1.Shop, child client.Object) error {
	patch := client.MergeFromWithOptions(child, client.MergeFromWithOptimisticLock{}) // want `patch is empty`
	child.SetOwnerReferences(refsTo(shop))
	return c.Patch(ctx, child, patch)
}

func copiedBase(ctx context.Context, c client.Client, shop *shopv1.Shop, pod *corev1.Pod) error {
	patch := client.MergeFrom(pod.DeepCopy())
	pod.OwnerReferences = append(pod.OwnerReferences, refsTo(shop)...)
	return c.Patch(ctx, pod, patch)
}

func copyIsChanged(ctx context.Context, c client.Client, shop *shopv1.Shop, pod *corev1.Pod) error {
	changed := pod.DeepCopy()
	changed.SetOwnerReferences(refsTo(shop))
	return c.Patch(ctx, changed, client.MergeFrom(pod))
}

func twoElements(ctx context.Context, c client.Client, shop *shopv1.Shop, versions []*corev1.Pod) error {
	versions[1].SetOwnerReferences(refsTo(shop))
	return c.Patch(ctx, versions[1], client.MergeFrom(versions[0]))
}
