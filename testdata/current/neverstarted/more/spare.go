package more

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type clients struct {
	Direct client.Client
	Cache  cache.Cache
}

func connect(cfg *rest.Config) clients {
	direct, _ := client.New(cfg, client.Options{})
	cached, _ := cache.New(cfg, cache.Options{}) // want "cache is used at .* never started"
	return clients{direct, cached}
}

func LeavesTheCacheAlone(ctx context.Context, cfg *rest.Config) error {
	return connect(cfg).Direct.List(ctx, &corev1.PodList{})
}

func WaitsForIt(ctx context.Context, cfg *rest.Config) bool {
	return connect(cfg).Cache.WaitForCacheSync(ctx)
}
