package main

import "testing"

func TestRolesThatAreWrittenAreComparedWithInstalls(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": `package main

import (
	"context"
	"os"

	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=create

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().Create(context.TODO(), &rbacv1.Role{Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"get"}},
	}})
	if os.Getenv("VIEWERS") != "" {
		_ = mgr.GetClient().Create(context.TODO(), &rbacv1.RoleBinding{RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "view"}})
	}
}
`, ".kubevet.yaml": "installs: [{path: deploy.yaml, containers: {manager: .}}]", "deploy.yaml": `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: op, namespace: ops},
  spec: {template: {spec: {serviceAccountName: op, containers: [{name: manager, image: example.com/op, env: []}]}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: op}, rules: [
  {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create]},
  {apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: [one]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: op},
  roleRef: {kind: ClusterRole, name: op}, subjects: [{kind: ServiceAccount, name: op, namespace: ops}]}
`})
	const only = "-only=rolegrant,rbacmissing,rbacdenied"
	p.kubevet(only).exits(1).prints("main.go:16:4: the Role grants get on secrets, which service account ops/op").says("1 error in")
	p.kubevet(only, "-manifests=none").prints("which no marker gives").says("1 warning in")

	p.write("rbac/doc.go", marked("rbac", "resources=secrets,verbs=get"))
	p.kubevet(only, "-manifests=none").exits(0)

	p.replace("deploy.yaml", ", resourceNames: [one]", "")
	p.kubevet(only).exits(0)

	p.replace("deploy.yaml", "env: []", "env: [{name: VIEWERS, value: all}]")
	p.kubevet(only).exits(1).prints("the RoleBinding grants the rights of ClusterRole view").says("1 error in")
	p.replace("deploy.yaml", "rules: [", "rules: [{apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [bind], resourceNames: [view]},")
	p.kubevet(only).exits(0)

	p.replace("main.go", `[]string{"secrets"}`, "os.Args")
	p.kubevet("rbac").prints("UNRESOLVED").prints("not all of its rules are known").says("1 unresolved")
}

func TestRulesThatAreOutOfSightAreUnresolved(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": `package main

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})
	template, admins := &rbacv1.Role{}, &rbacv1.RoleBinding{}
	_ = c.Get(ctx, client.ObjectKey{Name: "template"}, template)
	_ = c.Create(ctx, template.DeepCopy())
	_ = c.Patch(ctx, &rbacv1.Role{}, client.RawPatch(types.JSONPatchType, nil))
	_ = c.Create(ctx, &rbacv1.RoleBinding{RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "view"}})
	_ = c.Get(ctx, client.ObjectKey{Name: "admins"}, admins)
	_ = c.Update(ctx, admins)
}
`})
	p.kubevet("rbac", "-v").says("3 unresolved").prints("Create at main.go:17: the").prints("Patch at main.go:18: the").prints("Update at main.go:21: the")
}
