package driver

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// toyEngine's fact lists the string literals that begin with "mark", in a package and all below it.
var toyEngine = engine{
	analyzer: &analysis.Analyzer{
		Name:       "marks",
		Doc:        "collect marks",
		FactTypes:  []analysis.Fact{new(facts.Fact)},
		ResultType: reflect.TypeFor[*facts.Result](),
		Run:        collectMarks,
	},
	needs: func(dep facts.Dependency) facts.Detail {
		switch all := bytes.Join(dep.Sources, nil); {
		case bytes.Contains(all, []byte("// declarations only")):
			return facts.Declarations
		case bytes.Contains(all, []byte(`"mark`)):
			return facts.Bodies
		}
		return facts.Imports
	},
}

func collectMarks(pass *analysis.Pass) (any, error) {
	result := &facts.Result{}
	var marks []string
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(facts.Fact); pass.ImportPackageFact(imported, fact) {
			for _, mark := range fact.Entries {
				marks = append(marks, string(mark))
			}
		}
	}
	for _, file := range pass.Files {
		for n := range ast.Preorder(file) {
			lit, ok := n.(*ast.BasicLit)
			if !ok || !strings.HasPrefix(lit.Value, `"mark`) {
				continue
			}
			switch mark := strings.Trim(lit.Value, `"`); mark {
			case "markPanic":
				panic("the engine gave up")
			case "markFailure":
				result.Failures = append(result.Failures, "one function failed")
			case "markNote":
				result.Notes = append(result.Notes, facts.Note{Text: "a remark"})
			default:
				marks = append(marks, mark)
			}
		}
	}
	slices.Sort(marks)
	fact := &facts.Fact{Entries: [][]byte{}}
	for _, mark := range slices.Compact(marks) {
		fact.Entries = append(fact.Entries, []byte(mark))
	}
	pass.ExportPackageFact(fact)
	return result, nil
}

// toyRule reports each call of println, with the types of its arguments and the marks in sight. The
// trace shows where an imported argument is declared, and the fix calls print instead.
func toyRule() *analysis.Analyzer {
	rule := &analysis.Analyzer{Name: "toy", Doc: "report println", Requires: []*analysis.Analyzer{toyEngine.analyzer}}
	prefix := rule.Flags.String("prefix", "", "what messages begin with")
	rule.Run = func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "println" {
					reportCall(pass, call, *prefix)
				}
			}
		}
		return nil, nil
	}
	return rule
}

func reportCall(pass *analysis.Pass, call *ast.CallExpr, prefix string) {
	fact := new(facts.Fact)
	pass.ImportPackageFact(pass.Pkg, fact)
	d := analysis.Diagnostic{Pos: call.Pos(), End: call.End(), SuggestedFixes: []analysis.SuggestedFix{{
		Message:   "use print",
		TextEdits: []analysis.TextEdit{{Pos: call.Pos(), End: call.Fun.End(), NewText: []byte("print")}},
	}}}
	var argTypes []string
	for _, arg := range call.Args {
		argTypes = append(argTypes, pass.TypesInfo.TypeOf(arg).Underlying().String())
		if selector, ok := arg.(*ast.SelectorExpr); ok {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pass.TypesInfo.Uses[selector.Sel].Pos(), Message: "declared"})
		}
	}
	d.Message = fmt.Sprintf("%s%v [%s]", prefix, argTypes, bytes.Join(fact.Entries, []byte(" ")))
	pass.Report(d)
}

// files maps slash-separated paths to contents.
type files map[string]string

const goMod = "module example.com/m\n\ngo 1.26\n"

// A project is a directory to lint, and the way to lint it.
type project struct {
	t *testing.T
	Config
}

func newProject(t *testing.T, contents files) *project {
	t.Helper()
	t.Parallel()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := &project{t, Config{
		Dir:       dir,
		Env:       []string{"GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false"},
		Analyzers: []*analysis.Analyzer{toyRule()},
	}}
	p.write(contents)
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// write sets the files' contents, or removes those given as "". It then dates everything to the same
// day in the past, so that listings are cached and no time gives a change away.
func (p *project) write(contents files) {
	p.t.Helper()
	for name, text := range contents {
		if text == "" {
			p.must(os.RemoveAll(p.path(name)))
			continue
		}
		p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
		p.must(os.WriteFile(p.path(name), []byte(text), 0o666))
	}
	past := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	p.must(filepath.WalkDir(p.Dir, func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, past, past) }))
}

func (p *project) run() (*Result, error) { return runEngine(p.t.Context(), p.Config, toyEngine) }

func (p *project) lint() *Result {
	p.t.Helper()
	result, err := p.run()
	p.must(err)
	return result
}

// expect lints, and compares the findings and then the errors with lines that each should contain.
func (p *project) expect(want ...string) *Result {
	p.t.Helper()
	result := p.lint()
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprintf("%s:%d: %s", filepath.ToSlash(f.File), f.Line, f.Message))
	}
	for _, e := range result.Errors {
		got = append(got, e.Package+": "+filepath.ToSlash(strings.ReplaceAll(e.Message, p.Dir, "")))
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		p.t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
	return result
}

func (p *project) expectError(want string) {
	p.t.Helper()
	if _, err := p.run(); err == nil || !strings.Contains(err.Error(), want) {
		p.t.Errorf("got the error %v, want one with %q", err, want)
	}
}

// expectSameAsFresh lints with the cache and without, and returns the statistics of the first.
func (p *project) expectSameAsFresh() Stats {
	p.t.Helper()
	uncached := *p
	uncached.CacheDir = ""
	cached, cachedErr := p.run()
	fresh, freshErr := uncached.run()
	if cachedErr != nil || freshErr != nil {
		if fmt.Sprint(cachedErr) != fmt.Sprint(freshErr) {
			p.t.Fatalf("with the cache the error is %v, and without it %v", cachedErr, freshErr)
		}
		return Stats{}
	}
	stats := cached.Stats
	cached.Stats, fresh.Stats = Stats{}, Stats{}
	if !reflect.DeepEqual(cached, fresh) {
		p.t.Fatalf("with the cache:\n%+v\nwithout:\n%+v", cached, fresh)
	}
	return stats
}

// chain is a module in which top imports middle, and middle imports bottom.
func chain() files {
	return files{
		"go.mod":           goMod,
		"bottom/bottom.go": "package bottom\n\ntype T int\n\nfunc F() { _ = \"markOne\" }\n",
		"middle/middle.go": "package middle\n\nimport \"example.com/m/bottom\"\n\nvar V bottom.T\n",
		"top/top.go":       "package top\n\nimport \"example.com/m/middle\"\n\nfunc F() { println(middle.V) }\n",
	}
}
