package more

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// createIfAbsent uses an empty patch as a test.
func createIfAbsent(ctx context.Context, c client.Client, object client.Object) error {
	err := c.Patch(ctx, object, client.MergeFrom(object))
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, object)
	}
	return err
}

// The object is created with its owner.
func OwnedFromTheStart(ctx context.Context, c client.Client, owner *corev1.Pod) error {
	settings := &corev1.ConfigMap{}
	if err := controllerutil.SetControllerReference(owner, settings, c.Scheme()); err != nil {
		return err
	}
	return createIfAbsent(ctx, c, settings)
}
