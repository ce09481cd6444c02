// Nothing imports a main package, so a directive here that silences nothing is known to be idle.
package main

import ctrl "sigs.k8s.io/controller-runtime"

//kubevet:ignore leasenamespace at the origin
const namespace = "kube-system"

func atOrigin() (ctrl.Manager, error) {
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "a", LeaderElectionNamespace: namespace})
}

func atLineEnd() (ctrl.Manager, error) {
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "b",
		LeaderElectionNamespace: "kube-system", //kubevet:ignore leasenamespace one install a cluster
	})
}

func aboveStatement() (ctrl.Manager, error) {
	//kubevet:ignore leasenamespace,triggerchan one install a cluster // want `silences no finding of triggerchan; shorten`
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "c",
		LeaderElectionNamespace: "kube-system",
	})
}

func mended() (ctrl.Manager, error) {
	//kubevet:ignore leasenamespace one install a cluster // want `silences no finding; remove it`
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "d"})
}

func main() {
	_, _ = atOrigin()
	_, _ = atLineEnd()
	_, _ = aboveStatement()
	_, _ = mended()
}
