// Package fixed gives its agents a role to read logs, and may read them itself.
package fixed

import (
	"context"
	"fmt"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles,verbs=create
// +kubebuilder:rbac:groups="",resources=pods/log,verbs=get

// Run creates the role.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	err = mgr.GetClient().Create(ctx, &rbacv1.Role{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace(), Name: "agent"},
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods/log"}, Verbs: []string{"get"}}},
	})
	if err != nil {
		return err
	}
	fmt.Println("made the role")
	return mgr.Start(ctx)
}
