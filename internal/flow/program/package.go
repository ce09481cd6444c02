package program

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

// A Package is what the interpretations of one package's functions share.
type Package struct {
	Universe  *domain.Universe
	Library   model.Library
	Types     *typetable.Table
	Source    *ssabuild.Source
	SSA       *ssa.Package
	Path      string
	Scope     escapes.Scope
	Imported  *summary.Imports
	Positions summary.Positions

	// Clock is an object that holds, in each heap, the unresolved calls that may have been the last.
	Clock *domain.Atom

	names       map[*ssa.Function]string
	objectNames map[*types.Func]string
	Functions   map[string]*ssa.Function // those with bodies, by name
	Declared    []*ssa.Function          // those of the source, in its order

	interpret func(*ssa.Function) *summary.Function
	Summaries map[*ssa.Function]*summary.Function // nil for a function that counts as unknown
	running   map[*ssa.Function]bool
	decoded   map[string]*summary.Function
	models    map[modelKey]cachedModel

	constants       map[*ssa.Const]domain.Pos
	globals         map[*ssa.Global]*domain.Atom
	variables       map[string]*summary.Function // their first values
	loadedVariables map[*domain.Atom]bool
	initialValues   map[*domain.Atom]domain.Value
	Initialising    bool // the package's initialiser is being run to find those

	Priors   map[*domain.Atom][]model.EventKind // the kinds of use that the package finds for its objects
	Failures []string
	Bounds   map[domain.Hop]bool // where a bound was reached, and which
}

// New returns the state of a package of which nothing is interpreted yet. interpret computes the summary of
// one of its functions, the first time that it is asked for.
func New(pkg ssabuild.Package, library model.Library, imported *summary.Imports, interpret func(*ssa.Function) *summary.Function) *Package {
	p := &Package{
		Universe:        domain.NewUniverse(),
		Library:         library,
		Types:           typetable.New(library),
		Source:          &ssabuild.Source{Package: pkg},
		Path:            pkg.Types.Path(),
		Scope:           escapes.ScopeOf(pkg.Types.Path()),
		Imported:        imported,
		Positions:       summary.Positions{Fset: pkg.Fset, Index: map[token.Position]domain.Pos{}},
		names:           map[*ssa.Function]string{},
		objectNames:     map[*types.Func]string{},
		Functions:       map[string]*ssa.Function{},
		interpret:       interpret,
		Summaries:       map[*ssa.Function]*summary.Function{},
		running:         map[*ssa.Function]bool{},
		decoded:         map[string]*summary.Function{},
		models:          map[modelKey]cachedModel{},
		constants:       map[*ssa.Const]domain.Pos{},
		globals:         map[*ssa.Global]*domain.Atom{},
		variables:       map[string]*summary.Function{},
		loadedVariables: map[*domain.Atom]bool{},
		initialValues:   map[*domain.Atom]domain.Value{},
		Priors:          map[*domain.Atom][]model.EventKind{},
		Bounds:          map[domain.Hop]bool{},
	}
	p.Clock = p.Universe.Add(&domain.Atom{Kind: domain.Func})
	return p
}

// Build makes the package's SSA form, and finds its functions.
func (p *Package) Build() {
	p.SSA = p.Source.Build(p.Library)
	if p.Source.Giant.IsValid() {
		p.NoteLoss(domain.Pos(p.Source.Giant), "reached the bound on branches in a function")
	}
	p.Declared = p.sourceFunctions()
}

// Local returns the first of these positions that lies in the package's own files, or token.NoPos.
func (p *Package) Local(positions ...domain.Pos) token.Pos {
	for _, pos := range positions {
		holds := func(file *ast.File) bool { return file.FileStart <= token.Pos(pos) && token.Pos(pos) <= file.FileEnd }
		if pos > 0 && slices.ContainsFunc(p.Source.Files, holds) {
			return token.Pos(pos)
		}
	}
	return token.NoPos
}

// Contain runs work, and records a panic as a failure of fn, or with nil of the package.
func (p *Package) Contain(fn *ssa.Function, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			name := p.Path
			if fn != nil {
				name = p.NameOf(fn)
			}
			p.Failures = append(p.Failures, fmt.Sprintf("internal error in %s: %v", name, cause))
		}
	}()
	work()
}

// Failed returns the failures so far, sorted.
func (p *Package) Failed() []string {
	return slices.Compact(slices.Sorted(slices.Values(p.Failures)))
}

// NoteBound records that a function has reached the bound on something.
func (p *Package) NoteBound(fn *ssa.Function, what string) {
	p.NoteLoss(domain.Pos(fn.Pos()), "reached the bound on "+what+" in "+model.ShortName(p.NameOf(fn)))
}

// NoteLoss records why values are given up at a place.
func (p *Package) NoteLoss(pos domain.Pos, cause string) {
	p.Bounds[domain.Hop{Pos: pos, Subject: cause}] = true
}
