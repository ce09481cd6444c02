package driver

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver/golist"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

func TestFinding(t *testing.T) {
	const top = "package top\r\n\r\nimport \"example.com/m/middle\"\r\n\r\ntype S[T any] struct{}\r\n\r\n" +
		"func (*S[T]) M() {\r\n\tprintln(middle.V)\r\n}\r\n"
	p := newProject(t, chain())
	p.write(files{"top/top.go": top, "top/top_test.go": "package top\n\nfunc init() { println(undefined) }\n"})
	p.Patterns = []string{"./top"}
	result := p.lint()
	path := p.path("top/top.go")
	want := []Finding{{
		Rule: "toy", Severity: "error", Package: "example.com/m/top",
		Position: report.Position{File: path, Line: 8, Column: 2}, End: report.Position{File: path, Line: 8, Column: 19},
		Message:     "[int] [markOne]",
		Trace:       []Hop{{report.Position{File: p.path("middle/middle.go"), Line: 5, Column: 5}, "declared"}},
		Fixes:       []Fix{{"use print", []Edit{{path, 95, 102, "print", fmt.Sprintf("%x", sha256.Sum256([]byte(top)))}}}},
		Declaration: "S.M",
		Source:      "\tprintln(middle.V)",
	}}
	if !reflect.DeepEqual(result.Findings, want) || top[95:102] != "println" {
		t.Errorf("got  %+v\nwant %+v", result.Findings, want)
	}
	if !slices.Equal(result.Packages, []string{"example.com/m/top"}) || len(result.Errors) > 0 {
		t.Errorf("packages %v, errors %v", result.Packages, result.Errors)
	}
}

