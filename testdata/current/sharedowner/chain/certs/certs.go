package certs

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func asSecret(group client.ObjectKey, purpose string, owner metav1.OwnerReference) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: group.Namespace, Name: fmt.Sprintf("%s-%s", group.Name, purpose)}}
	secret.OwnerReferences = []metav1.OwnerReference{owner}
	return secret
}

func Save(ctx context.Context, c client.Client, group client.ObjectKey, owner metav1.OwnerReference) error {
	for _, purpose := range []string{"ca", "signing"} {
		if err := c.Create(ctx, asSecret(group, purpose, owner)); err != nil {
			return err
		}
	}
	return nil
}
