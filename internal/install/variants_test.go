package install

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestVariants(t *testing.T) {
	dir := tempTree(t, files{
		"it/Chart.yaml": chartYAML + "dependencies: [{name: extra, condition: extra.enabled}]",
		"it/values.yaml": "{rbac: {create: true}, backup: {enabled: false}, watchNamespace: '', banner: true, extra: {enabled: false}, legacy: false, " +
			"selector: '', teams: [], prefix: ''}",
		"it/templates/pod.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  template:
    spec:
      containers:
        - name: a
          image: shop
          args: [{{ include "arguments" . }}]
          env: [{name: WATCH, value: {{ quote .Values.watchNamespace }} }]
{{ if .Values.legacy }}{{ fail "legacy is gone" }}{{ end }}`,
		"it/templates/_arguments.tpl": `{{ define "arguments" }}{{ with .Values.backup }}--backup={{ .enabled }}{{ end }}{{ end }}`,
		"it/templates/roles.yaml": "{{ if .Values.rbac.create }}" + grantOf("pods", "default", "") + "{{ end }}\n" +
			"{{ if .Values.undeclared }}" + grantOf("secrets", "default", "") + "{{ end }}\n" +
			"{{ if or .Values.selector .Values.teams }}" + grantOf("services", "default", "") + "{{ end }}\n# {{ .Values.prefix }}",
		"it/templates/NOTES.txt":           "{{ .Values.banner }}",
		"it/charts/extra/Chart.yaml":       strings.Replace(chartYAML, "name: a", "name: extra", 1),
		"it/charts/extra/templates/a.yaml": grantOf("services", "default", ""),
	})
	installs := foundAndRendered(t, dir)
	c := newChecker(codeOf(dir, "."), installs)
	unchanged := c.runsIn(installs[0])[0]
	var got []string
	for _, v := range c.variantsOf(installs[0]) {
		r := v.counterpart(unchanged)
		got = append(got, fmt.Sprintf("%s: %s WATCH=%s %s", v, r.process.Line, r.process.Getenv("WATCH"), readable(r.rights)))
	}
	want := []string{
		"extra.enabled=true: [--backup=false] WATCH= [pods services]",
		"rbac.create=false: [--backup=false] WATCH= []",
		"selector=example: [--backup=false] WATCH= [pods services]",
		"teams={example}: [--backup=false] WATCH= [pods services]",
		"undeclared=true: [--backup=false] WATCH= [pods secrets]",
		"backup.enabled=true: [--backup=true] WATCH= [pods]",
		"watchNamespace=default: [--backup=false] WATCH=default [pods]",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if c.variantsOf(installs[0]); len(c.Notes) != 1 || !strings.Contains(c.Notes[0].Text, "does not render with legacy=true") {
		t.Errorf("the notes are %v", c.Notes)
	}
}

func TestVariantsAreBounded(t *testing.T) {
	var tests strings.Builder
	for i := range MaxVariants + 2 {
		fmt.Fprintf(&tests, "{{ if .Values.a%d }}{{ end }}", i)
	}
	dir := tempTree(t, chartWith("{{ if .Values.z }}"+grantOf("pods", "default", "")+"{{ end }}", files{"it/templates/a.yaml": workload + tests.String()}))
	variants, leftOut := rendered(t, dir, Install{Path: "it"}).Variants()
	if len(variants) != MaxVariants || leftOut != 3 || variants[0].Key != "z" {
		t.Errorf("got %v and %d more", variants, leftOut)
	}
}

func TestMistypedValue(t *testing.T) {
	dir := tempTree(t, chartWith("", files{"it/values.yaml": "metrics: {enabled: false}"}))
	for key, isMistake := range map[string]bool{"metrics.enabled": false, "metrics.novelty": false, "metrics.enabeld": true, "metric.enabled": true} {
		err := rendered(t, dir, Install{Path: "it", Set: map[string]any{key: true}}).Err
		if got := err != nil && strings.Contains(err.Cause, "has no value "+key); got != isMistake {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func TestTheLastValueWins(t *testing.T) {
	template := strings.Replace(workload, "image: a", `image: "{{ .Values.on }} {{ .Values.list }} {{ .Values.inner.a }}"`, 1)
	dir := tempTree(t, chartWith("", files{"it/templates/a.yaml": template, "it/values.yaml": "inner: {a: 0}", "prod.yaml": "{list: [p, q], inner: {a: 1}}"}))
	for want, set := range map[string]map[string]any{
		"false [r] 2":   {"on": true, "list": []any{"r"}, "inner.a": 2},
		"false [p r] 2": {"on": true, "list[1]": "r", "inner": map[string]any{"a": 2}},
	} {
		variants, _ := rendered(t, dir, Install{Path: "it", Values: []string{dir + "/prod.yaml"}, Set: set}).Variants()
		if len(variants) != 1 {
			t.Fatalf("got %v", variants)
		}
		if changed, err := variants[0].Render(); err != nil || launchesIn(changed)[0].container.Image != want {
			t.Errorf("got %+v, %v; want %s", changed, err, want)
		}
	}
}
