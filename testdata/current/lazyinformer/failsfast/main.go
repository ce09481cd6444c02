// This cache starts no informer for a read.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{ReaderFailOnMissingInformer: true}})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	log.Fatal(mgr.Start(ctx))
}
