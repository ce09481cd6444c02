// A flag leads to each read. The second also keeps the cache to a namespace.
package main

import (
	"context"
	"flag"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	copies := flag.Bool("copy-secrets", false, "")
	local := flag.Bool("local-pods", false, "")
	flag.Parse()
	var options cache.Options
	if *local {
		options.DefaultNamespaces = map[string]cache.Config{"a": {}}
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: options})
	if err != nil {
		log.Fatal(err)
	}
	if *copies {
		_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{}) // want `which runs if --copy-secrets is on, makes`
	}
	if *local {
		_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})
	}
	log.Fatal(mgr.Start(ctx))
}
