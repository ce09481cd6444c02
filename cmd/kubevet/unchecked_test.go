package main

import (
	"strings"
	"testing"
)

func TestWhatWasNotCheckedShowsInEveryFormat(t *testing.T) {
	p := operator(t)
	p.kubevet(ofInstalls).exits(0).says("; 2 containers compared").omits("unchecked")
	p.replace(chartPod, ".Values.image", `required "name a licence\n::error::\n##[error]" .Values.licence`)
	p.replace(plainRole, "kind: ClusterRole, name: copier", "kind: ClusterRole, name: from-the-platform")
	p.kubevet(ofInstalls).exits(0).says("; 1 install unchecked; 0 containers compared, 1 unchecked").omits("\n::").omits("\t::").omits("##[")
	r := p.kubevet(ofInstalls, "-format=json").exits(0)
	all := r.json().Unchecked
	r.expect(len(all) == 2 && all[0].File == chartPod && all[1].Container != "" && all[1].Cure != "", "a chart and a container")
	p.kubevet(ofInstalls, "-format=github").exits(0).prints("::notice file=" + chartPod).prints("::notice file=" + plainPod).omits("\n::error")
	p.kubevet(ofInstalls, "-format=sarif").exits(0).prints("did not check deploy/chart: ").prints(`"executionSuccessful": true`)
	p.kubevet("map", "-format=json").prints(`"outcome": "unchecked"`)
}

func TestABrokenInstallIsAFinding(t *testing.T) {
	const only = "-only=installbroken"
	p := operator(t)
	p.kubevet(only).exits(0).omits("did not check")
	p.write("deploy/chart/templates/extra.yaml", "a: b\nc: {{ .Values.c }\n")
	p.kubevet(only).exits(1).prints("deploy/chart/templates/extra.yaml:2:1: deploy/chart cannot be installed: helm: parse error").
		says("1 install unchecked").omits("did not check")
	p.kubevet(only, "-format=sarif").exits(1).prints(`"uri": "deploy/chart/templates/extra.yaml"`)
	p.kubevet(only, "-exclude=deploy/chart").exits(0).says("1 excluded")
	p.kubevet(ofInstalls).exits(0).says("did not check deploy/chart")

	p.kubevet(only, "-write-baseline=accepted.json").exits(0)
	p.kubevet(only, "-baseline=accepted.json").exits(0).says("1 in the baseline").omits("stale")
	p.write("deploy/chart/templates/extra.yaml", "")
	p.kubevet(only, "-baseline=accepted.json").exits(0).says("stale entry")
}

func TestABaselineKeepsWhatWasNotChecked(t *testing.T) {
	const write, asksForValue = "-write-baseline=accepted.json", `{{ fail "set a value" }}`
	p := operator(t)
	hasEntry := func(r result, want bool) {
		t.Helper()
		r.exits(0).expect(strings.Contains(p.read("accepted.json"), "rbacdenied") == want, "an entry to be %t in %s", want, p.read("accepted.json"))
	}
	p.replace(chartRole, "namespaces, secrets", "namespaces")
	hasEntry(p.kubevet(ofInstalls, write), true)

	p.write("deploy/chart/templates/extra.yaml", asksForValue)
	p.kubevet(ofInstalls, "-baseline=accepted.json").exits(0).omits("stale")
	hasEntry(p.kubevet(ofInstalls, write).says("kept 1 entry"), true)
	hasEntry(p.kubevet(ofInstalls, write, "-manifests=none"), true)

	p.write("deploy/chart/templates/extra.yaml", "")
	p.kubevet(ofInstalls, "-baseline=accepted.json").exits(0).says("1 in the baseline")
	p.replace(chartRole, "configmaps, namespaces", "configmaps, namespaces, secrets")
	hasEntry(p.kubevet(ofInstalls, write), false)
}

func TestMistypedContainers(t *testing.T) {
	p := operator(t)
	with := func(containers string) result {
		p.write(".kubevet.yaml", "installs: [{path: deploy/chart, containers: {"+containers+"}}]\n")
		return p.kubevet(ofInstalls)
	}
	with("operater: .").exits(2).says(`it has no container "operater", only operator`)
	with("operator: absent").exits(2).says("absent has no Go files")
	with("operator: controller").exits(2).says("controller is no main package")
	with("copier/operator: .").exits(0).says("1 container compared")
	with("operator: none").exits(0).says("1 of another project").omits("no container of")
}

func TestAFindingShowsNoValueOfAFlag(t *testing.T) {
	p := operator(t)
	p.replace(chartPod, "- --edge-kubeconfig", "- --token hunter2\n            - --key=hunter2\n            - --edge-kubeconfig")
	for _, format := range []string{"text", "json", "sarif", "github"} {
		p.kubevet(ofInstalls, "-format="+format).exits(1).prints("--token").prints("--key").omits("hunter2")
	}
	p.kubevet("map").omits("hunter2")
}
