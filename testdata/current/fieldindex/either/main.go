// A direct client may take the place of the cached one, unless a caller passes the cached one alone.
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

func (s *store) connect(mgr ctrl.Manager) { s.cached = mgr.GetAPIReader() }

func list(ctx context.Context, reader client.Reader) {
	_ = reader.List(ctx, &corev1.ServiceList{}, client.MatchingFields{"c": "x"}) // want `selects Service by c`
}

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	both := &store{cached: mgr.GetClient(), live: mgr.GetAPIReader()}
	_ = both.reader().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"})
	replaced := &store{cached: mgr.GetClient()}
	replaced.connect(mgr)
	_ = replaced.cached.List(ctx, &corev1.ServiceList{}, client.MatchingFields{"b": "x"})
	list(ctx, mgr.GetAPIReader())
	list(ctx, mgr.GetClient())
	log.Fatal(mgr.Start(ctx))
}
