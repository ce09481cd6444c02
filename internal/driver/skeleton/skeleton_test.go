package skeleton

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// hard has what could mislead a reader that does not parse.
const hard = "\uFEFF" + `// Package p has a { in a comment.
package p; import "io"

import (
	. "container/list"
	_ "embed"
	u "unsafe"; ` + "`strings`" + `
)

const (
	A, B = iota, "}\"" // }
	C, D
	e, F /* , G */
)
const Float = 1.
const Rune, Raw = '}', ` + "`{\\\n`" + `

var Counted = [...]struct{ n int }{{1}, e: {2}, {3}}
var Sized = [...][len([2]int{1, 2})]int{{1}, {2}, {3}}
var Nested = [len([...]func(){func() {}, nil})][2]int{{1, 2}}
var Literal, Func = map[string]int{"}": 1}, func() *List {
	return nil // }
}
var Called = helper(func() {}) /* a comment that
ends the line */ var Size = u.Sizeof(private{})
var
	Below chan
	int

type (
	Generic[K comparable, V ~int | ~string] struct {
		io.Reader ` + "`tag:\"{\"`" + `
		m         map[K]V
	}
	Alias = private
	Größe [Float]byte
)
type private struct{ a, b int64 }
type other = second
type second int

var Second second

func (g *Generic[K, V]) Get(k K, rest ...strings.Builder) (v V) { return g.m[k] }
func (Alias) ByAlias() struct{ x int } { return struct{ x int }{} }
func (*other) byOther() {}
func (p (*private)) Parenthesised() interface{ M() } { return nil }
func helper(func()) []private { _ = '\''; return nil }; func Same() {}
func Assembly(int) int
func Identity[T interface{ ~int }](t T) T {
	/* } */ return t / 1
}
func _() {}
func init() {}
	func Indented() {}
func unreachable() {}
`

func cut(sources [][]byte, demand Demand) Skeleton { return Index(sources).Cut(demand, path.Base) }

// describe lists what importers can see of a package: objects, constants' values, methods and positions.
func describe(t *testing.T, imports types.Importer, sources [][]byte) []string {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for i, src := range sources {
		if src != nil {
			file, err := parser.ParseFile(fset, fmt.Sprint(i), src, parser.SkipObjectResolution)
			if err != nil {
				t.Fatalf("%v in\n%s", err, src)
			}
			files = append(files, file)
		}
	}
	pkg, err := (&types.Config{Importer: imports, IgnoreFuncBodies: true}).Check("p", fset, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		lines = append(lines, fmt.Sprint(fset.Position(object.Pos()), object))
		if constant, ok := object.(*types.Const); ok {
			lines = append(lines, constant.Val().ExactString())
		}
		for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
			lines = append(lines, method.String())
			if method.Obj().Pkg() == pkg {
				lines = append(lines, fset.Position(method.Obj().Pos()).String())
			}
		}
	}
	return lines
}

func TestSameTypesAndPositions(t *testing.T) {
	packages := map[string][][]byte{
		"hard": {[]byte(hard)},
		"CRLF": {[]byte(strings.ReplaceAll(hard, "\n", "\r\n"))},
	}
	for _, name := range []string{"bufio", "go/ast", "slices", "text/template", "unicode"} {
		pkg, err := build.Import(name, "", 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range pkg.GoFiles {
			src, err := os.ReadFile(filepath.Join(pkg.Dir, file))
			if err != nil {
				t.Fatal(err)
			}
			packages[name] = append(packages[name], src)
		}
	}
	imports := importer.Default()
	for name, sources := range packages {
		want := describe(t, imports, sources)
		got := describe(t, imports, cut(sources, Demand{Exported: true}).Sources)
		if len(want) < 20 || len(got) != len(want) {
			t.Fatalf("%s: got %d lines, want %d", name, len(got), len(want))
		}
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("%s: got  %s\nwant %s", name, got[i], want[i])
			}
		}
	}
}

func TestOnlyWhatIsReached(t *testing.T) {
	const src = `package p

import ("io"; "os"; "time")

// Wanted is documented.
type Wanted struct{ in inner }

func (Wanted) Method(io.Reader) { os.Exit(1) }

type inner [2]int

var Unwanted time.Duration
`
	got := cut([][]byte{[]byte(src), []byte("package p\n\nvar Other int\n")}, Demand{Names: map[string]bool{"Wanted": true, "Absent": true}})
	const want = `package p;import  "io"




type Wanted struct{ in inner }

func (Wanted) Method(io.Reader){}

type inner [2]int`
	if string(got.Sources[0]) != want || got.Sources[1] != nil {
		t.Errorf("got %q", got.Sources)
	}
	if len(got.Imports) != 1 || !maps.Equal(got.Imports["io"].Names, map[string]bool{"Reader": true}) {
		t.Errorf("needs %v", got.Imports)
	}
}

func TestBlankBodies(t *testing.T) {
	src := []byte("package p\n// +marker\nfunc F() struct{ a int } {\n\t_ = `}` // x\n}\nvar V = T{1}\nfunc G()\n")
	const want = "package p\n// +marker\nfunc F() struct{ a int } {\n             \n}\nvar V = T{1}\nfunc G()\n"
	if BlankBodies(src); string(src) != want {
		t.Errorf("got %q", src)
	}
}

func TestHeader(t *testing.T) {
	const header = "//go:build x\n\npackage p\n\nimport \"a\"\n\n// #cgo\nimport (\n\t\"C\"\n)\n\n"
	for _, rest := range []string{"", "func F() {}\n", "var x = \"import\"\n"} {
		if got := Header([]byte(header + rest)); string(got) != header {
			t.Errorf("got %q", got)
		}
	}
}

// exportedNames returns the exported top-level names of a file, or false if it does not parse.
func exportedNames(src []byte) ([]string, bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
	var names []string
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) }), true
}

// FuzzCut checks that no input panics, and that a file which parses keeps its exported names.
func FuzzCut(f *testing.F) {
	for end := len(hard); end > 0; end -= 37 {
		f.Add([]byte(hard[:end]))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		Header(src)
		BlankBodies(bytes.Clone(src))
		kept := cut([][]byte{src}, Demand{Exported: true}).Sources[0]
		if want, _ := exportedNames(src); len(want) > 0 {
			if got, ok := exportedNames(kept); !ok || !slices.Equal(got, want) {
				t.Errorf("got %v, want %v, from\n%s", got, want, kept)
			}
		}
	})
}
