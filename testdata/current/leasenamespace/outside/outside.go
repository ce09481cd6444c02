// Package outside takes kube-system only when it does not run in a pod.
package outside

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/leasenamespace/outside/where"
)

const namespaceFile = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"

func elect(cfg *rest.Config, namespace string) {
	ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "outside", LeaderElectionNamespace: namespace})
}

func MissingFile(cfg *rest.Config) {
	options := ctrl.Options{LeaderElection: true, LeaderElectionID: "outside"}
	if _, err := os.Stat(namespaceFile); os.IsNotExist(err) {
		options.LeaderElectionNamespace = "kube-system"
	}
	ctrl.NewManager(cfg, options)
}

func Overwritten(cfg *rest.Config) {
	options := ctrl.Options{LeaderElection: true, LeaderElectionID: "outside", LeaderElectionNamespace: "kube-system"}
	if data, err := os.ReadFile(namespaceFile); err == nil {
		options.LeaderElectionNamespace = string(data)
	}
	ctrl.NewManager(cfg, options)
}

func ownNamespace() string {
	if data, err := os.ReadFile(namespaceFile); err == nil {
		if namespace := strings.TrimSpace(string(data)); len(namespace) > 0 {
			return namespace
		}
	}
	return "kube-system"
}

func Returned(cfg *rest.Config) { elect(cfg, ownNamespace()) }

func Asked(cfg *rest.Config) {
	namespace := ""
	if !where.InPod() {
		namespace = "kube-system"
	}
	elect(cfg, namespace)
}

func OwnBranch(local *rest.Config) {
	if cfg, err := rest.InClusterConfig(); err != nil {
		elect(local, "kube-system")
	} else {
		elect(cfg, "")
	}
}

func OnlyInAPod(cfg *rest.Config) {
	namespace := ""
	if where.InPod() {
		namespace = "kube-system" // want "kube-system"
	}
	elect(cfg, namespace)
}

func AnotherFile(cfg *rest.Config) {
	namespace := ""
	if _, err := os.Stat("/etc/operator/namespace"); errors.Is(err, fs.ErrNotExist) {
		namespace = "kube-system" // want "kube-system"
	}
	elect(cfg, namespace)
}

func WrapsItsOwnError(cfg *rest.Config, wrap func(error) error, err *error) {
	_, _ = os.Stat(namespaceFile)
	namespace := ""
	if *err = wrap(*err); *err != nil {
		namespace = "kube-system" // want "kube-system"
	}
	elect(cfg, namespace)
}
