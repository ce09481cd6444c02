// Package setup stands between the program and its loader.
package setup

import (
	"k8s.io/client-go/rest"

	"fixtures.example/current/tokenfile/chain/load"
)

// Base returns the config that others start from.
func Base() *rest.Config { return rest.CopyConfig(load.Own()) }

// Bare returns a config with no token file.
func Bare() *rest.Config {
	cfg := load.Own()
	cfg.BearerTokenFile = ""
	return cfg
}

// Authorize sets the token.
func Authorize(cfg *rest.Config, token string) { cfg.BearerToken = token }
