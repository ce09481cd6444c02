package kubevet

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists packages from the bottom up. One may import only those before it.
var layers = strings.Fields(`flow/model flow/domain flow/summary flow/ssabuild code
	flow/ssaquery flow/typetable flow/memory flow/escapes flow/program flow/transcript flow
	flow/pathcond flow/frame flow/records flow/modelrun flow/instantiate flow/interp flow/summarize flow/analyze
	kube/kinds kube/marker kube kube/api kube/models kube/events kube/restconfig report
	cond inventory/graph inventory/link inventory/trace inventory privilege wiring/facts wiring wiring/rulefact object`)

// knownToModels are all that the tables of libraries may import.
var knownToModels = []string{"flow/model", "kube", "kube/api"}

// Imports point one way: hosts, rules, knowledge of Kubernetes, engine.
func TestLayers(t *testing.T) {
	const module = "github.com/kubevet/kubevet/"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	rank := func(path string) int { return slices.Index(layers, strings.TrimPrefix(path, module+"internal/")) }
	isRule := func(path string) bool { return strings.HasPrefix(path, module+"analyzers/") }
	seen := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := paths[0]
		if rank(from) >= 0 {
			seen++
		}
		for _, to := range paths[1:] {
			isOurs, name := strings.HasPrefix(to, module), strings.TrimPrefix(from, module+"internal/")
			switch {
			case isOurs && rank(from) >= 0 && (rank(to) < 0 || rank(to) > rank(from)),
				isOurs && isRule(from) && rank(to) < 0,
				isOurs && (name == "kube" || name == "kube/models") && !slices.Contains(knownToModels, strings.TrimPrefix(to, module+"internal/")),
				to == "golang.org/x/tools/go/ssa" && slices.Contains(layers[:3], name),
				to == module+"internal/install" && from != module+"cmd/kubevet" && !strings.HasPrefix(name, "overview"):
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
	if seen != len(layers) {
		t.Errorf("found %d of the %d layers", seen, len(layers))
	}
}
