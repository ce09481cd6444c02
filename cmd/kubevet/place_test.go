package main

import (
	"os"
	"testing"
)

// newOperator has three findings on the whole binary, whose causes lie in a controller's package, and one in a tool.
func newOperator(t *testing.T) project {
	p := projectOn(t, "current", nil)
	p.check(os.CopyFS(p.dir, os.DirFS("testdata/operator")))
	return p
}

func TestFindingsOnABinaryLieAtTheirCauses(t *testing.T) {
	const controller = "controller/controller.go"
	p := newOperator(t)
	p.kubevet().prints(controller + ":23:12: no marker grants delete on secrets").prints("tool/main.go:18:13: HTTP client is blank")
	p.kubevet("-format=json", ".").findsIn("main.go", "main.go", "main.go")
	p.kubevet("-format=json", "-exclude=./main.go").findsIn("tool/main.go")

	p.write("second/main.go", p.read("main.go"))
	p.kubevet("-format=json", "-exclude=./main.go").findsIn(controller, controller, controller, "tool/main.go")

	p.kubevet("-fix", "-format=json").findsIn("tool/main.go").says("fixed " + controller + ":37")
}

func TestADirectiveSilencesOneCause(t *testing.T) {
	p := newOperator(t)
	p.write("deploy.yaml", `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: current, namespace: ops},
  spec: {template: {spec: {serviceAccountName: current, containers: [{name: manager, image: example.com/current}]}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: current},
  rules: [{apiGroups: ["", batch], resources: [configmaps, jobs], verbs: [get, list, watch, create]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: current},
  roleRef: {kind: ClusterRole, name: current}, subjects: [{kind: ServiceAccount, name: current, namespace: ops}]}
`)
	p.write(".kubevet.yaml", "installs: [{path: deploy.yaml, containers: {manager: .}}]")
	p.replace("controller/controller.go", "Secret{ObjectMeta: owner.ObjectMeta}); err != nil {",
		"Secret{ObjectMeta: owner.ObjectMeta}); err != nil { //kubevet:ignore rbacmissing granted by the platform")
	p.kubevet().prints("delete on services").prints("deploy.yaml lacks it too").omits("secrets")

	p.replace("main.go", "Setup(mgr); err != nil {", "Setup(mgr); err != nil { //kubevet:ignore rbacmissing all are")
	p.replace("tool/main.go", "[]string) error {", "[]string) error { //kubevet:ignore clientmismatch it is public")
	p.kubevet().says("1 warning in").prints("ownswithoutowner")
}
