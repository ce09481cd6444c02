// Package store has helpers that take any object.
package store

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Remove(ctx context.Context, c client.Client, object client.Object) error {
	return c.Delete(ctx, object)
}

func Make[T client.Object](ctx context.Context, c client.Client, object T) error {
	return c.Create(ctx, object)
}

func Save(ctx context.Context, c client.Client, object client.Object) error {
	switch object := object.(type) {
	case *corev1.ConfigMap:
		return c.Update(ctx, object)
	case *corev1.LimitRange:
		return c.Update(ctx, object)
	}
	return nil
}

// Unused is linked in, and never called.
func Unused(ctx context.Context, c client.Client) error { return c.Delete(ctx, &corev1.Node{}) }
