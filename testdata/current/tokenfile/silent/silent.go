// Package silent sets tokens that are sent.
package silent

import (
	"os"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func clearedAfter(token string) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token
	cfg.BearerTokenFile = ""
	return kubernetes.NewForConfig(cfg)
}

func clearedBefore(base *rest.Config, token string) *rest.Config {
	cfg := rest.CopyConfig(base)
	cfg.BearerTokenFile = ""
	if token != "" {
		cfg.BearerToken = token
	}
	return cfg
}

func clearedOnItsBranch(base *rest.Config, token string) *rest.Config {
	cfg := *base
	if token != "" {
		cfg.BearerToken = token
		cfg.BearerTokenFile = ""
	}
	return &cfg
}

func setOnEveryPath(base *rest.Config, token, file string) *rest.Config {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = token
	if file != "" {
		cfg.BearerTokenFile = file
	} else {
		cfg.BearerTokenFile = ""
	}
	return cfg
}

func dropFile(cfg *rest.Config) { cfg.BearerTokenFile = "" }

func clearedByHelper(token string) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token
	dropFile(cfg)
	return kubernetes.NewForConfig(cfg)
}

func failsBeforeUse(token string, check func() error) (*rest.Config, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token
	if err := check(); err != nil {
		return nil, err
	}
	cfg.BearerTokenFile = ""
	return cfg, nil
}

func emptied(base *rest.Config) *rest.Config {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = ""
	return cfg
}

func literal(base *rest.Config, token string) *rest.Config {
	cfg := &rest.Config{Host: base.Host, TLSClientConfig: base.TLSClientConfig}
	cfg.BearerToken = token
	return cfg
}

func fromBytes(kubeconfig []byte, token string) (kubernetes.Interface, error) {
	cfg, _ := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	cfg.BearerToken = token
	return kubernetes.NewForConfig(cfg)
}

func anonymous(mgr ctrl.Manager, token string) (client.Client, error) {
	cfg := rest.AnonymousClientConfig(mgr.GetConfig())
	cfg.BearerToken = token
	return client.New(cfg, client.Options{})
}

// The caller may clear the file, or pass a config that has none.
func setToken(cfg *rest.Config, token string) { cfg.BearerToken = token }

func namedKubeconfig(path, token string) (kubernetes.Interface, error) {
	if path == "" {
		return nil, rest.ErrNotInCluster
	}
	cfg, _ := clientcmd.BuildConfigFromFlags("", path)
	cfg.BearerToken = token
	return kubernetes.NewForConfig(cfg)
}

func clearedOnCopy(token string) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token
	final := rest.CopyConfig(cfg)
	final.BearerTokenFile = ""
	return kubernetes.NewForConfig(final)
}

func ownToken(base *rest.Config) *rest.Config {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = base.BearerToken
	return cfg
}

// This is clientmismatch's: the token is never read.
func besideClient(mgr ctrl.Manager, token string) (client.Client, error) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.BearerToken = token
	return client.New(cfg, client.Options{HTTPClient: mgr.GetHTTPClient()})
}

func clearedIfSet(token string) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = token
	if cfg.BearerTokenFile != "" {
		cfg.BearerTokenFile = ""
	}
	return kubernetes.NewForConfig(cfg)
}

func onlyWithoutFile(base *rest.Config, token string) *rest.Config {
	cfg := rest.CopyConfig(base)
	if cfg.BearerTokenFile == "" {
		cfg.BearerToken = token
	}
	return cfg
}

func takenFromFile(base *rest.Config) *rest.Config {
	cfg := rest.CopyConfig(base)
	token, _ := os.ReadFile(base.BearerTokenFile)
	cfg.BearerToken = string(token)
	return cfg
}
