package kubevet

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	layersPage = "docs/architecture.md"
	module     = "github.com/kubevet/kubevet"
	anyRule    = "analyzers/<rule>"
)

// layers returns the packages that the page lists, from the top down. One may import only those after it.
func layers(t *testing.T) (names []string) {
	page, err := os.ReadFile(layersPage)
	if err != nil {
		t.Fatal(err)
	}
	quoted, inTable := regexp.MustCompile("`([^`]+)`"), false
	for line := range strings.Lines(string(page)) {
		inTable = strings.HasPrefix(line, "| Packages |") || inTable && strings.HasPrefix(line, "|")
		if !inTable {
			continue
		}
		for _, match := range quoted.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// layerOf returns the name that the page has for a package of this module, or "" for any other.
func layerOf(path string) string {
	switch name, isOurs := strings.CutPrefix(path, module+"/"); {
	case path == module:
		return "."
	case !isOurs:
		return ""
	case strings.HasPrefix(name, "analyzers/"):
		return anyRule
	default:
		return strings.TrimPrefix(name, "internal/")
	}
}

// importsOfAll returns the imports of each package of this module.
func importsOfAll(t *testing.T) map[string][]string {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		imports[paths[0]] = paths[1:]
	}
	return imports
}

func TestLayers(t *testing.T) {
	order, exists := layers(t), map[string]bool{}
	for from, imports := range importsOfAll(t) {
		exists[layerOf(from)] = true
		rank := slices.Index(order, layerOf(from))
		if rank < 0 {
			t.Errorf("%s does not list %s", layersPage, layerOf(from))
		}
		for _, to := range imports {
			if slices.Contains(order[:rank+1], layerOf(to)) {
				t.Errorf("%s imports %s, which %s does not put below it", from, to, layersPage)
			}
		}
	}
	for i, name := range order {
		if !exists[name] || slices.Index(order, name) < i {
			t.Errorf("%s lists %s twice, or there is no such package", layersPage, name)
		}
	}
}

// Some packages may not import all that lies below them.
func TestBorders(t *testing.T) {
	var (
		engineAPI     = []string{"flow", "flow/summary", "flow/domain", "flow/model", "flow/ssabuild"}
		knownToTables = []string{"kube", "kube/api", "flow/model"}
		withoutSSA    = []string{"flow/summary", "flow/domain", "flow/model", "flow/memory", "flow/escapes"}
	)
	isEngine := func(name string) bool { return name == "flow" || strings.HasPrefix(name, "flow/") }
	for path, imports := range importsOfAll(t) {
		from := layerOf(path)
		for _, imported := range imports {
			to := layerOf(imported)
			isInside := isEngine(to) && !slices.Contains(engineAPI, to)
			startsEngine := from == "wiring/facts" && to == "flow/analyze"
			isTables := from == "kube" || from == "kube/models"
			switch {
			case isInside && !isEngine(from) && !startsEngine:
				t.Errorf("%s imports %s, a part of the interpreter", path, to)
			case isTables && to != "" && !slices.Contains(knownToTables, to):
				t.Errorf("%s imports %s, and tables are written in the language of flow/model alone", path, to)
			case imported == "golang.org/x/tools/go/ssa" && slices.Contains(withoutSSA, from):
				t.Errorf("%s imports go/ssa", path)
			}
		}
	}
}
