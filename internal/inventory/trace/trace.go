// Package trace answers questions about a linked binary by walking backwards from a use: what a string may be, which
// kind an object has, where a client comes from, and under which settings each of those holds and a call is made.
//
// Every answer is an upper bound. A walk that meets itself, or a counted bound, answers with cond.Data.
package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// Kinds describes the API types that a binary's packages declare.
type Kinds interface {
	Kind(goType string) (kinds.Kind, bool)
	KindsOf(path string) map[string]kinds.Kind
	AllKinds() []kinds.Kind
	Served() kinds.Served
}

// A Tracer remembers its answers.
//
// When a function runs depends on values, and a value depends on when the function that stores it runs. Two tracers
// break that circle: the rough one takes any store to happen sometimes, and the other asks the rough one.
type Tracer struct {
	*link.Program
	Kinds Kinds
	rough *Tracer
	*settings

	frames  map[*link.Frame]cond.Cond
	values  map[register][]Alt
	truths  map[test]cond.Cond
	cells   map[*link.Object][]Alt
	holding map[holder]cond.Cond
	names   *circle[*link.Object, Name]
	clients *circle[*link.Object, Client]
	results map[*link.Call][]Alt
	lines   map[commandAt][]string
	// These keep only the answers that no walk was under way for.
	storing   map[[2]*link.Object]cond.Cond
	arguments map[link.Use][]Client
	depth     int
}

type register struct {
	frame *link.Frame
	reg   graph.Reg
}

// maxDepth bounds how many steps back one walk goes.
const maxDepth = 200

// New returns a tracer for a program.
func New(program *link.Program, kinds Kinds) *Tracer {
	rough := (&Tracer{Program: program, Kinds: kinds, settings: indexSettings(program)}).blank()
	t := rough.blank()
	t.rough = rough
	return t
}

// blank returns a tracer like this one that remembers nothing.
func (t *Tracer) blank() *Tracer {
	return &Tracer{
		Program: t.Program, Kinds: t.Kinds, rough: t.rough, settings: t.settings,
		frames: map[*link.Frame]cond.Cond{}, values: map[register][]Alt{}, truths: map[test]cond.Cond{}, cells: map[*link.Object][]Alt{},
		holding: map[holder]cond.Cond{}, results: map[*link.Call][]Alt{}, lines: map[commandAt][]string{},
		storing: map[[2]*link.Object]cond.Cond{}, arguments: map[link.Use][]Client{},
		names: newCircle[*link.Object](nameless, joinNames), clients: newCircle[*link.Object](untraced, joinClients),
	}
}

// remember returns an answer, which is worked out once. A walk that comes back to the same question gets the fallback.
func remember[K comparable, V any](t *Tracer, answers map[K]V, key K, fallback V, find func() V) V {
	answer, known := answers[key]
	if known {
		return answer
	} else if t.depth > maxDepth {
		return fallback
	}
	answers[key] = fallback
	t.depth++
	answer = find()
	t.depth--
	answers[key] = answer
	return answer
}

// rememberOutermost is remember for a question that walks ask too. What they are told may lack a part, and is not kept.
func rememberOutermost[K comparable, V any](t *Tracer, answers map[K]V, key K, find func() V) V {
	if t.depth+t.names.depth+t.clients.depth > 0 {
		return find()
	}
	answer, known := answers[key]
	if !known {
		answer = find()
		answers[key] = answer
	}
	return answer
}

// When returns the condition under which an instruction runs.
func (t *Tracer) When(site link.Site) cond.Cond {
	if site.Frame == nil {
		return cond.Always
	}
	return t.runs(site.Frame).And(t.guard(site.Frame, site.Guard))
}

// earlier is When for use while a value is traced.
func (t *Tracer) earlier(site link.Site) cond.Cond {
	switch {
	case site.Frame == nil:
		return cond.Always
	case t.rough == nil:
		return t.guard(site.Frame, site.Guard).And(cond.Sometimes)
	}
	return t.rough.runs(site.Frame).And(t.guard(site.Frame, site.Guard))
}

func (t *Tracer) guard(frame *link.Frame, reg graph.Reg) cond.Cond {
	if reg == 0 {
		return cond.Always
	}
	return t.Truth(frame, reg, true)
}

// maxRounds bounds the passes over functions that call each other.
const maxRounds = 8

// runs returns the condition of a frame: the least that covers all the ways into it.
func (t *Tracer) runs(frame *link.Frame) cond.Cond {
	if frame.Whole != nil {
		return t.runs(frame.Whole).And(t.Holds(frame.Whole, frame.RowReg(), frame.Row))
	}
	if when, known := t.frames[frame]; known {
		return when
	}
	open := t.openAbove(frame)
	steps := make([][]cond.Cond, len(open))
	for i, f := range open {
		steps[i] = make([]cond.Cond, len(f.Callers))
		if f.IsRoot {
			t.frames[f] = cond.Always
		}
	}
	for round, changed := 0, true; changed; round++ {
		changed = false
		for i, f := range open {
			before := t.frames[f]
			when := t.joinCallers(f, before, steps[i])
			if !before.Covers(when) {
				if changed = true; round >= maxRounds {
					when = cond.Many
				}
				t.frames[f] = when
			}
		}
		changed = changed && len(open) > 1 && round < maxRounds+len(open)
	}
	return t.frames[frame]
}

// blocked marks a step that has been found never to be taken.
var blocked = cond.Cond{}

func (t *Tracer) joinCallers(frame *link.Frame, when cond.Cond, steps []cond.Cond) cond.Cond {
	for i, edge := range frame.Callers {
		above := t.frames[edge.Frame.Base()]
		if when.Covers(above) {
			continue
		}
		if steps[i] == nil {
			if steps[i] = t.step(edge); steps[i] == nil {
				steps[i] = blocked
			}
		}
		when = when.Or(above.And(steps[i]))
	}
	return when
}

// openAbove returns the frames that lead to one and have no condition yet, callers first, and gives each the least.
func (t *Tracer) openAbove(frame *link.Frame) (open []*link.Frame) {
	var visit func(f *link.Frame)
	visit = func(f *link.Frame) {
		if _, known := t.frames[f]; known {
			return
		}
		t.frames[f] = nil
		for _, edge := range f.Callers {
			visit(edge.Frame.Base())
		}
		open = append(open, f)
	}
	visit(frame)
	return open
}

var byReflection = cond.On(cond.Doubt, "code that is not read calls it")

// step returns the condition under which a frame that runs takes an edge.
func (t *Tracer) step(edge link.Edge) cond.Cond {
	when := t.guard(edge.Frame, edge.Guard)
	if f := edge.Frame; f.Whole != nil {
		when = when.And(t.Holds(f.Whole, f.RowReg(), f.Row))
	}
	if edge.Via != nil && !when.IsNever() {
		when = when.And(t.Holds(edge.Frame, edge.Arg(0), edge.Via))
	}
	// What unread code has been given, it may well give back.
	if edge.IsGuess && (edge.Op == graph.Escape || !edge.Via.HasEscaped) {
		when = when.And(byReflection)
	}
	if edge.Op == graph.Escape {
		when = when.And(t.callsBack(edge))
	}
	return when
}

// hasSetting reports whether a condition depends on how the program is started.
func hasSetting(c cond.Cond) bool {
	return slices.ContainsFunc(c, func(term cond.Term) bool {
		return slices.ContainsFunc(term, func(atom cond.Atom) bool {
			isSetting := atom.Source.IsSetting() && atom.Source != cond.Command
			return isSetting || atom.Source == cond.Opaque || atom.Source == cond.CRD
		})
	})
}
