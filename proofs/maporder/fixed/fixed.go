// Package fixed sorts a container's arguments.
package fixed

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run reconciles a Deployment twenty times.
func Run(ctx context.Context) error {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	if err != nil {
		return err
	}
	for range 20 {
		var app appsv1.Deployment
		if err := c.Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "app"}, &app); err != nil {
			return err
		}
		app.Spec.Template.Spec.Containers[0].Args = arguments()
		if err := c.Update(ctx, &app); err != nil {
			return err
		}
	}
	return nil
}

func arguments() (args []string) {
	for name, value := range map[string]string{"a": "1", "b": "2", "c": "3", "d": "4", "e": "5", "f": "6", "g": "7", "h": "8"} {
		args = append(args, name+"="+value)
	}
	slices.Sort(args)
	return args
}
