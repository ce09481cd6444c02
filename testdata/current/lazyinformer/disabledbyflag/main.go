// The user chooses whether the kind is cached.
package main

import (
	"context"
	"flag"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	isLive := flag.Bool("live-secrets", false, "")
	flag.Parse()
	var live []client.Object
	if *isLive {
		live = append(live, &corev1.Secret{})
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{DisableFor: live}}})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	log.Fatal(mgr.Start(ctx))
}
