package roleedit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/privilege"
)

// rights reads "get:pods list:apps:deployments".
func rights(text string) (list []privilege.Right) {
	for _, word := range strings.Fields(text) {
		parts := strings.Split(word, ":")
		list = append(list, privilege.RightTo(parts[0], strings.Join(parts[1:len(parts)-1], ""), parts[len(parts)-1]))
	}
	return list
}

// asSaved yields the ways in which an editor may save a text.
var asSaved = map[string]func(string) string{
	"as it is":         func(text string) string { return text },
	"with CRLF":        func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"with a mark":      func(text string) string { return byteOrderMark + text },
	"with no line end": func(text string) string { return strings.TrimSuffix(text, "\n") },
}

func TestLiteralsKeepTheirLayout(t *testing.T) {
	for name, c := range map[string]struct{ before, rights, after string }{
		"lines": {
			"rules:\n# why\n- apiGroups:\n  - \"\"\n  resources:\n  - pods # all\n  verbs:\n  - get\n  # a note\n  - 'list'\n  - delete\n", "list:pods",
			"rules:\n# why\n- apiGroups:\n  - \"\"\n  resources:\n  - pods # all\n  verbs:\n  # a note\n  - 'list'\n",
		},
		"brackets": {
			"rules:\n  - {verbs: [get,list,watch], apiGroups: [''], resources: [pods]} # x\n", "get:pods watch:pods",
			"rules:\n  - {verbs: [get,watch], apiGroups: [''], resources: [pods]} # x\n",
		},
		"split": {
			"rules:\n- apiGroups: [\"\"]\n  # both\n  resources: [pods, secrets]\n  verbs: [get, list]\n", "get:pods list:pods get:secrets",
			"rules:\n- apiGroups: [\"\"]\n  # both\n  resources: [pods]\n  verbs: [get, list]\n- apiGroups: [\"\"]\n  resources: [secrets]\n  verbs: [get]\n",
		},
		"wildcard": {
			"rules:\n- apiGroups: [\"*\"]\n  resources:\n    - '*'\n  verbs: [\"*\"]\n", "get:pods get:nodes",
			"rules:\n- apiGroups: [\"\"]\n  resources:\n    - pods\n    - nodes\n  verbs: [\"get\"]\n",
		},
		"removed": {
			"rules:\n{{- if .Values.x }}\n- apiGroups: ['']\n  # old\n  resources: [pods]\n  verbs: [get]\n{{- end }}\n", "",
			"rules:\n{{- if .Values.x }}\n  # old\n{{- end }}\n",
		},
		"templated name": {
			"rules:\n- resourceNames:\n  - {{ include \"x\" . }}-lock\n  apiGroups: [a]\n  resources: [leases]\n  verbs: [get, list]\n", "get:a:leases",
			"rules:\n- resourceNames:\n  - {{ include \"x\" . }}-lock\n  apiGroups: [a]\n  resources: [leases]\n  verbs: [get]\n",
		},
	} {
		for manner, save := range asSaved {
			text := save(c.before)
			literals := Literals(text)
			if len(literals) != 1 {
				t.Errorf("%s %s: found %d rules", name, manner, len(literals))
			} else if got := Apply(text, []Edit{literals[0].Granting(rights(c.rights))}); got != save(c.after) {
				t.Errorf("%s %s: got\n%q, want\n%q", name, manner, got, save(c.after))
			}
		}
	}
}

func TestWhatIsNotWrittenOutIsNoLiteral(t *testing.T) {
	const start = "- apiGroups: ['']\n  resources: [pods]\n"
	for _, text := range []string{
		start + "  verbs: {{ toJson .Values.verbs }}\n",
		start + "  verbs: [get, \"{{ .Values.verb }}\"]\n",
		start + "  verbs:\n  - get\n  {{- if .Values.x }}\n  - list\n  {{- end }}\n",
		start + "  resourceNames: [{{ range .Values.x }}a]\n  verbs: [get]\n",
		start + "  verbs: [get]\n  {{- with .Values.names }}\n  {{- include \"names\" . | nindent 2 }}\n  {{- end }}\n",
		start + "  verbs:\n  - get\n{{ toYaml .Values.verbs | indent 2 }}\n",
		start + "  verbs: &read [get]\n",
		start + "  verbs: *read\n",
		start + "  verbs: [get, # why\n    list]\n",
		start + "  verbs: [get]\n  verbs: [list]\n",
		start + "  verbs: [\"g\\x65t\"]\n",
		start + "  operations: [CREATE]\n",
		"- nonResourceURLs: [/metrics]\n  verbs: [get]\n",
	} {
		if literals := Literals(text); literals != nil {
			t.Errorf("found a rule in\n%s", text)
		}
	}
}

