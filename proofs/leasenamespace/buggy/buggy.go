// Package buggy keeps its lease in kube-system.
package buggy

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Run starts a manager whose work waits for the election.
func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:          server.Options{BindAddress: "0"},
		LeaderElection:   true,
		LeaderElectionID: "operator",
		// The bug: the program may have no rights outside its own namespace.
		LeaderElectionNamespace: metav1.NamespaceSystem,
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
