// A helper has a case for a kind that nothing in sight gives it.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var wanted chan runtime.Object

func await(c client.Client, object runtime.Object) {
	switch set := object.DeepCopyObject().(type) {
	case *appsv1.StatefulSet:
		_ = retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.Get(context.TODO(), client.ObjectKeyFromObject(set), set) })
	}
}

func main() {
	scheme := runtime.NewScheme()
	_ = corev1.AddToScheme(scheme)
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: scheme})
	await(c, &corev1.Pod{})
	await(c, <-wanted)
}
