// Package elected is the program of the proofs whose bug lies in the install.
package elected

import (
	"context"
	"flag"
	"fmt"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Run starts a manager whose work waits for the election.
func Run(ctx context.Context) error {
	flags := flag.NewFlagSet("operator", flag.ExitOnError)
	namespace := flags.String("lock-in", "", "the namespace of the lease")
	_ = flags.Parse(os.Args[1:]) // it exits
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics: server.Options{BindAddress: "0"}, LeaderElection: true, LeaderElectionID: "operator", LeaderElectionNamespace: *namespace,
	})
	if err != nil {
		return err
	}
	err = mgr.Add(manager.RunnableFunc(func(context.Context) error {
		fmt.Println("working as the leader")
		return nil
	}))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
