// Package kubevet is the golangci-lint module plugin. Importing it registers the linter "kubevet".
package kubevet

import (
	"fmt"
	"maps"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/incomplete"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

const linterName = "kubevet"

func init() { register.Plugin(linterName, newPlugin) }

// settings is linters.settings.custom.kubevet.settings in .golangci.yml.
type settings struct {
	Enable  []string                  `json:"enable"`
	Disable []string                  `json:"disable"`
	Only    []string                  `json:"only"`
	Options map[string]map[string]any `json:"options"` // by rule, then by option
}

type plugin struct{ rules []*analysis.Analyzer }

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("%w; the keys are enable, disable, only and options", err)
	}
	all := analyzers.All()
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		rule, err := analyzers.Find(all, name)
		if err != nil {
			return nil, fmt.Errorf("options: %w", err)
		}
		if err := setOptions(rule.Analyzer, s.Options[name]); err != nil {
			return nil, err
		}
	}
	on, err := analyzers.Selection{Enable: s.Enable, Disable: s.Disable, Only: s.Only}.Select(all)
	if err != nil {
		return nil, err
	}
	return plugin{analyzers.Of(on)}, nil
}

func setOptions(rule *analysis.Analyzer, options map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if rule.Flags.Lookup(name) == nil {
			return fmt.Errorf("options.%s: unknown option %q", rule.Name, name)
		}
		value := fmt.Sprint(options[name])
		if err := rule.Flags.Set(name, value); err != nil {
			return fmt.Errorf("options.%s.%s: invalid value %q: %w", rule.Name, name, value, err)
		}
	}
	return nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers returns one analyzer that runs all the rules. golangci-lint puts the name of any
// analyzer but the linter's own before each message, which already ends in the rule's name.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{{
		Name:     linterName,
		Doc:      "find wiring bugs in Kubernetes controllers",
		Requires: []*analysis.Analyzer{facts.Analyzer},
		Run:      p.run,
	}}, nil
}

func (p plugin) run(pass *analysis.Pass) (any, error) {
	for _, rule := range p.rules {
		diagnostics, _, err := report.Run(pass, rule)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rule.Name, err)
		}
		for _, d := range diagnostics {
			pass.Report(forGolangci(pass, d))
		}
	}
	incomplete.Report(pass)
	return nil, nil
}

// forGolangci takes out what golangci-lint mishandles: it makes an issue of each hop of a trace,
// and of a fix it applies only the edits in the finding's file.
func forGolangci(pass *analysis.Pass, d analysis.Diagnostic) analysis.Diagnostic {
	inOtherFile := func(edit analysis.TextEdit) bool { return pass.Fset.File(edit.Pos) != pass.Fset.File(d.Pos) }
	d.Related = nil
	d.SuggestedFixes = slices.DeleteFunc(d.SuggestedFixes, func(fix analysis.SuggestedFix) bool {
		return slices.ContainsFunc(fix.TextEdits, inOtherFile)
	})
	return d
}
