// Package getter writes to configs that getters return.
package getter

import (
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
)

type provider struct {
	base   *rest.Config
	byName map[string]*rest.Config
}

func (p *provider) stored() *rest.Config { return p.base }

func (p *provider) copied() *rest.Config { return rest.CopyConfig(p.base) }

func (p *provider) cached(name string, kubeconfig []byte) (*rest.Config, error) {
	if cfg, ok := p.byName[name]; ok {
		return cfg, nil
	}
	cfg, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return nil, err
	}
	p.byName[name] = cfg
	return cfg, nil
}

var global *rest.Config

func globalConfig() *rest.Config { return global }

func ofField(p *provider, user string) (kubernetes.Interface, error) {
	cfg := p.stored()
	cfg.Impersonate.UserName = user // want "Impersonate is written to a shared config"
	return kubernetes.NewForConfig(cfg)
}

func ofMap(p *provider, name, user string, kubeconfig []byte) (kubernetes.Interface, error) {
	cfg, err := p.cached(name, kubeconfig)
	if err != nil {
		return nil, err
	}
	if user != "" {
		cfg.Impersonate.UserName = user // want "Impersonate is written to a shared config"
	}
	return kubernetes.NewForConfig(cfg)
}

func ofVariable() (kubernetes.Interface, error) {
	cfg := globalConfig()
	cfg.Timeout = time.Minute // want "Timeout is written to a shared config"
	return kubernetes.NewForConfig(cfg)
}

func ofNewConfig(p *provider, user string) (kubernetes.Interface, error) {
	cfg := p.copied()
	cfg.Impersonate.UserName = user
	return kubernetes.NewForConfig(cfg)
}

func (p *provider) setTimeout(timeout time.Duration) { p.base.Timeout = timeout }

func named(cfg *rest.Config) *rest.Config { return rest.AddUserAgent(cfg, "getter") }

func handedBack(cfg *rest.Config) {
	named(cfg).Timeout = time.Minute
}

func handedBackByClosure(cfg *rest.Config) {
	get := func() *rest.Config { return cfg }
	get().Timeout = time.Minute
}

func ownProvider() (kubernetes.Interface, error) {
	p := &provider{base: ctrl.GetConfigOrDie()}
	cfg := p.stored()
	cfg.Timeout = time.Minute
	return kubernetes.NewForConfig(cfg)
}

func (p *provider) lookup(name string) *rest.Config { return p.byName[name] }

func afterNilCheck(p *provider, name, user string) (kubernetes.Interface, error) {
	cfg := p.lookup(name)
	if cfg == nil {
		return nil, rest.ErrNotInCluster
	}
	cfg.Impersonate.UserName = user // want "Impersonate is written to a shared config"
	return kubernetes.NewForConfig(cfg)
}

func afterOtherCheck(p *provider, name, user string) (kubernetes.Interface, error) {
	cfg := p.lookup(name)
	if name == "" {
		return nil, rest.ErrNotInCluster
	}
	cfg.Impersonate.UserName = user // want "Impersonate is written to a shared config"
	return kubernetes.NewForConfig(cfg)
}

func whereNilIsFine(p *provider, name, user string, connect func(*rest.Config)) {
	cfg := p.lookup(name)
	if cfg != nil {
		cfg.Impersonate.UserName = user // want "Impersonate is written to a shared config"
	}
	connect(cfg)
}
