// Package load calls the libraries.
package load

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Config loads a new config.
func Config() *rest.Config { return ctrl.GetConfigOrDie() }

// Connect builds a clientset.
func Connect(cfg *rest.Config) kubernetes.Interface { return kubernetes.NewForConfigOrDie(cfg) }
