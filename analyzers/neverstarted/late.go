package neverstarted

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkLateRequests reports the informers that no Start of their factory can follow.
func checkLateRequests(pass *wiring.Pass, body *flow.FuncInfo, factory *domain.Atom) {
	uses := func(kind model.EventKind) []*summary.Event {
		return slices.DeleteFunc(slices.Collect(body.Of(kind)), func(e *summary.Event) bool { return !e.Subject().Has(factory) })
	}
	starts := uses(kube.Start)
	if len(uses(kube.RunInformer)) > 0 || !controlsStart(body, factory, starts) {
		return
	}
	var covered, late []*summary.Event
	for _, request := range uses(kube.Request) {
		if slices.ContainsFunc(starts, func(start *summary.Event) bool { return mayCover(body, start, request, factory) }) {
			covered = append(covered, request)
		} else {
			late = append(late, request)
		}
	}
	for _, request := range late {
		i := slices.IndexFunc(starts, func(start *summary.Event) bool { return body.MayPrecede(start, request, factory) })
		if i < 0 || slices.ContainsFunc(covered, func(other *summary.Event) bool { return mayBeSame(request, other) }) {
			continue
		}
		covered = append(covered, request) // one finding for each informer
		pass.Report(report.Finding{
			Pos:    leadingCall(pass, body, request),
			Claims: report.Claims("late", informerName(request)),
			Message: fmt.Sprintf("%s is first requested at %s, after its factory's last Start at %s, so it never runs and its lister stays empty; request it before Start, or call Start again",
				informerName(request), pass.Where(request.Origin), pass.Where(starts[i].Origin)),
			Trace: pass.Trace(wiring.At(factory.Pos, "the informer factory is made"), wiring.At(starts[i].Origin, "it is started"),
				request.Calls(), wiring.At(request.Origin, "the informer is requested")),
		})
	}
}

// mayCover reports whether a Start may come after a request. A callback cannot run before the statement that hands it
// over, and a Start that is itself a go statement is taken to be over by the time that one runs.
func mayCover(body *flow.FuncInfo, start, request *summary.Event, factory *domain.Atom) bool {
	_, isGo := body.Instruction(start.Point).(*ssa.Go)
	isPrompt := start.Timing == summary.Now || isGo && start.Pos == start.Origin
	if isPrompt && request.Timing == summary.Later && body.Instruction(request.Point) != nil {
		return request.Point.SameInstruction(start.Point) || body.LeadsTo(request, start) || !body.LeadsTo(start, request)
	}
	return body.MayPrecede(request, start, factory)
}

// controlsStart reports whether a function decides alone what its factory starts. Unknown code that
// gets the factory only after the last Start is taken to read from it, and not to start it again.
func controlsStart(body *flow.FuncInfo, factory *domain.Atom, starts []*summary.Event) bool {
	lost, escapes := body.Escapes(factory)
	at, lent := body.Lent(factory)
	if lent && (!escapes || at < lost) {
		lost, escapes = at, true
	}
	mayStartElsewhere := !lent && body.IsShared(factory)
	return !mayStartElsewhere && !slices.ContainsFunc(starts, func(start *summary.Event) bool { return escapes && lost <= start.Pos })
}

// mayBeSame reports whether two requests may be for one informer.
func mayBeSame(a, b *summary.Event) bool {
	kindA, resourceA := requestedResource(a)
	kindB, resourceB := requestedResource(b)
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	return !differ(kindA, kindB) && !differ(resourceA, resourceB)
}

func informerName(request *summary.Event) string {
	kind, resource := requestedResource(request)
	return strings.TrimSpace(model.BareName(kind) + resource + " informer")
}

// leadingCall returns the last call on the way to a request that is written in the body's own
// declaration. Those beyond it may have other callers, for which they are right.
func leadingCall(pass *wiring.Pass, body *flow.FuncInfo, request *summary.Event) token.Pos {
	pos := pass.Flow.Local(request.Pos)
	for _, node := range pass.Syntax(pass.Flow.Local(body.Pos)) {
		if decl, ok := node.(*ast.FuncDecl); ok {
			for _, hop := range append(request.Calls(), domain.Hop{Pos: request.Origin}) {
				if at := pass.Flow.Local(hop.Pos); decl.Pos() <= at && at < decl.End() {
					pos = at
				}
			}
		}
	}
	return pos
}
