package flow

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A Result is what the engine found in one package. Its queries make atoms, so only one goroutine
// may use it, or its bodies, at a time.
type Result struct {
	// Funcs are the package's functions and function literals, in the order of the source.
	Funcs []*FuncInfo
	// Failures name the functions that could not be analysed.
	Failures []string

	analyzer *analyzer
}

func (a *analyzer) result() *Result {
	slices.Sort(a.failures)
	return &Result{Funcs: a.infos, Failures: slices.Compact(a.failures), analyzer: a}
}

// Functions returns the SSA form of the package's functions and function literals, in the order of the source.
func (r *Result) Functions() []*ssa.Function { return r.analyzer.declared }

// Position returns the file, line and column of pos.
func (r *Result) Position(pos domain.Pos) token.Position { return r.analyzer.positions.Resolve(pos) }

// Local returns the first of these positions that lies in the package's own files, or token.NoPos.
func (r *Result) Local(positions ...domain.Pos) token.Pos {
	for _, pos := range positions {
		for _, file := range r.analyzer.source.Files {
			if p := token.Pos(pos); pos > 0 && file.FileStart <= p && p <= file.FileEnd {
				return p
			}
		}
	}
	return token.NoPos
}

// Made returns where an Alloc or Unknown is made if that is in this package, and else the call that brings it here.
func (r *Result) Made(a *domain.Atom) token.Pos {
	return r.Local(append([]domain.Pos{a.Pos}, a.Calls[:]...)...)
}

// A Behaviour is what a function does when it is called, in terms of its own parameters.
type Behaviour struct {
	Traits model.Traits
	// Events are those that its callers would inherit.
	Events []*summary.Event
	// Escapes are the atoms that it hands to unknown code.
	Escapes []*domain.Atom
}

// Behaviour describes the function or closure that a stands for, if that is known.
func (r *Result) Behaviour(a *domain.Atom) (Behaviour, bool) {
	if a.Kind != domain.Func && !a.IsClosure() {
		return Behaviour{}, false
	}
	if effects, ok := r.analyzer.model(model.Callee{Name: a.Name, Package: model.Qualifier(a.Name)}); ok {
		var behaviour Behaviour
		for _, effect := range effects {
			behaviour.Traits |= effect.Traits
		}
		return behaviour, true
	}
	s := r.analyzer.summaryNamed(a.Name)
	if s == nil {
		return Behaviour{}, false
	}
	return Behaviour{s.Traits, s.Events, s.Escapes}, true
}

// Notes says where a bound was reached, or the values of a call were given up.
func (r *Result) Notes() []domain.Hop { return slices.Collect(maps.Keys(r.analyzer.bounds)) }

// Describe lists what is known of a body, for those who write rules and models.
func (r *Result) Describe(b *FuncInfo) string {
	text := fmt.Sprintf("func %s: results %v, traits %b\n", b.Name, b.Results, b.Traits())
	for _, e := range slices.Concat(b.Events, b.unresolved) {
		text += fmt.Sprintf("  line %d: %s\n", r.Position(e.Pos).Line, e)
	}
	for _, site := range b.Allocs {
		fate, known := b.Uses(site)
		text += fmt.Sprintf("  %s from %s: shared %t, fate known %t, %d uses\n", site, r.Position(site.Pos), b.IsShared(site), known, len(fate.Events))
	}
	for _, stored := range b.summary.Stores {
		text += fmt.Sprintf("  leaves *%s = %s\n", stored.Object, stored.Content)
	}
	for _, a := range b.escaped.atoms {
		text += fmt.Sprintf("  line %d: %s escapes\n", r.Position(b.escaped.at[a]).Line, a)
	}
	return text
}

// HasRegisters reports whether the package's local variables were lifted.
func (r *Result) HasRegisters() bool { return !r.analyzer.source.Giant.IsValid() }

// HasMethod reports whether the object that a points to has a method of this name whose code is in sight.
func (r *Result) HasMethod(a *domain.Atom, name string) bool {
	return r.analyzer.methodSummary(a.Type(), name) != nil
}
