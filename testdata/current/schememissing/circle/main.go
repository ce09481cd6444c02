// Each client is built with the scheme of the one before, so all have the first one's.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	scheme := runtime.NewScheme()
	_ = corev1.AddToScheme(scheme)
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: scheme})
	for range 3 {
		c, _ = client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: c.Scheme()})
	}
	last, _ := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: c.Scheme()})
	_ = last.Delete(context.Background(), &corev1.Pod{})
	_ = last.Delete(context.Background(), &appsv1.Deployment{}) // want "nothing adds k8s.io/api/apps/v1"
}
