package main

import (
	"strings"
	"testing"
)

const (
	onlyExcess = "-only=rbacexcess"
	// lister is a manager that lists ConfigMaps through its cache. Its markers take the place of the comment.
	lister = `package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// MARKERS

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().List(context.Background(), &corev1.ConfigMapList{})
	_ = mgr.Start(context.Background())
}
`
	listerPod = `apiVersion: apps/v1
kind: Deployment
metadata: {name: lister}
spec:
  template:
    spec:
      serviceAccountName: lister
      containers:
      - {name: manager, image: example.com/lister, command: [/lister]}
`
	listerBinding = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: lister}
roleRef: {kind: ClusterRole, name: lister}
subjects:
- {kind: ServiceAccount, name: lister, namespace: default}
`
	listerRole = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: lister}
rules:
- apiGroups: [""]
  resources: [configmaps, secrets]
  verbs: [get, list, watch]
`
	listerMarker = `// +kubebuilder:rbac:groups="",resources=configmaps;secrets,verbs=get;list;watch`

	podFile, bindingFile, roleFile = "chart/templates/pod.yaml", "chart/templates/binding.yaml", "chart/templates/role.yaml"
	listerFile                     = "cmd/lister/main.go"
)

// listerProject has a binary with no markers, and a chart that lets it read Secrets for nothing.
func listerProject(t *testing.T) project {
	return projectOn(t, "current", files{
		listerFile: lister, "chart/Chart.yaml": "apiVersion: v2\nname: lister\nversion: 1.0.0\n", "chart/values.yaml": "a: false\nb: false\n",
		podFile: listerPod, bindingFile: listerBinding, roleFile: listerRole,
	})
}

func TestExcessInAChart(t *testing.T) {
	p := listerProject(t)
	p.kubevet(onlyExcess).exits(1).prints(roleFile + ":1:1: ClusterRole lister of chart grants").prints("get, list, watch on secrets, which").
		omits("configmaps")
	p.kubevet(onlyExcess, "-rbacexcess.all").prints("; get on configmaps;")
	p.kubevet(onlyExcess, "-rbacexcess.keep=secrets").exits(0).omits("not called spare")
	p.kubevet(onlyExcess, "-rbacexcess.keep=Secrets!").exits(2).says("[VERB:]RESOURCE[.GROUP]")

	p.kubevet(onlyExcess, "-write-baseline=accepted.json").exits(0)
	p.kubevet(onlyExcess, "-baseline=accepted.json").exits(0).omits("stale")
	p.kubevet(onlyExcess, "-baseline=accepted.json", "-manifests=none").exits(0).omits("stale")
	p.replace(roleFile, "secrets]", "secrets, nodes/proxy]")
	p.kubevet(onlyExcess, "-baseline=accepted.json").exits(1).prints("nodes/proxy")

	p.replace(bindingFile, "ClusterRole, name: lister", "ClusterRole, name: cluster-admin")
	p.kubevet(onlyExcess).exits(1).prints(bindingFile + ":1:1:").prints("cluster-admin").prints("bind a role of its own").omits(roleFile)
}

func TestOtherHoldersKeepARole(t *testing.T) {
	job := strings.NewReplacer("apps/v1", "batch/v1", "Deployment", "Job", "example.com/lister, command: [/lister]", "kubectl").Replace(listerPod)
	p := listerProject(t)
	for _, c := range []struct{ file, text, reason string }{
		{podFile, listerPod + "      - {name: shell, image: busybox}\n", "container shell of Deployment lister has the same account"},
		{podFile, listerPod + "{{- if .Values.a }}\n---\n" + job + "{{- end }}\n", "container manager of Job lister has the same account"},
		{"chart/templates/hook.yaml", "{{- if and .Values.a .Values.b }}\n" + job + "{{- end }}\n", "hook.yaml may run a pod"},
		{podFile, strings.Replace(listerPod, "[/lister]", `[sh, -c, "prepare && /lister"]`, 1), "by a script"},
		{podFile, strings.Replace(listerPod, "- {name: manager, image: example.com/lister, command: [/lister]}",
			"- name: manager\n        image: example.com/lister\n        command: [/lister]\n"+
				"{{- if and .Values.a .Values.b }}\n      - name: sync\n        image: busybox\n{{- end }}", 1), "no single value"},
		{bindingFile, listerBinding + "{{- range .Values.more }}\n- {kind: User, name: {{ . }}}\n{{- end }}\n", "no single value"},
		{bindingFile, listerBinding + "- {kind: Group, name: auditors}\n", "Group auditors has the same role"},
		{bindingFile, listerBinding + "- {kind: ServiceAccount, name: lister, namespace: other}\n", "ServiceAccount lister has the same role"},
		{roleFile, strings.Replace(listerRole, "lister}", `lister, labels: {rbac.authorization.k8s.io/aggregate-to-edit: "true"}}`, 1), "aggregates"},
	} {
		p.write(c.file, c.text)
		p.kubevet(onlyExcess).exits(0).says("secrets, which no request in sight needs").says(c.reason)
		for name, text := range (files{podFile: listerPod, bindingFile: listerBinding, roleFile: listerRole, "chart/templates/hook.yaml": ""}) {
			p.write(name, text)
		}
	}
	// A binding that no value brings out says nothing of this role, if it names another.
	other := strings.Replace(listerBinding, "roleRef: {kind: ClusterRole, name: lister}", "roleRef:\n  kind: ClusterRole\n  name: reader", 1)
	p.write(bindingFile, listerBinding+"{{- if and .Values.a .Values.b }}\n---\n"+other+"{{- end }}\n")
	p.write(podFile, listerPod+"      - {name: proxy, image: example.com/kube-rbac-proxy}\n")
	p.kubevet(onlyExcess).exits(1).prints("on secrets")
}

func TestNeighboursKeepARole(t *testing.T) {
	p := projectOn(t, "current", files{listerFile: lister, "deploy/all.yaml": listerPod + "---\n" + listerBinding + "---\n" + listerRole})
	p.write("deploy/more/patch.yaml", listerPod)
	p.kubevet(onlyExcess).exits(1)
	p.write("deploy/more/patch.yaml", strings.Replace(listerPod, "{name: lister}", "{name: sweeper}", 1))
	p.kubevet(onlyExcess).exits(0).says("which no install takes in")
}

func TestExcessOfMarkers(t *testing.T) {
	p := listerProject(t)
	p.replace(listerFile, "// MARKERS", listerMarker)
	p.kubevet(onlyExcess, "-format=json").findsIn(listerFile).prints("ClusterRole lister has the same rules")

	p.replace(listerFile, "func main", "//kubevet:ignore rbacexcess a plugin reads them\nfunc main")
	p.kubevet(onlyExcess + ",directive").exits(0)
	p.replace(listerFile, "//kubevet:ignore", "// no")

	// Another binary, which has no markers, needs them under the same account.
	p.write("cmd/keeper/main.go", strings.Replace(lister, "ConfigMapList", "SecretList", 1))
	p.write("chart/templates/keeper.yaml", strings.NewReplacer("/lister", "/keeper", "{name: lister", "{name: keeper").Replace(listerPod))
	p.kubevet(onlyExcess).exits(0)
	p.kubevet(onlyExcess, "-manifests=none").exits(1)
}
