// A watch or an index asks for the informer, so to cache the kind is a choice.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.ConfigMap{})

	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Watches(&corev1.ConfigMap{}, &handler.EnqueueRequestForObject{}).Complete(nil)
	_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Pod{}, "node", func(client.Object) []string { return nil })
	log.Fatal(mgr.Start(ctx))
}
