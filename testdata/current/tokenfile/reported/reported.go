// Package reported sets a token that the token file overrides.
package reported

import (
	"net/http"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func inCluster(token string) (kubernetes.Interface, error) {
	cfg, err := rest.InClusterConfig()
	if err != nil {
		return nil, err
	}
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	return kubernetes.NewForConfig(cfg)
}

func anyLoader(token string) (client.Client, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	return client.New(cfg, client.Options{})
}

// With no path, this loader falls back to the in-cluster config.
func fromFlags(path, token string) (kubernetes.Interface, error) {
	cfg, _ := clientcmd.BuildConfigFromFlags("", path)
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	return kubernetes.NewForConfig(cfg)
}

func ofManager(mgr ctrl.Manager, token string) (client.Client, error) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	return client.New(cfg, client.Options{})
}

func passedIn(base *rest.Config, token string) (*http.Client, error) {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	return rest.HTTPClientFor(cfg)
}

type getter struct{ base *rest.Config }

func (g *getter) stored(token string) *rest.Config {
	cfg := *g.base
	if token != "" {
		cfg.BearerToken = token // want "BearerTokenFile may still be set"
	}
	return &cfg
}

func clearedOnOnePath(token string, strict bool) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	if strict {
		cfg.BearerTokenFile = ""
	}
	return kubernetes.NewForConfig(cfg)
}

func clearedTooLate(token string) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	kubernetes.NewForConfig(cfg)
	cfg.BearerTokenFile = ""
	dynamic.NewForConfig(cfg)
}
