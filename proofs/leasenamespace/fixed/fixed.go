// Package fixed keeps its lease in its own namespace.
package fixed

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run starts a manager whose work waits for the election.
func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                 server.Options{BindAddress: "0"},
		LeaderElection:          true,
		LeaderElectionID:        "operator",
		LeaderElectionNamespace: pod.Namespace(),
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
