// Package raw reads objects through the client of its callers.
package raw

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Probe reads an unstructured Secret.
func Probe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	return c.Get(ctx, key, object)
}

// ProbeBoth reads a typed one too.
func ProbeBoth(ctx context.Context, c client.Client, key client.ObjectKey) error {
	if err := Probe(ctx, c, key); err != nil {
		return err
	}
	return c.Get(ctx, key, &corev1.Secret{})
}
