// Package late writes to a config after clients were built from it.
package late

import (
	"net/http"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func afterClient() kubernetes.Interface {
	cfg := ctrl.GetConfigOrDie()
	clientset := kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50 // want "QPS is set after the last client was built"
	return clientset
}

func afterRuntimeClient(base *rest.Config, user string) (client.Client, error) {
	cfg := rest.CopyConfig(base)
	c, err := client.New(cfg, client.Options{})
	if user != "" {
		cfg.Impersonate = rest.ImpersonationConfig{UserName: user} // want "Impersonate is set after the last client was built"
	}
	return c, err
}

func wrappedLate(wrap func(http.RoundTripper) http.RoundTripper) kubernetes.Interface {
	cfg := ctrl.GetConfigOrDie()
	clientset := kubernetes.NewForConfigOrDie(cfg)
	cfg.Wrap(wrap) // want "WrapTransport is set after the last client was built"
	return clientset
}

func eitherLoader(path string) kubernetes.Interface {
	cfg, _ := rest.InClusterConfig()
	if path != "" {
		cfg, _ = clientcmd.BuildConfigFromFlags("", path)
	}
	clientset := kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50 // want "QPS is set after the last client was built"
	return clientset
}

func parameterOrLoader(cfg *rest.Config) {
	if cfg == nil {
		cfg = ctrl.GetConfigOrDie()
	}
	kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50
}

func laterClient() {
	cfg := ctrl.GetConfigOrDie()
	kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50
	dynamic.NewForConfigOrDie(cfg)
}

func nextRound(rounds int) {
	cfg := ctrl.GetConfigOrDie()
	for range rounds {
		kubernetes.NewForConfigOrDie(cfg)
		cfg.Timeout = time.Minute
	}
}

func laterRead() float32 {
	cfg := ctrl.GetConfigOrDie()
	kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50
	return cfg.QPS
}

func deferredClient() {
	cfg := ctrl.GetConfigOrDie()
	defer kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50
}

// A cache builds its HTTP client at once, and its REST clients when they are needed.
func cacheReadsLater() (cache.Cache, error) {
	cfg := ctrl.GetConfigOrDie()
	c, err := cache.New(cfg, cache.Options{})
	cfg.QPS = 50
	cfg.Timeout = time.Minute // want "Timeout is set after the last client was built"
	return c, err
}

func besideClient(mgr ctrl.Manager) (client.Client, error) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.QPS = 50
	cfg.Timeout = time.Minute // want "Timeout is set on a config that is only passed beside an HTTP client"
	return client.New(cfg, client.Options{HTTPClient: mgr.GetHTTPClient()})
}

func besideOwnClient(mgr ctrl.Manager) (client.Client, error) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.Timeout = time.Minute
	httpClient, _ := rest.HTTPClientFor(cfg)
	return client.New(cfg, client.Options{HTTPClient: httpClient})
}

func withTimeout(cfg *rest.Config) kubernetes.Interface {
	old := cfg.Timeout
	cfg.Timeout = time.Minute
	clientset := kubernetes.NewForConfigOrDie(cfg)
	cfg.Timeout = old
	return clientset
}

func restoredByHelper() { withTimeout(ctrl.GetConfigOrDie()) }

func inGoroutine() {
	cfg := ctrl.GetConfigOrDie()
	kubernetes.NewForConfigOrDie(cfg)
	cfg.QPS = 50
	go func() { dynamic.NewForConfigOrDie(cfg) }()
}

type connection struct{ cfg *rest.Config }

func (c connection) open() { kubernetes.NewForConfigOrDie(c.cfg) }

func throughStruct() {
	c := connection{ctrl.GetConfigOrDie()}
	c.cfg.QPS = 50
	c.open()
}
