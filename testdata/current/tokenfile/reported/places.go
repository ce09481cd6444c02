package reported

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
)

type session struct{ cfg *rest.Config }

func (s *session) keptInField(base *rest.Config, token string) {
	s.cfg = rest.CopyConfig(base)
	s.cfg.BearerToken = token // want "BearerTokenFile may still be set"
}

func returnedByValue(base rest.Config, token string) rest.Config {
	base.BearerToken = token // want "BearerTokenFile may still be set"
	return base
}

func deferredLoader(token string) (kubernetes.Interface, error) {
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil)
	cfg, err := loader.ClientConfig()
	if err != nil {
		return nil, err
	}
	switch {
	case token != "":
		cfg.BearerToken = token // want "BearerTokenFile may still be set"
	}
	return kubernetes.NewForConfig(cfg)
}

func lastInClause(mgr ctrl.Manager, token string) (kubernetes.Interface, error) {
	cfg := mgr.GetConfig()
	switch token {
	default:
		cfg.BearerToken = token // want "BearerTokenFile may still be set"
	case "":
	}
	return kubernetes.NewForConfig(cfg)
}

// There is no room for a fix in the header of an if.
func inHeader(read func() (string, error)) (cfg *rest.Config, err error) {
	cfg = ctrl.GetConfigOrDie()
	if cfg.BearerToken, err = read(); err != nil { // want "BearerTokenFile may still be set"
		return nil, err
	}
	return cfg, nil
}

func loaderPassedIn(loader clientcmd.ClientConfig, token string) (kubernetes.Interface, error) {
	cfg, _ := loader.ClientConfig()
	cfg.BearerToken = token // want "BearerTokenFile may still be set, from the config of loader"
	return kubernetes.NewForConfig(cfg)
}
