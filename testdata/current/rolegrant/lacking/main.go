// Each role here is refused: it grants what the markers do not give.
package main

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	rbacac "k8s.io/client-go/applyconfigurations/rbac/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;clusterroles;clusterrolebindings,verbs=list;watch;create;update;patch
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,verbs=escalate
// +kubebuilder:rbac:groups="",resources=pods,verbs=get;list;watch;create;update;patch;delete

var shared = []rbacv1.PolicyRule{
	{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}},
	{APIGroups: []string{""}, Resources: []string{"pods", "pods/log"}, Verbs: []string{"get"}}, // want `the Role written at main.go:\d+ grants get on pods/log, which no marker`
}

func main() { //kubevet:ignore rbacexcess the markers are wide, so that only what is passed on is lacking
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	ctx, c := context.Background(), mgr.GetClient()

	role := &rbacv1.Role{}
	_, _ = controllerutil.CreateOrUpdate(ctx, c, role, func() error {
		role.Rules = slices.Concat(shared, []rbacv1.PolicyRule{
			{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{rbacv1.VerbAll}}, // want `grants \* on pods,`
		})
		return nil
	})

	typed := kubernetes.NewForConfigOrDie(mgr.GetConfig()).RbacV1()
	_, _ = typed.Roles("agents").Create(ctx, &rbacv1.Role{Rules: append(shared[:0:0],
		rbacv1.PolicyRule{APIGroups: []string{"batch"}, Resources: []string{"jobs"}, Verbs: []string{"list", "get"}}, // want `grants get, list on batch jobs,`
	)}, metav1.CreateOptions{})

	applied := rbacac.PolicyRule().WithAPIGroups("").WithResources("secrets").WithVerbs("get") // want `grants get on secrets,`
	_, _ = typed.Roles("agents").Apply(ctx, rbacac.Role("reader", "agents").WithRules(applied), metav1.ApplyOptions{})

	// escalate lets the role be written, but not bound.
	_ = c.Create(ctx, &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "nodes"}, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"nodes"}, Verbs: []string{"get"}}, // want `ClusterRole .* grants get on nodes,`
	}})
	_ = c.Create(ctx, &rbacv1.ClusterRoleBinding{RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "nodes"}})

	_ = mgr.Start(ctx)
}
