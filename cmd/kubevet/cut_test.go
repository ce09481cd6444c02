package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	cutRules      = "  resources: [configmaps]\n  verbs: [list, watch]\n"
	generatedRole = "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: lister\nrules:\n- apiGroups:\n  - \"\"\n" +
		"  resources:\n  - configmaps\n  - secrets\n  verbs:\n  - get\n  - list\n  - watch\n"
)

func (p project) holds(name, text string) {
	p.Helper()
	if got := p.read(name); !strings.Contains(got, text) {
		p.Errorf("%s lacks %q:\n%s", name, text, got)
	}
}

// withKustomization adds one that has a role as controller-gen writes it.
func (p project) withKustomization(more string) project {
	p.write("config/role.yaml", generatedRole)
	p.write("config/rest.yaml", listerPod+"---\n"+listerBinding)
	p.write("config/kustomization.yaml", "resources: [role.yaml, rest.yaml]\n"+more)
	return p
}

func TestCompare(t *testing.T) {
	p := listerProject(t)
	p.replace(roleFile, "[get, list, watch]", "[get, list]")
	table := p.kubevet("rbac", "-compare").exits(0).prints("chart, service account default/lister, which runs ")
	table.stdout = strings.Join(strings.Fields(table.stdout), " ")
	table.prints("missing configmaps watch List through the cache at " + listerFile + ":14").prints("needed configmaps list List").
		prints("spare configmaps get ClusterRole lister spare secrets get, list ClusterRole lister; DANGEROUS")
	p.kubevet("rbac", "-compare", "-format=json").exits(0).prints(`"status": "missing"`).prints(`"serviceAccount": "default/lister"`)
	p.kubevet("rbac", "-compare", "-format=yaml").exits(2).says("text and json")
	p.kubevet("rbac", "-compare", "-write").exits(2).says("cannot be combined")
}

func TestWriteCutsMarkersAndInstalls(t *testing.T) {
	p := listerProject(t).withKustomization("")
	p.replace(listerFile, "// MARKERS", listerMarker)
	p.write("plain/all.yaml", strings.ReplaceAll("\ufeff"+listerPod+"---\n"+listerBinding+"---\n"+listerRole, "\n", "\r\n"))
	// The chart has its rules in a named template, one under a value, and one that a role for people shares.
	head, rules, _ := strings.Cut(listerRole, "rules:\n")
	const shared = "- {apiGroups: [apps], resources: [deployments], verbs: [get]}\n"
	p.write("chart/templates/_rules.tpl", "{{ define \"rules\" }}\n"+rules+"{{ end }}\n{{ define \"shared\" }}\n"+shared+"{{ end }}\n")
	p.write(roleFile, head+"rules:\n{{ include \"rules\" . }}\n{{ include \"shared\" . }}\n"+
		"{{- if .Values.a }}\n# for the old backup\n- {apiGroups: [batch], resources: [jobs], verbs: [create]}\n{{- end }}\n"+
		"{{- if and .Values.a .Values.b }}\n"+shared+"{{- end }}\n")
	p.write("chart/templates/viewer.yaml", strings.Replace(head, "lister", "viewer", 1)+"rules:\n{{ include \"shared\" . }}\n")

	p.kubevet("rbac", "-diff").exits(1).prints("+++ b/" + listerFile).prints("+++ b/plain/all.yaml")
	p.holds(listerFile, listerMarker)
	p.kubevet("rbac", "-write").exits(0).printsNothing().says("in 5 files").says("keeps get on apps deployments: that is spare, but").
		says(roleFile + " has rules that no single value brings out")
	p.holds(listerFile, `// +kubebuilder:rbac:groups="",resources=configmaps,verbs=list;watch`+"\n")
	p.holds("config/role.yaml", "  resources:\n  - configmaps\n  verbs:\n  - list\n  - watch\n")
	p.holds("plain/all.yaml", strings.ReplaceAll(cutRules, "\n", "\r\n"))
	p.holds("chart/templates/_rules.tpl", cutRules)
	p.holds("chart/templates/_rules.tpl", shared)
	p.holds(roleFile, "{{- if .Values.a }}\n# for the old backup\n{{- end }}\n")
	p.kubevet("rbac", "-diff").exits(0).printsNothing().says("nothing to cut")
	p.kubevet().exits(0)
}

func TestWriteRefuses(t *testing.T) {
	p := listerProject(t)
	p.kubevet("rbac", "-write", "./cmd/lister").exits(2).says("a binary that is left out")

	p.write("other/other.go", broken)
	p.kubevet("rbac", "-write").exits(2).says("was not analysed")
	p.write("other/other.go", clean)

	p.withKustomization("components: [https://example.com/more]\n")
	p.kubevet("rbac", "-write").exits(2).says("config was not rendered")

	// Without the first rule, this patch would take away the one that is needed.
	p.withKustomization("patches:\n- {target: {kind: ClusterRole}, patch: '[{\"op\": \"remove\", \"path\": \"/rules/1\"}]'}\n")
	const spare = "- {apiGroups: [apps], resources: [deployments], verbs: [get]}\n"
	p.replace("config/role.yaml", "rules:\n", "rules:\n"+spare+spare)
	p.kubevet("rbac", "-write").exits(2).says("the edit was not made")

	p.withKustomization("")
	p.check(os.Chmod(filepath.Join(p.dir, "config/role.yaml"), 0o444))
	p.kubevet("rbac", "-write").exits(2).says("read-only")
	p.holds(roleFile, listerRole)
	p.check(os.RemoveAll(filepath.Join(p.dir, "config")))

	p.replace(listerFile, "\t_ = mgr.Start", "\tobject := &unstructured.Unstructured{}\n\tobject.SetKind(os.Args[1])\n"+
		"\t_ = mgr.GetClient().List(context.Background(), object)\n\t_ = mgr.Start")
	p.replace(listerFile, "unstructured.Unstructured{}", "unstructured.UnstructuredList{}")
	p.replace(listerFile, `"context"`, "\"context\"\n\t\"os\"\n\t\"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured\"")
	p.kubevet("rbac", "-write").exits(0).says("keeps list, watch on secrets: List is unresolved")
	p.holds(roleFile, "  resources: [configmaps, secrets]\n  verbs: [list, watch]\n")
}
