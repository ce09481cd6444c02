// Package buggy sets the owner of a Secret after it has created the Secret.
package buggy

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
	if err := c.Create(ctx, secret); err != nil {
		return err
	}
	// The bug: this changes the local copy, which is not written again.
	return ctrl.SetControllerReference(account, secret, c.Scheme())
}
