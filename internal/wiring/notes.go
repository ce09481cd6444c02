package wiring

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// A rule says what it needs to know. Where the engine cannot tell it, a note names the rule and the cause.

// Count adds to what the rule says it has checked.
func (p *Pass) Count(what string, n int) {
	if n > 0 {
		p.Facts.Tallies = append(p.Facts.Tallies, facts.Tally{Rule: p.Analyzer.Name, What: what, Count: n})
	}
}

// Inputs are the arguments of an event that a rule judges, each under a name such as "the namespace of the lock".
type Inputs map[string]domain.Value

// Subject is for a rule that judges only an event's first argument.
func Subject(what string) func(*summary.Event) Inputs {
	return func(e *summary.Event) Inputs { return Inputs{what: e.Subject()} }
}

// NoteUnknown counts the events of a kind, and leaves a note for each input that is out of sight. An event that does not
// matter has none.
func (p *Pass) NoteUnknown(kind model.EventKind, inputsOf func(*summary.Event) Inputs) {
	called, places := p.SeenByCallers(), map[string][]domain.Pos{}
	for body, e := range p.Events(kind) {
		for what, value := range inputsOf(e) {
			if !e.Inherited {
				places[what] = append(places[what], e.Origin)
			}
			for r := range NewIn(value) {
				if cause := p.causeOf(body, r, called[e.Pos]); cause != "" {
					p.note(e.Pos, fmt.Sprintf("cannot tell %s at %s: %s", what, p.Where(e.Origin), cause))
					break
				}
			}
		}
	}
	for _, what := range slices.Sorted(maps.Keys(places)) {
		slices.Sort(places[what])
		p.Count(what, len(slices.Compact(places[what])))
	}
}

// causeOf says why r is not known, or "" if it is, or if a caller in this package is asked instead.
func (p *Pass) causeOf(body *flow.FuncInfo, r domain.Ref, hasCallers bool) string {
	switch root := r.Root; {
	case root.Label != "" && r.Atom == root:
	case r.IsLost():
		return "it is computed, or lies beyond a bound"
	case hasCallers && (r.IsSymbolic() || r.IsAwaited()):
	case r.IsAwaited():
		return "it depends on a call whose callee is not known in this package"
	case root.Kind == domain.Havoc:
		if pos, escapes := body.Escapes(root.Parent); escapes {
			return "code that is not followed may change it, from " + p.Where(pos)
		}
		return "code that is not followed may change it"
	case root.Kind == domain.Unknown:
		return "it comes from code that is not followed, at " + p.Where(root.Pos)
	case root.Kind == domain.Global:
		return "it depends on the variable " + model.ShortName(root.Name)
	case root.Kind == domain.Param && p.Pkg.Name() == "main":
		return "it depends on " + root.Name + ", and no caller is in sight"
	}
	return ""
}

// NoteEscapes leaves a note for each object with one of these labels whose uses cannot all be seen.
func (p *Pass) NoteEscapes(labels ...model.Label) {
	for _, body := range p.Flow.Funcs {
		for _, site := range body.Allocs {
			name := shortLabel(site.Label)
			if slices.Contains(labels, site.Label) && site.Calls == [len(site.Calls)]domain.Pos{} {
				p.Count("the uses of each "+name, 1)
			}
			pos, escapes := body.Escapes(site)
			cause := "code that is not followed can reach it"
			if !escapes && body.Func.Name() == "main" {
				pos, escapes, cause = body.Pos, body.IsShared(site), "it is kept in a package variable"
			}
			if !escapes || !slices.Contains(labels, site.Label) {
				continue
			}
			if _, known := body.Uses(site); !known {
				p.note(pos, fmt.Sprintf("lost sight of the %s made at %s: %s", name, p.Where(site.Pos), cause))
			}
		}
	}
}

func shortLabel(label model.Label) string { return path.Base(string(label)) }

// SeenByCallers returns the statements whose events a caller in this package has too.
func (p *Pass) SeenByCallers() map[domain.Pos]bool {
	const name = "seen by callers"
	called, isKnown := p.Facts.Shared[name].(map[domain.Pos]bool)
	if !isKnown {
		called = map[domain.Pos]bool{}
		p.Facts.Shared[name] = called
		for _, body := range p.Flow.Funcs {
			for _, e := range body.Events {
				for _, hop := range append(e.Calls(), domain.Hop{Pos: e.Origin}) {
					if hop.Pos != e.Pos {
						called[hop.Pos] = true
					}
				}
			}
		}
	}
	return called
}

// Note says why the rule is silent about something.
func (p *Pass) Note(pos token.Pos, text string) { p.note(domain.Pos(pos), text) }

func (p *Pass) note(pos domain.Pos, text string) { p.Facts.AddNote(pos, p.Analyzer.Name, text) }
