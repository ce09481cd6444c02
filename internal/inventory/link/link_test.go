package link

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

const relays = `package main

type box struct{ run func() }

func first()  {}
func second() {}

func relay(f func()) *box { return &box{f} }

func main() {
	for _, b := range []*box{relay(first), relay(second)} {
		b.run()
	}
}`

func TestWorkGoesOnUnderALargerBound(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "main.go", relays, 0)
	if err != nil {
		t.Fatal(err)
	}
	files := []*ast.File{file}
	built, _, err := ssautil.BuildPackage(&types.Config{}, fset, types.NewPackage("main", "main"), files, 0)
	if err != nil {
		t.Fatal(err)
	}
	packages := []*graph.Package{graph.Build(graph.Source{SSA: built, Files: files, IsRead: func(string) bool { return false }})}
	linkWithin := func(bounds ...attempt) (p *Program, reached []string) {
		defer func(usual []attempt) { attempts = usual }(attempts)
		attempts = bounds
		p = Link("main", packages, func(*graph.Package) bool { return true })
		for _, frame := range p.Frames {
			reached = append(reached, frame.Name)
		}
		return p, reached
	}

	whole, want := linkWithin(attempts[0])
	if !slices.Contains(want, "main.second") {
		t.Fatalf("it reaches only %v", want)
	}
	if p, _ := linkWithin(attempt{10, 10, 1}); !p.Exhausted {
		t.Error("one step of work is enough")
	}
	for work := range whole.work {
		if p, got := linkWithin(attempt{10, 10, work}, attempt{10, 1, whole.work}); p.Exhausted || !slices.Equal(got, want) {
			t.Errorf("after a stop at %d steps it reaches %v, want %v; exhausted: %t", work, got, want, p.Exhausted)
		}
	}
}
