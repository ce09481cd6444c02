// The cached client is only there for when no direct one is given.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type store struct{ cached, live client.Reader }

func (s *store) reader() client.Reader {
	if s.live != nil {
		return s.live
	}
	return s.cached
}

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	s := &store{cached: mgr.GetClient(), live: mgr.GetAPIReader()}
	_ = s.reader().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	log.Fatal(mgr.Start(ctx))
}
