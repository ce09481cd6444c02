// The program wraps the cache, which may then keep anything out.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type filtered struct{ cache.Cache }

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		NewCache: func(config *rest.Config, options cache.Options) (cache.Cache, error) {
			inner, err := cache.New(config, options)
			return filtered{inner}, err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	log.Fatal(mgr.Start(ctx))
}
