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

// SSA returns the package in that form.
func (r *Result) SSA() *ssa.Package { return r.analyzer.pkg }

// Function returns the one of those that has this name, or nil.
func (r *Result) Function(name string) *ssa.Function { return r.analyzer.functions[name] }

// Info returns what a function does, or nil if it could not be analysed.
func (r *Result) Info(fn *ssa.Function) *FuncInfo { return r.analyzer.infoOf[fn] }

// Position returns the file, line and column of pos.
func (r *Result) Position(pos domain.Pos) token.Position { return r.analyzer.positions.Resolve(pos) }

// PosAt is the inverse of Position, for a place in another package.
func (r *Result) PosAt(position token.Position) domain.Pos { return r.analyzer.positions.Add(position) }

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

// SitePos returns where an Alloc or Unknown is made if that is in this package, and else the call that brings it here.
func (r *Result) SitePos(a *domain.Atom) token.Pos {
	return r.Local(append([]domain.Pos{a.Pos}, a.Calls[:]...)...)
}

// Summary returns that of the function or closure that a stands for, or nil. Of a model, it has only the traits.
func (r *Result) Summary(a *domain.Atom) *summary.Function {
	if a.Kind != domain.Func && !a.IsClosure() {
		return nil
	}
	effects, isModelled := r.analyzer.model(model.Callee{Name: a.Name, Package: model.Qualifier(a.Name)})
	if !isModelled {
		return r.analyzer.summaryNamed(a.Name)
	}
	s := &summary.Function{Name: a.Name}
	for _, effect := range effects {
		s.Traits |= effect.Traits
	}
	return s
}

// Method returns the summary of a method of the object that a points to, or nil.
func (r *Result) Method(a *domain.Atom, name string) *summary.Function {
	return r.analyzer.methodSummary(a.Type(), name)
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
