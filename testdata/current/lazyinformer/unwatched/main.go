// Each bulky kind is reported once, and no other kind is.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{}) // want `Get at main.go:\d+ makes the cache hold every Secret of the cluster, though nothing watches that kind; list the kind in the client.s DisableFor`
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Service{})
	_ = mgr.GetClient().List(ctx, &corev1.PodList{}, client.InNamespace("a"))                          // want `List .* every Pod`
	_, _ = ctrl.CreateOrUpdate(ctx, mgr.GetClient(), &corev1.ConfigMap{}, func() error { return nil }) // want `CreateOrUpdate .* every ConfigMap`
	log.Fatal(mgr.Start(ctx))
}
