package ownerlost

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func onlyStatusFollows(ctx context.Context, c client.Client, node *corev1.Node) error {
	pod := &corev1.Pod{}
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	if err := ctrl.SetControllerReference(node, pod, c.Scheme()); err != nil { // want `set after the object's last write`
		return err
	}
	return c.Status().Update(ctx, pod)
}

func insideMutate(ctx context.Context, c client.Client, node *corev1.Node) error {
	pod := &corev1.Pod{}
	_, err := ctrl.CreateOrUpdate(ctx, c, pod, func() error { return ctrl.SetControllerReference(node, pod, c.Scheme()) })
	return err
}
