// Package app sets the token.
package app

import (
	"k8s.io/client-go/kubernetes"

	"fixtures.example/current/tokenfile/chain/setup"
)

func overridden(token string) {
	cfg := setup.Base()
	cfg.BearerToken = token // want "BearerTokenFile may still be set"
	kubernetes.NewForConfig(cfg)
}

func overriddenThroughHelper(token string) {
	cfg := setup.Base()
	setup.Authorize(cfg, token) // want "BearerTokenFile may still be set"
	kubernetes.NewForConfig(cfg)
}

func sent(token string) {
	cfg := setup.Bare()
	setup.Authorize(cfg, token)
	kubernetes.NewForConfig(cfg)
}