func TestDeclarationNames(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a.go": `package a

var (
	first  = 1
	second = func() { println() }
)

func F() { func() { println() }() }

func assembly()
`})
	var got []string
	for _, f := range p.expect("a.go:5", "a.go:8").Findings {
		got = append(got, f.Declaration)
	}
	if !slices.Equal(got, []string{"second", "F"}) {
		t.Errorf("got %q", got)
	}
}

func TestDependenciesAreLoadedOnlyAsFarAsNeeded(t *testing.T) {
	p := newProject(t, files{
		"go.mod":        goMod,
		"a.go":          "package a\n\nimport \"example.com/m/b\"\n\nfunc F() { println(b.V) }\n",
		"b/b.go":        "package b\n\nimport (\n\t\"net/http\"\n\t_ \"example.com/m/decls\"\n)\n\nvar V int\n\nfunc F() { println(http.Get) }\n",
		"decls/d.go":    "// declarations only\npackage decls\n\nconst C = \"markSeen\"\n\nfunc F() { _ = \"markUnseen\" }\n",
		"only/_x.go":    "ignored",
		"t/t_test.go":   "package t\n",
		"testdata/x.go": "ignored",
	})
	p.Patterns = []string{".", "./t"}
	stats := p.expect("a.go:5: [int] [markSeen]").Stats
	if stats.Checked != 2 || stats.Packages < 50 {
		t.Errorf("type-checked %d packages of %d, want only a and b", stats.Checked, stats.Packages)
	}
}

func TestStandardLibraryTypes(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a.go": `package a

import (
	"net/http"
	"os/user"
	"unsafe"
)

func F(r *http.Request, u user.User) { println(r.TLS.PeerCertificates[0].NotAfter.Year(), u.Name, unsafe.Sizeof(r)) }
`})
	p.expect("[int string uintptr]")
}

func TestOnlyWantedAnalyzersReport(t *testing.T) {
	p := newProject(t, chain())
	p.Analyzers = []*analysis.Analyzer{{
		Name: "outer", Doc: "require the toy rule", Requires: p.Analyzers,
		Run: func(pass *analysis.Pass) (any, error) {
			pass.Report(analysis.Diagnostic{Pos: pass.Files[0].Package, Category: "warning", Message: "outer"})
			return nil, nil
		},
	}}
	p.Patterns = []string{"./top"}
	if got := p.expect("top.go:1: outer").Findings[0].Severity; got != "warning" {
		t.Errorf("severity %q", got)
	}
}

func TestBuildConstraints(t *testing.T) {
	p := newProject(t, files{
		"go.mod":     goMod,
		"a.go":       "package a\n",
		"tagged.go":  "//go:build one && two\n\npackage a\n\nfunc F() { println() }\n",
		"a_plan9.go": "package a\n\nimport (\n\t\"syscall\"\n\t\"unsafe\"\n)\n\nfunc G() { println(syscall.ErrorString(\"\"), [unsafe.Sizeof(0)]int{}) }\n",
	})
	p.CacheDir = t.TempDir()
	p.expect()
	p.Tags = []string{"one", "two"}
	p.expect("tagged.go:5")
	p.Tags, p.Env = nil, append(p.Env, "GOOS=plan9", "GOARCH=386")
	p.expect("a_plan9.go:8: [string [4]int]")
}

func TestWorkspace(t *testing.T) {
	p := newProject(t, files{
		"go.work":    "go 1.26\n\nuse (\n\t./one\n\t./two\n)\n",
		"one/go.mod": "module example.com/one\n\ngo 1.26\n",
		"one/one.go": "package one\n\nimport \"example.com/two\"\n\nfunc F() { println(two.V) }\n",
		"two/go.mod": "module example.com/two\n\ngo 1.26\n",
		"two/two.go": "package two\n\nvar V = \"markTwo\"\n",
	})
	p.CacheDir, p.Patterns = t.TempDir(), []string{"./one/..."}
	p.expect("one.go:5: [string] [markTwo]")
	if !p.expectSameAsFresh().ListCached {
		t.Error("the listing was not cached")
	}
	p.write(files{"go.work": "go 1.26\n\nuse ./one\n"})
	p.expect("example.com/one: not analysed", "example.com/two")
}

func TestVendor(t *testing.T) {
	p := newProject(t, files{
		"go.mod":                      goMod + "\nrequire example.com/dep v1.0.0\n",
		"a.go":                        "package a\n\nimport \"example.com/dep\"\n\nfunc F() { println(dep.V) }\n",
		"vendor/modules.txt":          "# example.com/dep v1.0.0\n## explicit; go 1.26\nexample.com/dep\n",
		"vendor/example.com/dep/d.go": "package dep\n\nvar V = \"markOld\"\n\nfunc F() { println() }\n",
	})
	p.CacheDir = t.TempDir()
	p.expect("a.go:5: [string] [markOld]")
	p.write(files{"vendor/example.com/dep/d.go": "package dep\n\nvar V = \"markNew\"\n\nfunc F() { println() }\n"})
	p.expect("a.go:5: [string] [markNew]")
}

func TestCgo(t *testing.T) {
	p := newProject(t, files{
		"go.mod": goMod,
		"a.go":   "package a\n\nimport \"example.com/m/c\"\n\nfunc F() { println(c.N) }\n",
		"c/c.go": "package c\n\n// #include \"c.h\"\nimport \"C\"\n\nvar N C.number\n\nfunc F() { println(C.one()) }\n",
		"c/c.h":  "typedef short number;\nstatic number one(void) { return 1; }\n",
	})
	p.CacheDir, p.Env = t.TempDir(), append(p.Env, "CGO_ENABLED=1")
	inCgo := p.expect("a.go:5: [int16]", "c/c.go:8: [int16]").Findings[1]
	if inCgo.Source != "func F() { println(C.one()) }" || inCgo.Declaration != "F" || len(inCgo.Fixes) > 0 {
		t.Errorf("want the user's line and no fix, got %+v", inCgo)
	}
	p.Patterns = []string{"."}
	p.write(files{"c/c.h": "typedef float number;\nstatic number one(void) { return 1; }\n"})
	p.expect("a.go:5: [float32]")
	p.write(files{"c/c.h": "not C"})
	p.expect("example.com/m: not analysed", "example.com/m/c: cgo failed")
}

func TestOverlay(t *testing.T) {
	p := newProject(t, chain())
	p.CacheDir = t.TempDir()
	p.expect("[int] [markOne]")
	p.Overlay = map[string][]byte{
		p.path("bottom/bottom.go"): []byte("package bottom\n\nimport \"example.com/m/added\"\n\ntype T added.T\n"),
		p.path("added/added.go"):   []byte("package added\n\ntype T bool\n"),
	}
	p.expect("[bool] []")
	p.Overlay = nil
	p.expect("[int] [markOne]")
}

func TestBrokenPackages(t *testing.T) {
	const skipped = "not analysed, because its dependency example.com/m/bottom has errors"
	for name, test := range map[string]struct{ bottom, want string }{
		"type error":   {"package bottom\n\ntype T int\n\nfunc F() { var _ T = true }\n", "/bottom/bottom.go:5:22: cannot use true"},
		"syntax error": {"package bottom\n\ntype T int\n\nfunc F() { if }\n", "/bottom/bottom.go:5:15: expected operand"},
		"no package":   {"type T int\n", "expected 'package'"},
		"panic":        {"package bottom\n\ntype T int\n\nvar _ = \"markPanic\"\n", "internal error: marks panicked: the engine gave up"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, chain())
			p.CacheDir = t.TempDir()
			p.write(files{"bottom/bottom.go": test.bottom, "other/o.go": "package other\n\nfunc F() { println() }\n"})
			for range 2 {
				p.expect("other/o.go:3", test.want, "middle: "+skipped, "top: "+skipped)
			}
		})
	}
}

func TestBrokenDeclarationOfDependency(t *testing.T) {
	p := newProject(t, chain())
	p.write(files{"bottom/bottom.go": "package bottom\n\ntype T Missing\n"})
	p.Patterns = []string{"./top"}
	p.expect("bottom: /bottom/bottom.go:3:8: undefined: Missing", "top: not analysed")
}

func TestImportCycle(t *testing.T) {
	p := newProject(t, chain())
	p.write(files{"bottom/cycle.go": "package bottom\n\nimport _ \"example.com/m/top\"\n"})
	p.expect("import cycle", "import cycle", "top: not analysed")
}

func TestFailuresAndNotes(t *testing.T) {
	p := newProject(t, chain())
	p.CacheDir, p.Patterns = t.TempDir(), []string{"./top"}
	p.write(files{
		"bottom/more.go": "package bottom\n\nvar _, _ = \"markFailure\", \"markNote\"\n",
		"top/more.go":    "package top\n\nvar _ = \"markNote\"\n",
	})
	for range 2 {
		notes := p.expect("top.go:5", "bottom: one function failed").Notes
		if !slices.Equal(notes, []Note{{"example.com/m/top", facts.Note{Text: "a remark"}}}) {
			t.Errorf("notes %v", notes)
		}
	}
}

func TestPanicOfOneRuleSparesTheOthers(t *testing.T) {
	p := newProject(t, chain())
	p.Patterns = []string{"./top"}
	p.Analyzers = append([]*analysis.Analyzer{{
		Name: "faulty", Doc: "panic", Run: func(*analysis.Pass) (any, error) { panic("oops") },
	}}, p.Analyzers...)
	p.expect("top.go:5", "top: internal error: faulty panicked: oops")
}

func TestMissingDependency(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a.go": "package a\n\nimport _ \"example.com/absent\"\n"})
	p.expect("no required module provides package example.com/absent", "example.com/m: not analysed")
}

func TestLanguageVersion(t *testing.T) {
	p := newProject(t, files{"go.mod": "module example.com/m\n\ngo 1.21\n", "a.go": "package a\n\nfunc F() {\n\tfor range 3 {\n\t}\n}\n"})
	p.expect("requires go1.22")
	p.write(files{"go.mod": "module example.com/m\n\ngo 1.999\n"})
	p.expectError("requires go >= 1.999")

	// A go command that is newer than this program lists such a module without complaint.
	nodes, _ := link([]*golist.Package{{ImportPath: "m", Module: &golist.Module{Path: "m", GoVersion: "1.999.0"}}})
	if got := fmt.Sprint(nodes[0].err); !strings.HasSuffix(got, "run: make install TOOLCHAIN=go1.999.0") {
		t.Errorf("got %q", got)
	}
}

func TestNothingToLint(t *testing.T) {
	p := newProject(t, files{"README": "text"})
	p.expectError("no go.mod in " + p.Dir)
	p.write(files{"go.mod": "module\n"})
	p.expectError("go.mod:1")
	p.write(files{"go.mod": goMod})
	if _, err := p.run(); !errors.Is(err, ErrNoPackages) {
		t.Errorf("got %v", err)
	}
	p.Patterns = []string{"./absent"}
	p.expect("directory not found")
	p.Dir = p.path("absent")
	p.expectError("absent")
}

func TestProgressAndCancel(t *testing.T) {
	p := newProject(t, chain())
	var calls [][2]int
	p.Progress = func(done, total int) { calls = append(calls, [2]int{done, total}) }
	p.lint()
	if !slices.Equal(calls, [][2]int{{1, 3}, {2, 3}, {3, 3}}) {
		t.Errorf("progress %v", calls)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.Progress = func(int, int) { cancel() }
	if _, err := runEngine(ctx, p.Config, toyEngine); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFileChangesDuringRun(t *testing.T) {
	p := newProject(t, chain())
	p.CacheDir = t.TempDir()
	p.Progress = func(done, _ int) {
		if done == 1 {
			p.write(files{"top/top.go": "package top\n"})
		}
	}
	p.expect("top.go:5") // as it was read
	p.Progress = nil
	p.expect()
	p.write(chain())
	p.expect("top.go:5")
}

func TestModules(t *testing.T) {
	p := newProject(t, files{
		"go.mod": goMod, "cmd/b/go.mod": goMod, "cmd/a/go.mod": goMod,
		"vendor/x/go.mod": goMod, "testdata/go.mod": goMod, ".git/go.mod": goMod, "_old/go.mod": goMod,
	})
	got, err := Modules(p.Dir)
	if want := []string{p.Dir, p.path("cmd/a"), p.path("cmd/b")}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Modules(filepath.Join(p.Dir, "absent")); err == nil {
		t.Error("no error for a missing directory")
	}
}
