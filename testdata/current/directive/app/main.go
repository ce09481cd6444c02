// One election is silenced at an origin two packages away, one at its use, and one not at all.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/directive/options"
)

func silencedAtOrigin() {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "a", LeaderElectionNamespace: options.Chosen().Namespace})
}

func silencedAtUse() {
	//kubevet:ignore leasenamespace the chart always sets it
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "b", LeaderElectionNamespace: options.Careless().Namespace})
}

func notSilenced() {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "c", LeaderElectionNamespace: options.Plain().Namespace}) // want `kube-system`
}

func main() {
	notSilenced()
	silencedAtOrigin()
	silencedAtUse()
}
