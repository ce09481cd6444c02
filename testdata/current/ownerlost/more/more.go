// Package more records events on the object, or patches it against a late copy.
package more

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Recorded(ctx context.Context, c client.Client, events record.EventRecorder, owner *corev1.Service) {
	pod := &corev1.Pod{}
	_ = c.Create(ctx, pod)
	_ = ctrl.SetControllerReference(owner, pod, c.Scheme()) // want "set it before that write"
	events.Event(pod, "Normal", "Made", "made")
}

func AfterTheMutation(ctx context.Context, c client.Client, owner *corev1.Service) {
	pod := &corev1.Pod{}
	_, _ = ctrl.CreateOrPatch(ctx, c, pod, func() error { return nil })
	_ = ctrl.SetControllerReference(owner, pod, c.Scheme()) // want "set it in that call's mutate function"
}

func CopiedLate(ctx context.Context, c client.Client, key client.ObjectKey, owner *corev1.Service) {
	pod := &corev1.Pod{}
	if _ = c.Get(ctx, key, pod); controllerutil.HasControllerReference(pod) {
		return
	}
	_ = ctrl.SetControllerReference(owner, pod, c.Scheme())
	_ = c.Patch(ctx, pod, client.MergeFrom(pod.DeepCopy())) // want "base is copied after"
}

func CopiedInTime(ctx context.Context, c client.Client, key client.ObjectKey, owner *corev1.Service) {
	pod := &corev1.Pod{}
	_ = c.Get(ctx, key, pod)
	base := client.MergeFrom(pod.DeepCopy())
	_ = ctrl.SetControllerReference(owner, pod, c.Scheme())
	_ = c.Patch(ctx, pod, base)
}
