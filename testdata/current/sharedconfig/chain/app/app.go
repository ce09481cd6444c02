// Package app writes to the config, and does not import the package that copies one.
package app

import (
	"k8s.io/client-go/kubernetes"

	"fixtures.example/current/sharedconfig/chain/fleet"
)

func shared(f *fleet.Fleet, user string) (kubernetes.Interface, error) {
	cfg := f.Hub()
	cfg.Impersonate.UserName = user // want "Impersonate is written to a shared config"
	return kubernetes.NewForConfig(cfg)
}

func private(f *fleet.Fleet, user string) (kubernetes.Interface, error) {
	cfg := f.HubCopy()
	cfg.Impersonate.UserName = user
	return kubernetes.NewForConfig(cfg)
}
