// Package fixed names a ServiceAccount as the owner of a Secret, under its own Kind.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run creates the credentials of an account.
func Run(ctx context.Context) error {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	if err != nil {
		return err
	}
	account := &corev1.ServiceAccount{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "app"}, account); err != nil {
		return err
	}
	owner := metav1.NewControllerRef(account, corev1.SchemeGroupVersion.WithKind("ServiceAccount"))
	return c.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace:       account.Namespace,
		Name:            "credentials",
		OwnerReferences: []metav1.OwnerReference{*owner},
	}})
}
