// Package app takes its lease's namespace from a defaulted configuration.
package app

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/leasenamespace/scheme/config"
	"fixtures.example/current/leasenamespace/scheme/load"
)

func Defaulted() error {
	c, err := load.Defaults()
	if err != nil {
		return err
	}
	_, err = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: c.Election.Namespace}) // want `defaults to kube-system.*v1.go:23`
	return err
}

func FieldWithNoDefault() error {
	c, err := load.Defaults()
	if err != nil {
		return err
	}
	_, err = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: c.PodNamespace})
	return err
}

// A configuration that stays in sight has only what is written to it.
func NeverDefaulted(own string) error {
	c := &config.Configuration{Election: config.Election{Namespace: own}}
	_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: c.Election.Namespace})
	return err
}
