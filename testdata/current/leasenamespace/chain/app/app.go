// Package app is where the default and the lock meet.
package app

import (
	"os"

	"github.com/spf13/cobra"

	"fixtures.example/current/leasenamespace/chain/options"
	"fixtures.example/current/leasenamespace/chain/server"
)

func Command() *cobra.Command {
	o := options.New()
	cmd := &cobra.Command{RunE: func(*cobra.Command, []string) error {
		return server.Run(o) // want `defaults to kube-system.*defaults.go:5`
	}}
	o.AddFlags(cmd.Flags())
	return cmd
}

func InOwnNamespace() error {
	o := options.New()
	o.LeaseNamespace = os.Getenv("POD_NAMESPACE")
	return server.Run(o)
}

func IgnoredAtItsOrigin() error { return server.Run(options.Singleton()) }