func TestEditedRulesGrantJustWhatIsWanted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{
		"- apiGroups: ['', apps]\n  resources: [a, b, c/status]\n  verbs: [get, list, '*']\n",
		"  - verbs:\n      - get\n      - list\n      - '*'\n    apiGroups:\n    - \"\"\n    - apps\n    resources: [\n      a,\n      b]\n",
	} {
		literal := Literals(text)[0]
		for range 200 {
			wanted := slices.DeleteFunc(append(literal.Rights(), rights("watch:batch:d")...), func(privilege.Right) bool { return random.IntN(3) == 0 })
			var got []privilege.Right
			for _, rule := range Literals(literal.Granting(wanted).Text) {
				got = append(got, rule.Rights()...)
			}
			if !slices.Equal(privilege.Sorted(got), privilege.Sorted(wanted)) {
				t.Fatalf("wanted %v, and wrote\n%s", wanted, literal.Granting(wanted).Text)
			}
		}
	}
}

func TestMarkersKeepTheirSpelling(t *testing.T) {
	const head, tail = "package p\n\n", "\nvar x int\n"
	for _, c := range []struct{ before, rights, after string }{
		{"//+kubebuilder:rbac:verbs=get;list,groups=core,resources=pods\n" + tail, "list:pods", "//+kubebuilder:rbac:verbs=list,groups=core,resources=pods\n" + tail},
		{
			"// +kubebuilder:rbac:groups=\"\",namespace=a,resources={pods,secrets},verbs=*\n", "get:pods list:secrets",
			"// +kubebuilder:rbac:groups=\"\",namespace=a,resources=pods,verbs=get\n// +kubebuilder:rbac:groups=\"\",namespace=a,resources=secrets,verbs=list\n",
		},
		{"// +kubebuilder:rbac:groups=a,resources=b,verbs=\"x,y\";get\n", "get:a:b", "// +kubebuilder:rbac:groups=a,resources=b,verbs=get\n"},
		{"// +kubebuilder:rbac:groups=a,resources=b,verbs=get\n" + tail, "", tail[1:]},
		{"/* why */ // +kubebuilder:rbac:groups=a,resources=b,verbs=get\n" + tail, "", "/* why */\n" + tail},
	} {
		for manner, save := range asSaved {
			got, err := EditMarkers(save(head+c.before), []*MarkerEdit{{Line: 3, Rights: rights(c.rights)}})
			if want := save(head + c.after); err != nil || got != want {
				t.Errorf("%s: got\n%q, %v; want\n%q", manner, got, err, want)
			}
		}
	}
	if _, err := EditMarkers(head, []*MarkerEdit{{Line: 1}}); err == nil {
		t.Error("a line with no marker was edited")
	}
}

func TestRegenerateFollowsTheLayoutInTheFile(t *testing.T) {
	of := func(resource string, verbs ...string) marker.Rule {
		return marker.Rule{Groups: []string{""}, Resources: []string{resource}, Verbs: verbs}
	}
	rule := func(resources, verbs string) string {
		item := strings.NewReplacer(" ", "\n  - ").Replace
		return "- apiGroups:\n  - \"\"\n  resources:" + item(" "+resources) + "\n  verbs:" + item(" "+verbs) + "\n"
	}
	const head = "kind: ClusterRole\nrules:\n"
	before := []marker.Rule{of("services", "list", "get"), of("pods", "get", "list"), of("nodes", "get", "list")}
	after := []marker.Rule{of("services", "list"), of("pods", "get"), of("nodes", "list")}
	joined := rule("nodes pods services", "get list")
	for old, want := range map[string]string{
		joined: rule("nodes services", "list") + rule("pods", "get"),
		rule("nodes", "get list") + rule("pods", "get list") + rule("services", "get list"): rule("nodes", "list") + rule("pods", "get") + rule("services", "list"),
		joined + rule("secrets", "get"): joined + rule("secrets", "get"), // somebody has added to it
	} {
		if got, _ := Regenerate(head+old+"---\n", before, after); got != head+want+"---\n" {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
