// Package command decodes its configuration when it runs.
package command

import (
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/leasenamespace/scheme/config"
	_ "fixtures.example/current/leasenamespace/scheme/load"
)

func New(decoder runtime.Decoder) *cobra.Command {
	c := &config.Configuration{}
	return &cobra.Command{RunE: func(*cobra.Command, []string) error {
		if err := runtime.DecodeInto(decoder, nil, c); err != nil {
			return err
		}
		_, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: c.Election.Namespace}) // want `defaults to kube-system`
		return err
	}}
}
