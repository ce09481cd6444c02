// Package decorated starts caches through its own implementation of the library's interface.
package decorated

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

type pair struct {
	cache.Cache
	second cache.Cache
}

func (p *pair) Start(ctx context.Context) error {
	go p.second.Start(ctx)
	return p.Cache.Start(ctx)
}

func BothStarted(ctx context.Context, cfg *rest.Config) error {
	first, _ := cache.New(cfg, cache.Options{})
	second, _ := cache.New(cfg, cache.Options{})
	first.GetInformer(ctx, &corev1.Pod{})
	second.GetInformer(ctx, &corev1.Node{})
	var both cache.Cache = &pair{first, second}
	return both.Start(ctx)
}

func OneLeftOut(ctx context.Context, cfg *rest.Config) error {
	first, _ := cache.New(cfg, cache.Options{})
	second, _ := cache.New(cfg, cache.Options{}) // want "never started"
	first.GetInformer(ctx, &corev1.Pod{})
	second.GetInformer(ctx, &corev1.Node{})
	var both cache.Cache = &pair{first, first}
	return both.Start(ctx)
}
