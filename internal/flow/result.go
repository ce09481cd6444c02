package flow

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Result is what the engine found in one package. Its queries make atoms, so only one goroutine
// may use it, or its bodies, at a time.
type Result struct {
	// Bodies are the package's functions and function literals, in the order of the source.
	Bodies []*Body
	// Failures name the functions that could not be analysed.
	Failures []string

	analyzer *analyzer
}

func (a *analyzer) result() *Result {
	slices.Sort(a.failures)
	return &Result{Bodies: a.bodies, Failures: slices.Compact(a.failures), analyzer: a}
}

// Functions returns the SSA form of the package's functions and function literals, in the order of the source.
func (r *Result) Functions() []*ssa.Function { return r.analyzer.declared }

// A positionTable holds the positions that were read from facts.
type positionTable struct {
	fset    *token.FileSet
	foreign []token.Position
	index   map[token.Position]Pos
}

func (t *positionTable) add(position token.Position) Pos {
	pos, ok := t.index[position]
	if !ok {
		t.foreign = append(t.foreign, position)
		pos = Pos(-len(t.foreign))
		t.index[position] = pos
	}
	return pos
}

func (t *positionTable) resolve(pos Pos) token.Position {
	if pos < 0 {
		return t.foreign[-pos-1]
	}
	return t.fset.Position(token.Pos(pos))
}

// Position returns the file, line and column of pos.
func (r *Result) Position(pos Pos) token.Position { return r.analyzer.positions.resolve(pos) }

// Local returns the first of these positions that lies in the package's own files, or token.NoPos.
func (r *Result) Local(positions ...Pos) token.Pos {
	for _, pos := range positions {
		for _, file := range r.analyzer.source.Files {
			if p := token.Pos(pos); pos > 0 && file.FileStart <= p && p <= file.FileEnd {
				return p
			}
		}
	}
	return token.NoPos
}

// Made returns where a Site or Opaque is made if that is in this package, and else the call that brings it here.
func (r *Result) Made(a *Atom) token.Pos { return r.Local(append([]Pos{a.Pos}, a.Calls[:]...)...) }

// A Behaviour is what a function does when it is called, in terms of its own parameters.
type Behaviour struct {
	Traits Traits
	// Events are those that its callers would inherit.
	Events []*Event
	// Escapes are the atoms that it hands to unknown code.
	Escapes []*Atom
}

// Behaviour describes the function or closure that a stands for, if that is known.
func (r *Result) Behaviour(a *Atom) (Behaviour, bool) {
	if a.Kind != Func && !a.isClosure() {
		return Behaviour{}, false
	}
	if effects, ok := r.analyzer.model(Callee{Name: a.Name, Package: packageOf(a.Name)}); ok {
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
	return Behaviour{s.traits, s.events, s.escapes}, true
}

// ParamIndex returns the number of a Param: the receiver first, and a closure's variables last.
func (a *Atom) ParamIndex() int { return int(a.serial) }

// Notes says where a bound was reached, or the values of a call were given up.
func (r *Result) Notes() []Hop { return slices.Collect(maps.Keys(r.analyzer.bounds)) }

// Describe lists what is known of a body, for those who write rules and models.
func (r *Result) Describe(b *Body) string {
	text := fmt.Sprintf("func %s: results %v, traits %b\n", b.Name, b.Results, b.Traits())
	for _, e := range slices.Concat(b.Events, b.pending) {
		text += fmt.Sprintf("  line %d: %s\n", r.Position(e.Pos).Line, e)
	}
	for _, site := range b.Sites {
		fate, known := b.Fate(site)
		text += fmt.Sprintf("  %s from %s: shared %t, fate known %t, %d uses\n", site, r.Position(site.Pos), b.IsShared(site), known, len(fate.Uses))
	}
	for _, stored := range b.summary.stores {
		text += fmt.Sprintf("  leaves *%s = %s\n", stored.object, stored.content)
	}
	for _, a := range b.escaped.atoms {
		text += fmt.Sprintf("  line %d: %s escapes\n", r.Position(b.escaped.at[a]).Line, a)
	}
	return text
}
