package main

import (
	"encoding/json"
	"testing"

	"github.com/kubevet/kubevet/internal/fixture"
)

func TestRBAC(t *testing.T) {
	p := project{T: t, dir: fixture.Dir(t, "current")}
	p.kubevet("rbac", "./rbacmissing/granted").exits(0).
		prints("kind: ClusterRole").
		prints("  # delete: Delete in rbacmissing/store/store.go\n").
		prints("    resources: [\"resourcequotas\"]\n    verbs: [list, watch]\n").
		prints("    resources: [\"services\"]\n    verbs: [get]\n").
		omits("nodes").omits("limitranges").
		says("checked 1 binary, 1 controller and 10 requests, 0 unresolved")
	p.kubevet("rbac", "-format=markers", "./rbacmissing/granted").prints("// +kubebuilder:rbac:groups=apps,resources=deployments/status,verbs=update\n")
	p.kubevet("rbac", "./rbacunused/unresolved").exits(0).prints("# UNRESOLVED: Delete in rbacunused/unresolved/main.go:")
	p.kubevet("rbac", "./rbacmissing/store").exits(2).says("none of these packages is a main package")
	p.kubevet("rbac", "-format=dot").exits(2).says("yaml, markers, json")
}

func TestMap(t *testing.T) {
	p := operator(t)
	p.kubevet("map").exits(0).prints("manager at ").prints("in the pod's namespace or kube-system or what -lease-namespace says").prints("FINDING ").omits("leaselost: ")
	p.kubevet("map", "-v").prints("leaselost: ")
	p.kubevet("map", "-format=mermaid").prints("flowchart LR").prints(":::finding")
	p.kubevet("map", "-format=dot").prints("digraph kubevet").prints("color=red")
	r := p.kubevet("map", "-format=json")
	var parsed struct {
		Binaries []struct{ Controllers []struct{ Name string } }
	}
	err := json.Unmarshal([]byte(r.stdout), &parsed)
	r.expect(err == nil && len(parsed.Binaries) == 1 && len(parsed.Binaries[0].Controllers) > 0, "one binary with controllers, but %v", err)

	p.write("broken/p.go", broken)
	p.kubevet("rbac").exits(2).prints("# INCOMPLETE: ")
}
