package directive

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

//go:embed doc.go
var doc string

const (
	name  = "directive"
	usage = `write "` + report.Prefix + ` rule[,rule] reason"`
)

// New returns the analyzer of directives that name the given rules.
//
// To learn what a directive silenced it runs the named rule again, unheard. Requiring the rules
// would run those that are off, and gopls takes a diagnostic from one of them for its own bug.
func New(rules ...*analysis.Analyzer) *analysis.Analyzer {
	byName := map[string]*analysis.Analyzer{}
	for _, rule := range rules {
		byName[rule.Name] = rule
	}
	return &analysis.Analyzer{
		Name:     name,
		Doc:      report.Doc(doc),
		URL:      report.URL(name),
		Requires: []*analysis.Analyzer{facts.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			c := checker{pass: pass, rules: byName, silenced: map[string]report.Silenced{}}
			report.Emit(pass, c.findings(), nil)
			return nil, nil
		},
	}
}

type checker struct {
	pass     *analysis.Pass
	rules    map[string]*analysis.Analyzer
	silenced map[string]report.Silenced // by the rules that have run
}

func (c checker) findings() []report.Finding {
	var findings []report.Finding
	add := func(comment *ast.Comment, message string) {
		findings = append(findings, report.Finding{Pos: comment.Pos(), Message: message, Severity: report.Warning})
	}
	for _, file := range c.pass.Files {
		for _, d := range report.Directives(c.pass.Fset, file) {
			if message := c.problem(d); message != "" {
				add(d.Comment, message)
			}
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if c.isSpaced(comment.Text) {
					add(comment, `the space after "//" makes this a plain comment; `+usage)
				}
			}
		}
	}
	return findings
}

// problem returns the first thing that is wrong with a directive, or "".
func (c checker) problem(d report.Directive) string {
	if d.Err != nil {
		return fmt.Sprintf("%v; %s", d.Err, usage)
	}
	for _, rule := range d.Rules {
		if c.rules[rule] == nil {
			return fmt.Sprintf(`the directive names %q, which is no rule that can be silenced; "kubevet rules" lists them`, rule)
		}
	}
	if d.First == 0 {
		return "the directive covers no code; put it at the end of a line, or right above a statement or declaration"
	}
	idle := slices.DeleteFunc(slices.Clone(d.Rules), func(rule string) bool { return c.maySilence(d.Ignore, rule) })
	switch len(idle) {
	case 0:
		return ""
	case len(d.Rules):
		return "the directive silences no finding; remove it"
	}
	return fmt.Sprintf("the directive silences no finding of %s; shorten its list", strings.Join(idle, " or "))
}

// maySilence is false only where it is known that the directive silences no finding of the rule.
func (c checker) maySilence(ig report.Ignore, rule string) bool {
	if !seesAllFindings(c.pass) || report.ReadsInstalls(c.rules[rule]) {
		return true
	}
	silenced, ran := c.silenced[rule]
	if !ran {
		var err error
		if _, silenced, err = report.Run(c.pass, c.rules[rule]); err != nil {
			return true // the rule's own run reports that
		}
		c.silenced[rule] = silenced
	}
	return silenced.Has(ig) || len(c.pass.ResultOf[facts.Analyzer].(*facts.Result).Failed()) > 0
}

// seesAllFindings says whether every finding that can begin in the package came up in this pass.
func seesAllFindings(pass *analysis.Pass) bool {
	leftOut := slices.ContainsFunc(pass.IgnoredFiles, func(file string) bool {
		return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
	})
	return pass.Pkg.Name() == "main" && !leftOut
}

// isSpaced recognises "// kubevet:ignore rule". It wants a known rule, so that prose about
// directives passes.
func (c checker) isSpaced(comment string) bool {
	if !strings.Contains(comment, "kubevet:") {
		return false
	}
	words := strings.Fields(strings.TrimPrefix(comment, "// "))
	if len(words) < 2 || "//"+words[0] != report.Prefix {
		return false
	}
	first, _, _ := strings.Cut(words[1], ",")
	return c.rules[first] != nil
}
