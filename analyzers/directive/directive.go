package directive

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

const (
	name  = "directive"
	usage = `write "` + report.Prefix + ` rule[,rule] reason"`
)

// New returns the analyzer of directives that name the given rules. It requires the rules, to learn
// what each directive silenced; one that is taken out of Requires stays known, and is not judged.
func New(rules ...*analysis.Analyzer) *analysis.Analyzer {
	var known []string
	for _, rule := range rules {
		known = append(known, rule.Name)
	}
	return &analysis.Analyzer{
		Name:     name,
		Doc:      report.Doc(doc),
		URL:      report.URL(name),
		Requires: append([]*analysis.Analyzer{wiring.Analyzer}, rules...),
		Run: func(pass *analysis.Pass) (any, error) {
			check(pass, known)
			return nil, nil
		},
	}
}

func check(pass *analysis.Pass, known []string) {
	var findings []report.Finding
	add := func(comment *ast.Comment, message string) {
		findings = append(findings, report.Finding{Pos: comment.Pos(), Message: message, Severity: report.Warning})
	}
	for _, file := range pass.Files {
		for _, d := range report.Directives(pass.Fset, file) {
			if message := problem(pass, d, known); message != "" {
				add(d.Comment, message)
			}
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if isSpaced(comment.Text, known) {
					add(comment, `the space after "//" makes this a plain comment; `+usage)
				}
			}
		}
	}
	report.Emit(pass, findings, nil)
}

// problem returns the first thing that is wrong with a directive, or "".
func problem(pass *analysis.Pass, d report.Directive, known []string) string {
	if d.Err != nil {
		return fmt.Sprintf("%v; %s", d.Err, usage)
	}
	for _, rule := range d.Rules {
		if !slices.Contains(known, rule) {
			return fmt.Sprintf(`the directive names %q, which is no rule that can be silenced; "kubevet rules" lists them`, rule)
		}
	}
	if d.First == 0 {
		return "the directive covers no code; put it at the end of a line, or right above a statement or declaration"
	}
	if idle := idleRules(pass, d.Ignore); len(idle) > 0 {
		remedy := "remove it"
		if len(idle) < len(d.Rules) {
			remedy = "take that out of its list"
		}
		return fmt.Sprintf("the directive silences no finding of %s; %s", strings.Join(idle, " or "), remedy)
	}
	return ""
}

// idleRules returns the rules of a directive for which it is known to silence nothing.
func idleRules(pass *analysis.Pass, ig report.Ignore) []string {
	if !seesAllFindings(pass) {
		return nil
	}
	var idle []string
	for _, rule := range pass.Analyzer.Requires {
		silenced, isRule := pass.ResultOf[rule].(report.Silenced)
		if isRule && slices.Contains(ig.Rules, rule.Name) && !silenced.Has(ig) {
			idle = append(idle, rule.Name)
		}
	}
	return idle
}

// seesAllFindings says whether every finding that can begin in the package came up in this pass.
func seesAllFindings(pass *analysis.Pass) bool {
	leftOut := slices.ContainsFunc(pass.IgnoredFiles, func(file string) bool {
		return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
	})
	return pass.Pkg.Name() == "main" && !leftOut && len(pass.ResultOf[wiring.Analyzer].(*wiring.Result).Failures) == 0
}

// isSpaced recognises "// kubevet:ignore rule". It wants a known rule, so that prose about
// directives passes.
func isSpaced(comment string, known []string) bool {
	words := strings.Fields(strings.TrimPrefix(comment, "// "))
	if len(words) < 2 || "//"+words[0] != report.Prefix {
		return false
	}
	first, _, _ := strings.Cut(words[1], ",")
	return slices.Contains(known, first)
}
