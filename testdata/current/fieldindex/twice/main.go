// An index is added twice, by two statements or by two calls of one helper.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func byOwner(ctx context.Context, mgr ctrl.Manager) error {
	return mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "owner", values)
}

func values(client.Object) []string { return nil }

func fatal(err error) {
	log.Print(err)
	os.Exit(1)
}

func main() {
	ctx := context.Background()
	more := flag.Bool("more", true, "")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "a", values); err != nil {
		log.Fatal(err)
	}
	if *more {
		if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "a", values); err != nil { // want `index of Service by a is added at main.go:\d+ and again .* "indexer conflict"`
			log.Fatal(err)
		}
	}
	if err := byOwner(ctx, mgr); err != nil {
		log.Fatal(err)
	}
	if err := byOwner(ctx, mgr); err != nil { // want `by owner is added`
		fatal(err)
	}
	utilruntime.Must(mgr.GetFieldIndexer().IndexField(ctx, &corev1.Node{}, "b", values))
	utilruntime.Must(mgr.GetFieldIndexer().IndexField(ctx, &corev1.Node{}, "b", values)) // want `Node by b is added`
	log.Fatal(mgr.Start(ctx))
}
