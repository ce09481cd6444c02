// Package mapper shares REST mappers and caches, within a cluster and between two.
package mapper

import (
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

func foreignMapper(mgr ctrl.Manager, kubeconfig []byte) {
	remote, _ := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	client.New(remote, client.Options{Scheme: mgr.GetScheme()})
	client.New(remote, client.Options{Mapper: mgr.GetRESTMapper()}) // want "REST mapper belongs to another cluster"
}

func builtMapper(local, hub *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(local)
	mapper, _ := apiutil.NewDynamicRESTMapper(local, httpClient)
	cache.New(local, cache.Options{Mapper: mapper})
	cache.New(hub, cache.Options{Mapper: mapper}) // want "REST mapper belongs to another cluster"
}

func foreignCache(mgr ctrl.Manager, hub cluster.Cluster) {
	client.New(hub.GetConfig(), client.Options{Cache: &client.CacheOptions{Reader: hub.GetCache()}})
	client.New(hub.GetConfig(), client.Options{Cache: &client.CacheOptions{Reader: mgr.GetCache()}}) // want "cache reader belongs to another cluster"
}

func builtCache(local, hub *rest.Config) {
	reader, _ := cache.New(local, cache.Options{})
	client.New(local, client.Options{Cache: &client.CacheOptions{Reader: reader}})
	client.New(hub, client.Options{Cache: &client.CacheOptions{Reader: reader}}) // want "cache reader belongs to another cluster"
}

func anotherIdentity(mgr ctrl.Manager, user string) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.Impersonate.UserName = user
	cfg.Timeout = time.Minute
	client.New(cfg, client.Options{Mapper: mgr.GetRESTMapper(), Cache: &client.CacheOptions{Reader: mgr.GetCache()}})
}

func rebuiltByHand(mgr ctrl.Manager, token string) {
	base := mgr.GetConfig()
	cfg := &rest.Config{Host: base.Host, TLSClientConfig: base.TLSClientConfig, BearerToken: token}
	client.New(cfg, client.Options{Mapper: mgr.GetRESTMapper()})
}
