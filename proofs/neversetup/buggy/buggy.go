// Package buggy sets up one of its two controllers.
package buggy

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

type (
	// Settings is the reconciler of ConfigMaps.
	Settings struct{}
	// Logins is that of Secrets.
	Logins struct{}
)

// Reconcile says that it has run.
func (Settings) Reconcile(_ context.Context, request ctrl.Request) (ctrl.Result, error) {
	fmt.Println("reconciled the ConfigMap", request.Name)
	return ctrl.Result{}, nil
}

// SetupWithManager registers it.
func (r Settings) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r)
}

// Reconcile says that it has run.
func (Logins) Reconcile(_ context.Context, request ctrl.Request) (ctrl.Result, error) {
	fmt.Println("reconciled the Secret", request.Name)
	return ctrl.Result{}, nil
}

// SetupWithManager registers it.
func (r Logins) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(r)
}

// Run runs the controllers.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	if err := (Settings{}).SetupWithManager(mgr); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
