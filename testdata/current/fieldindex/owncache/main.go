// The cache is the program's own, and may answer any selector.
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

type searching struct{ cache.Cache }

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		NewCache: func(config *rest.Config, options cache.Options) (cache.Cache, error) {
			inner, err := cache.New(config, options)
			return searching{inner}, err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"})
	log.Fatal(mgr.Start(ctx))
}
