package same

import (
	"net/http"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

type pool map[string]*http.Client

func (p pool) connect(cluster string, cfg *rest.Config) {
	httpClient, ok := p[cluster]
	if !ok {
		httpClient, _ = rest.HTTPClientFor(cfg)
		p[cluster] = httpClient
	}
	_, _ = kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func PooledByCluster(hub, spoke *rest.Config) {
	clients := pool{}
	clients.connect("hub", hub)
	clients.connect("spoke", spoke)
}
