// Package buggy impersonates a tenant on the manager's own config.
package buggy

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run does one job for a tenant, and then one of its own.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	if err := serveTenant(mgr, "tenant"); err != nil {
		return err
	}
	return countSecrets(ctx, mgr)
}

func serveTenant(mgr ctrl.Manager, user string) error {
	// The bug: every caller of GetConfig gets this same pointer.
	cfg := mgr.GetConfig()
	cfg.Impersonate.UserName = user
	tenant, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	_, err = tenant.Discovery().ServerVersion()
	return err
}

func countSecrets(ctx context.Context, mgr ctrl.Manager) error {
	own, err := kubernetes.NewForConfig(mgr.GetConfig())
	if err != nil {
		return err
	}
	secrets, err := own.CoreV1().Secrets(pod.Namespace()).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	fmt.Println("secrets:", len(secrets.Items))
	return nil
}
