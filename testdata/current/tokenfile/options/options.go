// Package options sets a token in a functional option.
package options

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func connect(options ...func(*rest.Config)) (*kubernetes.Clientset, error) {
	cfg := ctrl.GetConfigOrDie()
	for _, apply := range options {
		apply(cfg)
	}
	return kubernetes.NewForConfig(cfg)
}

func withToken(token string) func(*rest.Config) {
	return func(cfg *rest.Config) { cfg.BearerToken = token }
}

func withoutFile(cfg *rest.Config) { cfg.BearerTokenFile = "" }

func AsUser(token string) (*kubernetes.Clientset, error) {
	return connect(withToken(token)) // want `BearerTokenFile may still be set`
}

func AsUserAlone(token string) (*kubernetes.Clientset, error) {
	return connect(withToken(token), withoutFile)
}
