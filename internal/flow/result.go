package flow

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/program"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// A Result is what the engine found in one package. Its queries make atoms, so only one goroutine
// may use it, or its FuncInfos, at a time.
type Result struct {
	// Funcs are the package's functions and function literals, in the order of the source.
	Funcs []*FuncInfo
	// Failures name the functions that could not be analysed.
	Failures []string

	program     *program.Package
	transcripts map[*ssa.Function]*transcript.Function
	infos       map[*ssa.Function]*FuncInfo
	index       *useIndex
}

// NewResult returns the queries on a package whose functions have these transcripts.
func NewResult(p *program.Package, transcripts map[*ssa.Function]*transcript.Function) *Result {
	r := &Result{program: p, transcripts: transcripts, infos: map[*ssa.Function]*FuncInfo{}, index: &useIndex{program: p}}
	for _, fn := range p.Declared {
		if info := r.Info(fn); info != nil {
			r.Funcs = append(r.Funcs, info)
		}
	}
	r.index.infos = r.Funcs
	p.Contain(nil, r.index.notePriorUses)
	r.Failures = p.Failed()
	return r
}

// Functions returns the SSA form of the package's functions and function literals, in the order of the source.
func (r *Result) Functions() []*ssa.Function { return r.program.Declared }

// SSA returns the package in that form.
func (r *Result) SSA() *ssa.Package { return r.program.SSA }

// Function returns the one of those that has this name, or nil.
func (r *Result) Function(name string) *ssa.Function { return r.program.Functions[name] }

// Info returns what a function does, or nil if it could not be analysed.
func (r *Result) Info(fn *ssa.Function) *FuncInfo {
	if t := r.transcripts[fn]; t != nil && r.infos[fn] == nil {
		object, _ := fn.Object().(*types.Func)
		r.infos[fn] = &FuncInfo{
			Name: t.Summary.Name, Pos: domain.Pos(fn.Pos()), Object: object, Func: fn,
			Events: t.Events, Allocs: t.Allocs, Results: t.Results, transcript: t, index: r.index,
		}
	}
	return r.infos[fn]
}

// Position returns the file, line and column of pos.
func (r *Result) Position(pos domain.Pos) token.Position { return r.program.Positions.Resolve(pos) }

// PosAt is the inverse of Position, for a place in another package.
func (r *Result) PosAt(position token.Position) domain.Pos { return r.program.Positions.Add(position) }

// Local returns the first of these positions that lies in the package's own files, or token.NoPos.
func (r *Result) Local(positions ...domain.Pos) token.Pos { return r.program.Local(positions...) }

// SitePos returns where an Alloc or Unknown is made if that is in this package, and else the call that brings it here.
func (r *Result) SitePos(a *domain.Atom) token.Pos {
	return r.Local(append([]domain.Pos{a.Pos}, a.Calls[:]...)...)
}

// Summary returns that of the function or closure that a stands for, or nil. Of a model, it has only the traits.
func (r *Result) Summary(a *domain.Atom) *summary.Function {
	if a.Kind != domain.Func && !a.IsClosure() {
		return nil
	}
	effects, isModelled := r.program.Model(model.Callee{Name: a.Name, Package: model.Qualifier(a.Name)})
	if !isModelled {
		return r.program.SummaryNamed(a.Name)
	}
	s := &summary.Function{Name: a.Name}
	for _, effect := range effects {
		s.Traits |= effect.Traits
	}
	return s
}

// Method returns the summary of a method of the object that a points to, or nil.
func (r *Result) Method(a *domain.Atom, name string) *summary.Function {
	return r.program.MethodSummary(a.Type(), name)
}

// Notes says where a bound was reached, or the values of a call were given up.
func (r *Result) Notes() []domain.Hop { return slices.Collect(maps.Keys(r.program.Bounds)) }

// Describe lists what is known of a body, for those who write rules and models.
func (r *Result) Describe(b *FuncInfo) string {
	text := fmt.Sprintf("func %s: results %v, traits %b\n", b.Name, b.Results, b.Traits())
	for _, e := range slices.Concat(b.Events, b.transcript.Unresolved) {
		text += fmt.Sprintf("  line %d: %s\n", r.Position(e.Pos).Line, e)
	}
	for _, site := range b.Allocs {
		fate, known := b.Uses(site)
		text += fmt.Sprintf("  %s from %s: shared %t, fate known %t, %d uses\n", site, r.Position(site.Pos), b.IsShared(site), known, len(fate.Events))
	}
	for _, stored := range b.transcript.Summary.Stores {
		text += fmt.Sprintf("  leaves *%s = %s\n", stored.Object, stored.Content)
	}
	for _, a := range b.transcript.Escaped.Atoms {
		text += fmt.Sprintf("  line %d: %s escapes\n", r.Position(b.transcript.Escaped.At[a]).Line, a)
	}
	return text
}

// HasRegisters reports whether the package's local variables were lifted.
func (r *Result) HasRegisters() bool { return !r.program.Source.Giant.IsValid() }

// Fact returns what the package tells its importers.
func (r *Result) Fact() summary.Fact {
	fact := r.program.Fact()
	r.Failures = r.program.Failed()
	return fact
}
