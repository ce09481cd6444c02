package main

import (
	"strings"
	"testing"
)

// installOf is plain YAML that runs an image under a Role with these rules.
func installOf(container, rules string) string {
	return `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{name: a, ` + container + `}]}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [` + rules + `]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {kind: Role, name: a}, subjects: [{kind: ServiceAccount, name: default}]}
`
}

const twoModes = `package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func serve(c client.Client) {
	_ = c.Create(context.TODO(), &corev1.Service{})
	_ = c.Delete(context.TODO(), &corev1.Service{})
}

func sweep(c client.Client) {
	_ = c.Delete(context.TODO(), &corev1.Secret{})
	_ = c.Delete(context.TODO(), &corev1.Pod{})
}

func main() {
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})
	_ = c.Create(context.TODO(), &corev1.Pod{})
	if os.Getenv("MODE") == "sweep" {
		sweep(c)
	} else {
		serve(c)
	}
}
`

func TestARoleCannotGrantAClusterScopedKind(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": twoModes, "all.yaml": installOf("image: current", `{apiGroups: [""], resources: [pods, secrets, services], verbs: ["*"]}`)})
	p.replace("main.go", "c.Create(context.TODO(), &corev1.Pod{})", "c.Create(context.TODO(), &corev1.Node{})")
	p.kubevet(ofInstalls).exits(1).prints("denied create on nodes").prints("so bind a ClusterRole").omits("add it to Role")
}

func TestBuildsThatShareALine(t *testing.T) {
	p := twoBinaries(t, "east", "west", "r.example/current, command: [/sunrise]", "resources: [pods], verbs: [list]")
	p.kubevet("map").prints("binary not known")
	p.write("Dockerfile", "RUN go build -o /out/sunrise ./cmd/east && \\\n  go build -o /out/sunset ./cmd/west\n")
	p.kubevet("map").prints("default/default: fixtures.example/current/cmd/east")
}

func TestVariantsOfARole(t *testing.T) {
	documents := strings.Split(installOf("image: current", `{apiGroups: [""], resources: [pods, services], verbs: ["*"]}`), "---\n")
	p := projectOn(t, "current", files{
		"main.go": twoModes, "deploy/pod.yaml": documents[0], "deploy/role.yaml": documents[1], "deploy/binding.yaml": documents[2],
		"deploy/role_for_readers.yaml": strings.Replace(documents[1], `"*"`, "get", 1),
	})
	p.kubevet(ofInstalls).exits(0).says("against 1 install")
	p.kubevet(ofInstalls, "-manifests=deploy").exits(1).prints("denied create on pods") // as kubectl applies it
}
