// Package wrappers holds types that implement a library's interface, and start what they wrap.
package wrappers

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

type twoCaches struct {
	cache.Cache
	secrets cache.Cache
}

func (c *twoCaches) Start(ctx context.Context) error {
	go c.secrets.Start(ctx)
	return c.Cache.Start(ctx)
}

func run(ctx context.Context, c cache.Cache) error { return c.Start(ctx) }

func Caches(ctx context.Context, cfg *rest.Config) error {
	most, _ := cache.New(cfg, cache.Options{})
	secrets, _ := cache.New(cfg, cache.Options{})
	return run(ctx, &twoCaches{most, secrets})
}

func CacheLeftOut(ctx context.Context, cfg *rest.Config) error {
	most, _ := cache.New(cfg, cache.Options{})
	secrets, _ := cache.New(cfg, cache.Options{}) // want "cache .*never started"
	secrets.WaitForCacheSync(ctx)
	return run(ctx, &twoCaches{most, most})
}

type namedFactory struct {
	informers.SharedInformerFactory
	name string
}

func Factory(ctx context.Context, c kubernetes.Interface) {
	inner := informers.NewSharedInformerFactory(c, 0)
	inner.Core().V1().Pods().Informer()
	var factory informers.SharedInformerFactory = namedFactory{inner, "pods"}
	factory.Start(ctx.Done())
}
