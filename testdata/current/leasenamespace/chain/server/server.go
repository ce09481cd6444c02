// Package server holds the lock, and cannot know its namespace.
package server

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/leasenamespace/chain/options"
)

func Run(o *options.Options) error {
	_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "demo",
		LeaderElectionNamespace: o.LeaseNamespace,
	})
	return err
}
