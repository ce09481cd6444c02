// Package setup stands between the program and its loader.
package setup

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"fixtures.example/current/lostconfig/chain/load"
)

// Config loads a config that names this program.
func Config() *rest.Config {
	cfg := load.Config()
	cfg.UserAgent = "chain"
	return cfg
}

// Tune raises the rate limit.
func Tune(cfg *rest.Config) { cfg.QPS = 50 }

// Connect builds a clientset.
func Connect(cfg *rest.Config) kubernetes.Interface { return load.Connect(cfg) }
