package wiring

import (
	"iter"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/report"
)

// An event passes up the call chain, so a rule meets it once in each caller. This file tells which of those meetings counts.

// Events visits each function's events of these kinds, also those that it has from its callees.
func (p *Pass) Events(kinds ...model.EventKind) iter.Seq2[*flow.FuncInfo, *summary.Event] {
	return func(yield func(*flow.FuncInfo, *summary.Event) bool) {
		for _, body := range p.Flow.Funcs {
			for e := range body.Of(kinds...) {
				if !yield(body, e) {
					return
				}
			}
		}
	}
}

// Judge puts a test to each event of these kinds, and reports a cause once: in the innermost function that knows enough
// for the test to find it. test is also shown events as callees saw them, so it must not report by itself.
func (p *Pass) Judge(test func(*flow.FuncInfo, *summary.Event) (report.Finding, bool), kinds ...model.EventKind) {
	for body, e := range p.Events(kinds...) {
		finding, found := test(body, e)
		if inner := e.InCallee(); found && inner != nil {
			_, foundThere := test(body, inner)
			found = !foundThere
		}
		if found {
			p.Report(finding)
		}
	}
}

// Written visits a function's events of these kinds, but for those that it has from its callees.
func Written(body *flow.FuncInfo, kinds ...model.EventKind) iter.Seq[*summary.Event] {
	return func(yield func(*summary.Event) bool) {
		for e := range body.Of(kinds...) {
			if !e.Inherited && !yield(e) {
				return
			}
		}
	}
}

// IsNew reports whether a function is the first on the way up to know all these arguments of an event. If it is not,
// a callee has judged them.
func IsNew(values ...domain.Value) bool {
	return slices.ContainsFunc(values, func(v domain.Value) bool {
		return slices.ContainsFunc(v.Refs, func(r domain.Ref) bool { return !r.SeenInCallee })
	})
}

// NewIn visits the alternatives of an event's argument that no callee has judged.
func NewIn(v domain.Value) iter.Seq[domain.Ref] {
	return func(yield func(domain.Ref) bool) {
		for _, r := range v.Refs {
			if !r.SeenInCallee && !yield(r) {
				return
			}
		}
	}
}
