package analyzers

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func names(rules []Rule) []string {
	var list []string
	for _, rule := range rules {
		list = append(list, rule.Analyzer.Name)
	}
	return list
}

func TestAllListsEveryPackage(t *testing.T) {
	if err := analysis.Validate(Of(All())); err != nil {
		t.Error(err)
	}
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	var packages []string
	for _, entry := range entries {
		if entry.IsDir() {
			packages = append(packages, entry.Name())
		}
	}
	if listed := slices.Sorted(slices.Values(names(All()))); !slices.Equal(listed, packages) {
		t.Errorf("All lists %v, and the packages are %v", listed, packages)
	}
}

func TestSelect(t *testing.T) {
	rules := []Rule{
		{Analyzer: &analysis.Analyzer{Name: "a"}, Default: true},
		{Analyzer: &analysis.Analyzer{Name: "b"}},
		{Analyzer: &analysis.Analyzer{Name: "c"}, Default: true},
	}
	list := strings.Fields
	for _, c := range []struct {
		selection Selection
		want      string // the names, or the error
	}{
		{Selection{}, "a c"},
		{Selection{Enable: list("b")}, "a b c"},
		{Selection{Enable: list("all"), Disable: list("a")}, "b c"},
		{Selection{Only: list("c b c")}, "b c"},
		{Selection{Only: list("a b"), Disable: list("a")}, "b"},
		{Selection{Disable: list("d")}, `unknown rule "d"; the rules are a, b, c`},
		{Selection{Only: list("a"), Enable: list("b")}, "only and enable cannot be combined"},
		{Selection{Disable: list("a c")}, "every rule is off"},
	} {
		on, err := c.selection.Select(rules)
		got := strings.Join(names(on), " ")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v: got %q, want %q", c.selection, got, c.want)
		}
	}
}

// TestExportedNames holds the names and types of the first release, which programs may use.
func TestExportedNames(t *testing.T) {
	rule := Rule{&analysis.Analyzer{}, true, "error"}
	for name, pair := range map[string][2]any{
		"All":        {All, func() []Rule { return nil }},
		"Of":         {Of, func([]Rule) []*analysis.Analyzer { return nil }},
		"Find":       {Find, func([]Rule, string) (Rule, error) { return rule, nil }},
		"Incomplete": {Incomplete, func([]Rule) *analysis.Analyzer { return nil }},
		"Select":     {Selection{Enable: nil, Disable: nil, Only: nil}.Select, func([]Rule) ([]Rule, error) { return nil, nil }},
	} {
		if got, want := reflect.TypeOf(pair[0]), reflect.TypeOf(pair[1]); got != want {
			t.Errorf("%s is a %v, and was a %v", name, got, want)
		}
	}
}
