// Package fixed sets the owner of a Secret before it creates the Secret.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run creates credentials that should last as long as their account.
func Run(ctx context.Context) error {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	if err != nil {
		return err
	}
	account := &corev1.ServiceAccount{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "app"}, account); err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: ctrl.ObjectMeta{Namespace: account.Namespace, Name: "credentials"}}
	if err := ctrl.SetControllerReference(account, secret, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, secret)
}
