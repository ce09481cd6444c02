package main

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/analyzers"
)

// The rules' findings under go vet need Kubernetes compiled; the e2e tests compare those.
func TestUnderTheGoCommand(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "p.go": warned})
	vet := func(flags ...string) result {
		return p.exec("go", slices.Concat([]string{"vet", "-vettool=" + self}, flags, []string{"."})...)
	}
	vet().exits(1).says("p.go:4:13: ").says("(directive)")
	vet("-enable=all", "-json").exits(0).prints(`"directive": [`)
	vet("-directive=false").exits(0)
	vet("-disable", "directive").exits(0)
	vet("-only=nosuch").exits(1).says(`unknown rule "nosuch"`)
	p.exec("go", "fix", "-fixtool="+self, "-diff", ".").exits(0).printsNothing()
}

func TestVetRunsARuleThatIsOffOnlyWhenAsked(t *testing.T) {
	for args, want := range map[string]string{
		"-json":                  "a b",
		"-a=false":               "b",
		"-off.option=1":          "a b",
		"-a.option off":          "a b",
		"-off":                   "off",
		"--off=true -b":          "b off",
		"-enable off -b=false":   "a off",
		"-enable=all -disable a": "b off",
	} {
		rules := []analyzers.Rule{
			{Analyzer: &analysis.Analyzer{Name: "a"}, Default: true},
			{Analyzer: &analysis.Analyzer{Name: "b"}, Default: true},
			{Analyzer: &analysis.Analyzer{Name: "off"}},
		}
		on, err := vetSelection(strings.Fields(args), rules)
		var names []string
		for _, rule := range on {
			names = append(names, rule.Analyzer.Name)
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", args, got, err, want)
		}
	}
}
