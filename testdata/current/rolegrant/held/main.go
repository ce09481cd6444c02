// Each role here may be written: the markers give all that it grants.
package main

import (
	"context"
	"fmt"
	"os"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=create
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,verbs=create;escalate
// +kubebuilder:rbac:groups="",resources=pods/log,verbs=get
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=*

func rule(group, resource string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, Verbs: verbs}
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	ctx, c := context.Background(), mgr.GetClient()

	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: "agent"}, Rules: []rbacv1.PolicyRule{
		rule("", "pods/log", "get"), rule("apps", "deployments", "*"), rule("authorization.k8s.io", "selfsubjectaccessreviews", "create"),
	}}
	_ = c.Create(ctx, role)
	_ = c.Create(ctx, &rbacv1.RoleBinding{RoleRef: rbacv1.RoleRef{Kind: "Role", Name: role.Name}})

	// The rows of a table do not mix.
	var rows []rbacv1.PolicyRule
	for _, row := range []struct{ group, resource, verb string }{{"", "pods/log", "get"}, {"apps", "deployments", "delete"}} {
		rows = append(rows, rbacv1.PolicyRule{APIGroups: []string{row.group}, Resources: []string{row.resource}, Verbs: []string{row.verb}})
	}
	_ = c.Create(ctx, &rbacv1.Role{Rules: rows})

	// A change by index is to one of the rules.
	indexed := &rbacv1.Role{Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"pods/log"}, Verbs: []string{"get"}},
		{APIGroups: []string{"apps"}, Resources: []string{"deployments"}, Verbs: []string{"get"}},
	}}
	indexed.Rules[1].Verbs = append(indexed.Rules[1].Verbs, "delete")
	_ = c.Create(ctx, indexed)

	// With escalate, a role that is not bound may have anything.
	_ = c.Create(ctx, &rbacv1.ClusterRole{Rules: []rbacv1.PolicyRule{rule("", "nodes", "get")}})

	fmt.Println(&rbacv1.Role{Rules: []rbacv1.PolicyRule{rule("", "secrets", "get")}})

	data, _ := os.ReadFile("/etc/remote/kubeconfig")
	config, _ := clientcmd.RESTConfigFromKubeConfig(data)
	remote, _ := client.New(config, client.Options{})
	_ = remote.Create(ctx, &rbacv1.Role{Rules: []rbacv1.PolicyRule{rule("", "secrets", "list")}})

	_ = mgr.Start(ctx)
}
