package ownerlost

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func mutateAndCreate(ctx context.Context, c client.Client, object client.Object, mutate func() error) error {
	if err := mutate(); err != nil {
		return err
	}
	return c.Create(ctx, object)
}

func ownAndCreate(ctx context.Context, c client.Client, shop *shopv1.Shop, object client.Object) error {
	return mutateAndCreate(ctx, c, object, func() error { return ctrl.SetControllerReference(shop, object, c.Scheme()) })
}

func ownMutateFunction(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	return ownAndCreate(ctx, c, shop, newPod(shop))
}

func onePodEachTime(ctx context.Context, c client.Client, shops []*shopv1.Shop) {
	for _, shop := range shops {
		pod := newPod(shop)
		_ = c.Create(ctx, pod)
		pod.OwnerReferences = refsTo(shop) // want `set after the object's last write`
	}
}

func patchedByHand(ctx context.Context, c kubernetes.Interface, shop *shopv1.Shop) error {
	pod, pods := newPod(shop), c.CoreV1().Pods(shop.Namespace)
	if _, err := pods.Create(ctx, pod, metav1.CreateOptions{}); err != nil {
		return err
	}
	pod.OwnerReferences = refsTo(shop)
	data, err := json.Marshal(pod)
	if err != nil {
		return err
	}
	_, err = pods.Patch(ctx, pod.Name, types.MergePatchType, data, metav1.PatchOptions{})
	return err
}

func patchOwners(ctx context.Context, c kubernetes.Interface, pod *corev1.Pod) error {
	data, err := json.Marshal(map[string]any{"metadata": map[string]any{"ownerReferences": pod.OwnerReferences}})
	if err != nil {
		return err
	}
	_, err = c.CoreV1().Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, data, metav1.PatchOptions{})
	return err
}

func onlyOwnersPatchedByHand(ctx context.Context, c kubernetes.Interface, shop *shopv1.Shop) error {
	pod, err := c.CoreV1().Pods(shop.Namespace).Create(ctx, newPod(shop), metav1.CreateOptions{})
	if err != nil {
		return err
	}
	pod.OwnerReferences = refsTo(shop)
	return patchOwners(ctx, c, pod)
}

func setOnResult(ctx context.Context, c kubernetes.Interface, shop *shopv1.Shop) error {
	pod, err := c.CoreV1().Pods(shop.Namespace).Create(ctx, newPod(shop), metav1.CreateOptions{})
	if err != nil {
		return err
	}
	pod.OwnerReferences = refsTo(shop) // want `set after the object's last write`
	return nil
}

func aliasInLoop(ctx context.Context, c client.Client, shop *shopv1.Shop, list *corev1.PodList) {
	for i := range list.Items {
		pod := &list.Items[i]
		before := pod
		pod.OwnerReferences = refsTo(shop)
		_ = c.Patch(ctx, pod, client.MergeFrom(before)) // want `patch is empty`
	}
}

// The callees are reported, and their caller is not.
func callsWrongHelpers(ctx context.Context, c client.Client, shop *shopv1.Shop) []error {
	return []error{afterCreate(ctx, c, shop), liveBase(ctx, c, shop, newPod(shop))}
}
