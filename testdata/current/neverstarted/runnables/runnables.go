// Package runnables holds controller-runtime's caches, clusters and certificate watchers.
package runnables

import (
	"context"
	"crypto/tls"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

func Cache(ctx context.Context, cfg *rest.Config) (cache.Informer, error) {
	c, err := cache.New(cfg, cache.Options{}) // want "cache .* never started"
	if err != nil {
		return nil, err
	}
	return c.GetInformer(ctx, &corev1.Pod{})
}

func CacheStarted(ctx context.Context, cfg *rest.Config) (cache.Informer, error) {
	c, err := cache.New(cfg, cache.Options{})
	if err != nil {
		return nil, err
	}
	go func() { _ = c.Start(ctx) }()
	return c.GetInformer(ctx, &corev1.Pod{})
}

func CacheAdded(ctx context.Context, mgr manager.Manager) error {
	c, err := cache.New(mgr.GetConfig(), cache.Options{})
	if err != nil {
		return err
	}
	if err := mgr.Add(c); err != nil {
		return err
	}
	return c.List(ctx, &corev1.PodList{})
}

func CacheInOptions(ctx context.Context, cfg *rest.Config) (manager.Manager, error) {
	return manager.New(cfg, manager.Options{
		NewCache: func(cfg *rest.Config, options cache.Options) (cache.Cache, error) {
			c, err := cache.New(cfg, options)
			if err != nil {
				return nil, err
			}
			_, err = c.GetInformer(ctx, &corev1.Pod{})
			return c, err
		},
	})
}

func Cluster(ctx context.Context, cfg *rest.Config) error {
	remote, err := cluster.New(cfg) // want "cluster .* never started"
	if err != nil {
		return err
	}
	return remote.GetClient().List(ctx, &corev1.PodList{})
}

func ClusterAdded(mgr manager.Manager, cfg *rest.Config) (client.Client, error) {
	remote, err := cluster.New(cfg)
	if err != nil {
		return nil, err
	}
	return remote.GetClient(), mgr.Add(remote)
}

func ClusterCacheStarted(ctx context.Context, cfg *rest.Config) (client.Client, error) {
	remote, err := cluster.New(cfg)
	if err != nil {
		return nil, err
	}
	go remote.GetCache().Start(ctx)
	return remote.GetClient(), nil
}

// ClusterUncached reads past the cache, which needs no start.
func ClusterUncached(ctx context.Context, cfg *rest.Config) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	return remote.GetAPIReader().List(ctx, &corev1.PodList{})
}

// ClusterWritten only writes, and writes go straight to the server.
func ClusterWritten(ctx context.Context, cfg *rest.Config, pod *corev1.Pod) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	return remote.GetClient().Create(ctx, pod)
}

func ClusterWrittenAndRead(ctx context.Context, cfg *rest.Config, pod *corev1.Pod) error {
	remote, err := cluster.New(cfg) // want "cluster .* never started"
	if err != nil {
		return err
	}
	c := remote.GetClient()
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	return c.List(ctx, &corev1.PodList{})
}

func Certificates(cfg *rest.Config) (manager.Manager, error) {
	watcher, err := certwatcher.New("tls.crt", "tls.key") // want "certificate watcher .* never started"
	if err != nil {
		return nil, err
	}
	serve := func(c *tls.Config) { c.GetCertificate = watcher.GetCertificate }
	return manager.New(cfg, manager.Options{Metrics: server.Options{TLSOpts: []func(*tls.Config){serve}}})
}

func CertificatesAdded(cfg *rest.Config, secure bool) error {
	var watcher *certwatcher.CertWatcher
	var metrics server.Options
	if secure {
		var err error
		if watcher, err = certwatcher.New("tls.crt", "tls.key"); err != nil {
			return err
		}
		metrics.TLSOpts = append(metrics.TLSOpts, func(c *tls.Config) { c.GetCertificate = watcher.GetCertificate })
	}
	mgr, err := manager.New(cfg, manager.Options{Metrics: metrics})
	if err != nil || watcher == nil {
		return err
	}
	return mgr.Add(watcher)
}

// LentToCallers gives them no way to start the watcher.
func LentToCallers() *tls.Config {
	watcher, _ := certwatcher.New("tls.crt", "tls.key") // want `certificate watcher is never started`
	return &tls.Config{GetCertificate: watcher.GetCertificate}
}

func LentAndStarted(ctx context.Context) *tls.Config {
	watcher, _ := certwatcher.New("tls.crt", "tls.key")
	go watcher.Start(ctx)
	return &tls.Config{GetCertificate: watcher.GetCertificate}
}

func LentWithItsStart() (*tls.Config, func(context.Context) error) {
	watcher, _ := certwatcher.New("tls.crt", "tls.key")
	return &tls.Config{GetCertificate: watcher.GetCertificate}, watcher.Start
}
