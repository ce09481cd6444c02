// Package fixed sends a status through its subresource.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run notes on a Pod that it is done.
func Run(ctx context.Context) error {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	if err != nil {
		return err
	}
	var app corev1.Pod
	if err := c.Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "app"}, &app); err != nil {
		return err
	}
	app.Status.Message = "done"
	return c.Status().Update(ctx, &app)
}
