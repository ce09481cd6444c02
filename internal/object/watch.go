package object

import (
	"go/token"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A Watch is a For, an Owns, a Watches or a source.Kind whose handler wants updates.
type Watch struct {
	Pos domain.Pos
	// Types are the Go types that it is known to watch.
	Types []string
}

// A Filter is a place where predicates are put before watches.
type Filter struct {
	Pos     token.Pos
	Watches []Watch
	// IsOfBuilder says that the predicate is given to WithEventFilter, and IsPassed that a call at Pos passes it on.
	IsOfBuilder, IsPassed bool
}

// Filters returns those that let an update through only if a predicate that passes the test does.
func Filters(pass *wiring.Pass, test PredicateTest) (filters []Filter) {
	for body, e := range pass.Events(kube.Filter) {
		view, predicates := events.FilterOf(e), predicateView{body, test}
		isPassed := e.Inherited && takesPredicates(e.InCallee(), test) && wiring.IsNew(view.Leaves)
		isJudgedInCallee := e.Inherited && !isPassed && !wiring.IsNew(view.Types)
		if e.ControlDependent || isJudgedInCallee {
			continue
		}
		for _, r := range view.Predicates.Refs {
			f := Filter{Pos: statementOf(body, e), IsOfBuilder: r.Label == kube.EventFilter}
			if !predicates.requires(r.Atom) || !f.IsOfBuilder && !isPaired(body, e, r.Atom) {
				continue
			}
			if f.IsOfBuilder && (!e.Inherited || isWrittenIn(body, r.Pos)) {
				f.Pos = pass.Flow.SitePos(r.Atom)
			}
			f.Watches, f.IsPassed = watchesOf(body, view.Watches), isPassed && !isWrittenIn(body, e.Origin)
			if i := slices.IndexFunc(filters, func(other Filter) bool { return other.Pos == f.Pos }); i >= 0 {
				filters[i].Watches = append(filters[i].Watches, f.Watches...)
			} else {
				filters = append(filters, f)
			}
		}
	}
	return filters
}

// CountWatches returns how many the package's own calls set up.
func CountWatches(pass *wiring.Pass) (n int) {
	for _, body := range pass.Flow.Funcs {
		for a := range body.Sites() {
			if a.Label == kube.Watched && a.Arrival() == a.Pos {
				n++
			}
		}
	}
	return n
}

// takesPredicates reports whether a callee has some that only its callers can judge.
func takesPredicates(filter *summary.Event, test PredicateTest) bool {
	return slices.ContainsFunc(events.FilterOf(filter).Leaves.Refs, func(r domain.Ref) bool {
		return r.IsInput() || r.Root.Kind == domain.Global && !test(r.Root.Name)
	})
}

// isPaired reports whether each kind of a watch meets its predicates. Where a loop goes over a table of kinds, a test
// or the table itself may keep some of them apart.
func isPaired(body *flow.FuncInfo, e *summary.Event, predicates *domain.Atom) bool {
	view := events.FilterOf(e)
	if len(view.Types.Refs) == 1 {
		return true
	}
	if inner := e.InCallee(); inner != nil && inner.Conditional {
		return false
	}
	at := body.Instruction(e.Point)
	isUnconditional := at != nil && code.Conditions(at.Block()) == nil
	return isUnconditional && len(view.Predicates.Refs) == 1 && partsOf(body, predicates).Only() != nil
}

func watchesOf(body *flow.FuncInfo, watched domain.Value) (watches []Watch) {
	for _, r := range watched.Refs {
		if r.Label != kube.Watched {
			continue
		}
		content, w := body.Final(domain.Only(r.Atom)), Watch{Pos: r.Pos}
		isFuncs := func(goType domain.Ref) bool { return strings.HasSuffix(goType.Name, "Funcs") }
		if body.Select(content, kube.HandlerTypeField).All(isFuncs) && body.Select(content, kube.OnUpdateField).IsZero() {
			continue
		}
		for _, goType := range body.Select(content, kube.TypeField).Refs {
			if goType.Kind == domain.Const {
				w.Types = append(w.Types, goType.Name)
			}
		}
		watches = append(watches, w)
	}
	return watches
}
