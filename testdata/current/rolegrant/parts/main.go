// A rule that takes a part of a list grants only that part.
package main

import (
	"context"
	"os"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	rbacac "k8s.io/client-go/applyconfigurations/rbac/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles,verbs=create;patch
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=list;watch

var (
	verbs    = []string{"list", "watch", "delete"}
	readOnly = verbs[:2]
)

func reading() []string { return verbs[:2] }

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	ctx, roles := context.Background(), kubernetes.NewForConfigOrDie(mgr.GetConfig()).RbacV1().Roles("agents")
	core, kinds := []string{""}, []string{"secrets", "configmaps"}

	_, _ = roles.Create(ctx, &rbacv1.Role{Rules: []rbacv1.PolicyRule{
		{APIGroups: core, Resources: []string{"configmaps"}, Verbs: verbs[:2]},
		{APIGroups: core, Resources: []string{"configmaps"}, Verbs: readOnly},
		{APIGroups: core, Resources: []string{"configmaps"}, Verbs: reading()},
		{APIGroups: core, Resources: []string{"configmaps"}, Verbs: verbs[:len(os.Args)]},
		{APIGroups: core, Resources: kinds[1:], Verbs: []string{"list"}},
	}}, metav1.CreateOptions{})

	applied := rbacac.PolicyRule().WithAPIGroups("").WithResources("configmaps").WithVerbs(verbs[1:][:1]...)
	_, _ = roles.Apply(ctx, rbacac.Role("reader", "agents").WithRules(applied), metav1.ApplyOptions{})

	_, _ = roles.Create(ctx, &rbacv1.Role{Rules: []rbacv1.PolicyRule{
		{APIGroups: core, Resources: []string{"pods"}, Verbs: verbs[:2]},     // want `grants list, watch on pods,`
		{APIGroups: core, Resources: []string{"services"}, Verbs: verbs[1:]}, // want `grants watch, delete on services,`
		{APIGroups: core, Resources: []string{"endpoints"}, Verbs: verbs},    // want `grants list, watch, delete on endpoints,`
	}}, metav1.CreateOptions{})

	filled := make([]string, 2)
	filled[0], filled[1] = "get", "list"
	clipped := append(verbs[:len(verbs):len(verbs)], "patch")
	_, _ = roles.Create(ctx, &rbacv1.Role{Rules: []rbacv1.PolicyRule{
		{APIGroups: core, Resources: []string{"nodes"}, Verbs: filled},   // want `grants get, list on nodes,`
		{APIGroups: core, Resources: []string{"events"}, Verbs: clipped}, // want `grants list, watch, patch, delete on events,`
	}}, metav1.CreateOptions{})

	_ = mgr.Start(ctx)
}
