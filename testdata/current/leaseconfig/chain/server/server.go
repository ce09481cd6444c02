// Package server builds a manager from its caller's settings.
package server

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/leaseconfig/chain/options"
)

func Run(o *options.Options) error {
	_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: o.Elect, LeaderElectionID: o.ID, RenewDeadline: &o.Renew})
	return err
}
