// A list that fails is made again at the server.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func retried(ctx context.Context, cached, live client.Reader) error {
	if err := cached.List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"}); err != nil {
		return live.List(ctx, &corev1.ServiceList{})
	}
	return nil
}

func retriedByHelper(ctx context.Context, cached, live client.Reader) error {
	if err := cached.List(ctx, &corev1.ServiceList{}, client.MatchingFields{"b": "x"}); err == nil {
		return nil
	}
	return listAll(ctx, live)
}

func followed(ctx context.Context, cached, live client.Reader) error {
	if err := cached.List(ctx, &corev1.ServiceList{}, client.MatchingFields{"c": "x"}); err != nil { // want `selects Service by c`
		return nil
	}
	return listAll(ctx, live)
}

func listAll(ctx context.Context, live client.Reader) error {
	return live.List(ctx, &corev1.ServiceList{})
}

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = retried(ctx, mgr.GetClient(), mgr.GetAPIReader())
	_ = retriedByHelper(ctx, mgr.GetClient(), mgr.GetAPIReader())
	_ = followed(ctx, mgr.GetClient(), mgr.GetAPIReader())
	log.Fatal(mgr.Start(ctx))
}
