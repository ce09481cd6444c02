// A later selector replaces an earlier one.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func values(client.Object) []string { return nil }

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "b", values)
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"}, client.MatchingFields{"b": "x"})
	log.Fatal(mgr.Start(ctx))
}
