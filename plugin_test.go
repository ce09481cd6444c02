package kubevet

import (
	"encoding/json"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

func load(t *testing.T, settings string) (register.LinterPlugin, error) {
	t.Helper()
	var raw any
	if err := json.Unmarshal([]byte(settings), &raw); err != nil {
		t.Fatal(err)
	}
	newPlugin, err := register.GetPlugin("kubevet")
	if err != nil {
		t.Fatal(err)
	}
	return newPlugin(raw)
}

func TestSettings(t *testing.T) {
	for settings, want := range map[string]string{
		`{"only": ["leasenamespace"], "options": {"leasenamespace": {"defaults": false}}}`: "false",
		`{"only": ["leasenamespace"]}`: "true",
	} {
		p, err := load(t, settings)
		if err != nil {
			t.Fatal(err)
		}
		rules := p.(plugin).rules
		if len(rules) != 1 || rules[0].Flags.Lookup("defaults").Value.String() != want {
			t.Errorf("%s: got %v, want leasenamespace alone with defaults=%s", settings, rules, want)
		}
	}
}

func TestNoSettings(t *testing.T) {
	p, err := load(t, "null")
	if err != nil {
		t.Fatal(err)
	}
	built, err := p.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	if err := analysis.Validate(built); err != nil {
		t.Error(err)
	}
	if slices.ContainsFunc(p.(plugin).rules, func(a *analysis.Analyzer) bool { return a.Name == "sharedowner" }) {
		t.Error("sharedowner is on by default")
	}
}

func TestWrongSettings(t *testing.T) {
	for settings, want := range map[string]string{
		`{"enabled": []}`:                                       `unknown field "enabled"`,
		`{"enable": "all"}`:                                     "settings.enable",
		`{"disable": ["lease"]}`:                                `unknown rule "lease"`,
		`{"options": {"lease": {}}}`:                            `options: unknown rule "lease"`,
		`{"options": {"leasenamespace": {"default": true}}}`:    `options.leasenamespace: unknown option "default"`,
		`{"options": {"leasenamespace": {"defaults": "some"}}}`: `options.leasenamespace.defaults: invalid value "some"`,
	} {
		if _, err := load(t, settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
}

func TestFixOverTwoFilesIsLeftOut(t *testing.T) {
	pass := &analysis.Pass{Fset: token.NewFileSet()}
	a, b := pass.Fset.AddFile("a.go", -1, 1).Pos(0), pass.Fset.AddFile("b.go", -1, 1).Pos(0)
	d := forGolangci(pass, analysis.Diagnostic{
		Pos:     a,
		Related: []analysis.RelatedInformation{{Pos: b}},
		SuggestedFixes: []analysis.SuggestedFix{
			{Message: "two files", TextEdits: []analysis.TextEdit{{Pos: a}, {Pos: b}}},
			{Message: "one file", TextEdits: []analysis.TextEdit{{Pos: a}}},
		},
	})
	if d.Related != nil || len(d.SuggestedFixes) != 1 || d.SuggestedFixes[0].Message != "one file" {
		t.Errorf("got %+v", d)
	}
}
