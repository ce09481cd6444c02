package report

import (
	"fmt"
	"go/ast"
	"slices"
	"testing"
)

const directed = `package p

// A is documented.
//
//kubevet:ignore decl why
var A = []int{
	1,
}

//kubevet:ignore detached why

type T struct {
	//kubevet:ignore field why
	// More prose.
	X struct {
	}
}

func f() {
	g(1, //kubevet:ignore trailing why
		2)
	//kubevet:ignore statement why
	_ = T{
		//kubevet:ignore element why
		X: struct {
		}{},
	} //kubevet:ignore closing why
	g() //kubevet:ignore noreason
	//kubevet:ignore last why
}
func g(...int) {}
`

func spans(ignores []Ignore) []string {
	var all []string
	for _, ig := range ignores {
		all = append(all, fmt.Sprintf("%s %s:%d-%d", ig.Rules[0], ig.File, ig.First, ig.Last))
	}
	return all
}

func TestIgnores(t *testing.T) {
	pass, _ := newPass(t, "p.go", directed, "p_test.go", directed)
	want := []string{
		"decl p.go:6-8", "field p.go:15-16", "trailing p.go:20-20",
		"statement p.go:23-27", "element p.go:25-26", "closing p.go:27-27",
	}
	if got := spans(Ignores(pass)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	for _, decl := range pass.Files[0].Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
	if got := spans(Ignores(pass)); !slices.Equal(got, want[:2]) {
		t.Errorf("without bodies: got %q, want %q", got, want[:2])
	}
}

func TestIgnoresFollowLineComments(t *testing.T) {
	pass, _ := newPass(t, "p.cgo1.go", "//line /src/p.go:10:1\npackage p\n//kubevet:ignore rule why\nvar A int\n")
	if got, want := spans(Ignores(pass)), []string{"rule /src/p.go:12-12"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
