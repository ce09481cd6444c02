package manifest

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const role = `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: a
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get]
`

func TestYAMLAsPeopleSaveIt(t *testing.T) {
	const asJSON = "{\n\t\"apiVersion\": \"rbac.authorization.k8s.io/v1\", \"kind\": \"Role\",\n\t\"metadata\": {\"name\": \"a\"},\n" +
		"\t\"rules\": [{\"apiGroups\": [\"\"], \"resources\": [\"pods\"], \"verbs\": [\"get\"]}]\n}"
	want := []Rule{{Groups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}}}
	for name, text := range map[string]string{
		"plain":        role,
		"documents":    "---\n# nothing\n---\n\n---\n" + role + "...\n---\nnull\n---\nkind: {}\n---\n- a\n",
		"CRLF and BOM": "\ufeff" + strings.ReplaceAll(role, "\n", "\r\n"),
		"JSON":         asJSON,
		"list":         `{"kind": "List", "items": [` + asJSON + `]}`,
		"repeated key": strings.Replace(role, "  name: a\n", "  name: b\n  name: a\n", 1),
		"merge key":    "x: &base {apiGroups: [''], resources: [pods], verbs: [list]}\n" + role[:strings.Index(role, "  - ")] + "  - {<<: *base, verbs: [get]}\n",
		"other group":  role + "---\napiVersion: iam.example.com/v1\nkind: Role\nrules: text\n",
	} {
		objects, err := Decode([]byte(text))
		if err != nil || len(objects) != 1 || objects[0].Metadata.Name != "a" || !reflect.DeepEqual(objects[0].Rules, want) {
			t.Errorf("%s: got %+v, %v", name, objects, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	laughs := "x0: &x0 [a, a, a, a, a, a, a, a, a, a]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("x%d: &x%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*x%d, ", i-1), 10))
	}
	for text, cause := range map[string]string{
		laughs + role:                      "aliases expanded",
		"&a {kind: List, items: [*a, *a]}": "aliases expanded",
		role + "x: &a [*a]\n":              "aliases expanded",
		role + "subjects: text\n":          "line 9",
		"a: [\n":                           "line 1",
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.30q: got %v, want %q", text, err, cause)
		}
	}
	if _, err := Read(bytes.NewReader(make([]byte, MaxSize+1))); err == nil {
		t.Error("input past the limit was read")
	}
}

func TestProcess(t *testing.T) {
	objects, err := Decode([]byte(`{apiVersion: batch/v1, kind: CronJob, spec: {jobTemplate: {spec: {template: {spec: {containers: [{
		command: [run], args: [$(B), $$(A), $(SECRET), 8080],
		env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}, {name: B, value: x-$(A)}, {name: SECRET, valueFrom: {secretKeyRef: {}}}]}]}}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := objects[0].Pod().Containers[0].Process("ns").Line, []string{"run", "x-ns", "$(A)", "$(SECRET)", "8080"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVariablesFromConfigMaps(t *testing.T) {
	objects, err := Decode([]byte(`{apiVersion: v1, kind: ConfigMap, metadata: {name: own, namespace: ns}, data: {MODE: fast, PORT: 80, S_A: replaced}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: far, namespace: other}, data: {a: b}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: damaged, namespace: ns}, data: [a]}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: ns}, spec: {template: {spec: {initContainers: [{
  args: [$(MODE)],
  envFrom: [{configMapRef: {name: own}}, {prefix: S_, secretRef: {name: own}}],
  env: [
    {name: EMPTY}, {name: KEY, valueFrom: {configMapKeyRef: {name: own, key: PORT}}},
    {name: OPTIONAL, valueFrom: {configMapKeyRef: {name: own, key: absent, optional: true}}},
    {name: FAR, valueFrom: {configMapKeyRef: {name: far, key: a}}}, {name: DAMAGED, valueFrom: {configMapKeyRef: {name: damaged, key: a}}}]}]}}}}`))
	if objects = AttachConfigMaps(objects); err != nil || len(objects) != 1 {
		t.Fatalf("got %v, %v", objects, err)
	}
	process := objects[0].Pod().InitContainers[0].Process("ns")
	if !slices.Equal(process.Line, []string{"fast"}) {
		t.Errorf("the line is %q", process.Line)
	}
	for name, want := range map[string]string{
		"MODE": "fast", "KEY": "80", "EMPTY": "", "OPTIONAL": "unset", "OTHER": "unset", "FAR": "unknown", "DAMAGED": "unknown", "S_A": "unknown", "S_B": "unknown",
	} {
		got, mayBeSet := process.LookupEnv(name)
		if !mayBeSet {
			got = "unset"
		} else if !IsKnown(got) {
			got = "unknown"
		}
		if got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestTheLimitOnValuesHoldsForEveryKind(t *testing.T) {
	for _, list := range []string{"[" + strings.Repeat("a,", maxNodes) + "]", "\n" + strings.Repeat("- a\n", maxNodes)} {
		_, err := Decode([]byte(role + "---\napiVersion: v1\nkind: Widget\nspec: " + list))
		if err == nil || !strings.Contains(err.Error(), "line 9: this document has more than") {
			t.Errorf("got %v", err)
		}
	}
}

// The proofs compare the authorizer with a server. A server cannot be asked about what is not known.
func TestUnknownNamesAndNamespacesPass(t *testing.T) {
	grant := Grant{Namespace: "a", Rules: []Rule{{Groups: []string{""}, Resources: []string{"pods"}, Names: []string{"b"}, Verbs: []string{"get"}}}}
	for access, want := range map[Access]bool{
		{"get", "", "pods", Any, Any}:     true,
		{Any, "", "pods", "a", "b"}:       true,
		{"get", "", "pods", "", Any}:      false,
		{"get", "", "pods", Any, ""}:      false,
		{"get", "", "pods/log", Any, Any}: false,
	} {
		if grant.Allows(access) != want {
			t.Errorf("%q: want %t", access, want)
		}
	}
}
