// Only one of each two is added, or the conflict is put up with.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func byOwner(ctx context.Context, mgr ctrl.Manager) error {
	return mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "owner", values)
}

var once sync.Once

func guarded(ctx context.Context, mgr ctrl.Manager) (err error) {
	once.Do(func() { err = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "d", values) })
	return err
}

var isAdded bool

func flagged(ctx context.Context, mgr ctrl.Manager) error {
	if isAdded {
		return nil
	}
	isAdded = true
	return mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "e", values)
}

func asked(ctx context.Context, mgr ctrl.Manager, isWanted bool) error {
	if !isWanted {
		return nil
	}
	return mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "f", values)
}

// second builds another manager each time.
func second(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		return err
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "g", values); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func values(client.Object) []string { return nil }

func main() {
	ctx := context.Background()
	mode := flag.String("mode", "", "")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if len(os.Environ()) > 9 {
		if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "a", values); err != nil {
			log.Fatal(err)
		}
	} else {
		if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "a", values); err != nil {
			log.Fatal(err)
		}
	}
	if *mode == "" {
		if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "b", values); err != nil {
			log.Fatal(err)
		}
	}
	if *mode == "new" {
		if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "b", values); err != nil {
			log.Fatal(err)
		}
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "c", values); err != nil {
		log.Fatal(err)
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "c", values); err != nil {
		log.Print(err)
	}
	if err := byOwner(ctx, mgr); err != nil {
		log.Fatal(err)
	}
	if err := byOwner(ctx, mgr); err != nil && !strings.Contains(err.Error(), "conflict") {
		log.Fatal(err)
	}
	if err := guarded(ctx, mgr); err != nil {
		log.Fatal(err)
	}
	if err := guarded(ctx, mgr); err != nil {
		log.Fatal(err)
	}
	if err := flagged(ctx, mgr); err != nil {
		log.Fatal(err)
	}
	if err := flagged(ctx, mgr); err != nil {
		log.Fatal(err)
	}
	if err := asked(ctx, mgr, true); err != nil {
		log.Fatal(err)
	}
	if err := asked(ctx, mgr, false); err != nil {
		log.Fatal(err)
	}
	if err := second(ctx); err != nil {
		log.Fatal(err)
	}
	if err := second(ctx); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctx))
}
