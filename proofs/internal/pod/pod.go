// Package pod gives the programs what a Deployment would: a name, a namespace, and a manager that stays in it.
package pod

import (
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Name returns the name of this replica.
func Name() string { return os.Getenv("POD_NAME") }

// Namespace returns the namespace that the program is installed in.
func Namespace() string { return os.Getenv("POD_NAMESPACE") }

// NewManager returns a manager that watches the program's namespace and opens no port.
func NewManager() (ctrl.Manager, error) {
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Cache:   cache.Options{DefaultNamespaces: map[string]cache.Config{Namespace(): {}}},
		Metrics: server.Options{BindAddress: "0"},
	})
}
