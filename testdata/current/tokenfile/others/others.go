// Package others sets one credential beside another that is no token file.
package others

import (
	"slices"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

func KeepsTheCertificate(base *rest.Config, token string) (kubernetes.Interface, error) {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = token // want "CertData or CertFile may still be set"
	cfg.BearerTokenFile, cfg.AuthProvider, cfg.ExecProvider = "", nil, nil
	return kubernetes.NewForConfig(cfg)
}

func DropsIt(base *rest.Config, token string) (kubernetes.Interface, error) {
	cfg := rest.AnonymousClientConfig(base)
	cfg.BearerToken = token
	return kubernetes.NewForConfig(cfg)
}

func PasswordInAPod(user, password string) (kubernetes.Interface, error) {
	cfg, _ := rest.InClusterConfig()
	cfg.Username, cfg.Password = user, password // want "client-go refuses a config with both"
	return kubernetes.NewForConfig(cfg)
}

func PasswordAlone(user, password string) (kubernetes.Interface, error) {
	cfg, _ := rest.InClusterConfig()
	cfg.Username, cfg.Password, cfg.BearerToken, cfg.BearerTokenFile = user, password, "", ""
	return kubernetes.NewForConfig(cfg)
}

func NamedKubeconfig(token string) (kubernetes.Interface, error) {
	rules := &clientcmd.ClientConfigLoadingRules{ExplicitPath: "/etc/edge.yaml"}
	cfg, _ := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).ClientConfig()
	cfg.BearerToken = token
	return kubernetes.NewForConfig(cfg)
}

func InALoopOverAFunction(tokens []string) {
	cfg, _ := rest.InClusterConfig()
	for token := range slices.Values(tokens) {
		cfg.BearerToken = token // want "BearerTokenFile may still be set"
		_, _ = kubernetes.NewForConfig(cfg)
	}
}
