// Package routes carries kube-system to a lock in plain Go.
package routes

import (
	"cmp"
	"os"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
)

func elect(namespace string) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "demo",
		LeaderElectionNamespace: namespace,
	})
}

const system = "kube-system"

func Constant() {
	elect(system) // want `hard-coded to kube-system`
}

var shared = "kube-system" // want `hard-coded to kube-system`

func Variable() { elect(shared) }

type settings struct{ lease, secrets string }

func newSettings() *settings {
	return &settings{
		lease:   "kube-system", // want `hard-coded to kube-system`
		secrets: "kube-system",
	}
}

// Two locks from one origin are one finding.
func Constructor()      { elect(newSettings().lease) }
func ConstructorAgain() { elect(newSettings().lease) }

func If() {
	namespace := os.Getenv("POD_NAMESPACE")
	if namespace == "" {
		namespace = "kube-system" // want `defaults to kube-system`
	}
	elect(namespace)
}

func IfParameter(namespace string) {
	if len(namespace) == 0 {
		namespace = "kube-system" // want `defaults to kube-system`
	}
	elect(namespace)
}

func Or() {
	elect(cmp.Or(os.Getenv("POD_NAMESPACE"), "kube-system")) // want `defaults to kube-system`
}

func Trimmed() {
	elect(strings.TrimSpace(cmp.Or(os.Getenv("POD_NAMESPACE"), "kube-system"))) // want `defaults to kube-system`
}

func envOr(key, fallback string) string {
	if value, ok := os.LookupEnv(key); ok {
		return value
	}
	return fallback
}

func Helper() {
	_ = envOr("SECRET_NAMESPACE", "kube-system")
	elect(envOr("POD_NAMESPACE", "kube-system")) // want `defaults to kube-system`
}

func HelperForAnotherValue() string {
	elect(envOr("POD_NAMESPACE", "demo-system"))
	return envOr("SECRET_NAMESPACE", "kube-system")
}

func OnPurpose() {
	elect("kube-system") //kubevet:ignore leasenamespace one leader for the whole cluster
}
