package other

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func clientOptions(mgr ctrl.Manager, hub *rest.Config) {
	client.New(hub, client.Options{})
	client.New(hub, client.Options{HTTPClient: nil})
	client.New(mgr.GetConfig(), client.Options{HTTPClient: mgr.GetHTTPClient()})
	client.New(hub, client.Options{HTTPClient: mgr.GetHTTPClient()})          // want "HTTP client was built from another config"
	client.NewWithWatch(hub, client.Options{HTTPClient: mgr.GetHTTPClient()}) // want "HTTP client was built from another config"
}

func cacheOptions(mgr ctrl.Manager, hub *rest.Config) {
	opts := cache.Options{}
	opts.HTTPClient = mgr.GetHTTPClient()
	cache.New(mgr.GetConfig(), opts)
	cache.New(hub, opts) // want "HTTP client was built from another config"
}

func clusterOptions(mgr ctrl.Manager, hub *rest.Config) {
	cluster.New(hub, func(o *cluster.Options) { o.Scheme = mgr.GetScheme() })
	cluster.New(mgr.GetConfig(), func(o *cluster.Options) { o.HTTPClient = mgr.GetHTTPClient() })
	cluster.New(hub, func(o *cluster.Options) { o.HTTPClient = mgr.GetHTTPClient() }) // want "HTTP client was built from another config"
}

func managerOptions(local, hub *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(local)
	ctrl.NewManager(local, ctrl.Options{Client: client.Options{HTTPClient: httpClient}})
	ctrl.NewManager(hub, ctrl.Options{Client: client.Options{HTTPClient: httpClient}}) // want "HTTP client was built from another config"
	manager.New(hub, manager.Options{Cache: cache.Options{HTTPClient: httpClient}})    // want "HTTP client was built from another config"
}

// This version builds a client of its own for the election.
func electionConfig(local, hub *rest.Config) {
	ctrl.NewManager(local, ctrl.Options{LeaderElection: true, LeaderElectionConfig: hub})
}
