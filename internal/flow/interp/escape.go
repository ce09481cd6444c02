package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

func (it *interpreter) mayLeadToObjects(t types.Type) bool {
	return !code.IsScalar(t) && it.Program.Types.Follows(t)
}

func (it *interpreter) escapeTyped(v ssa.Value) {
	if it.mayLeadToObjects(v.Type()) {
		it.Escape(it.Value(v))
	}
}

// Escape hands values to unknown code, which may keep and change all that they lead to, and call the
// functions there.
func (it *interpreter) Escape(values ...domain.Value) { exposure{it: it, kept: true}.expose(values...) }

// Change lets unknown code write to all that v leads to.
func (it *interpreter) Change(v domain.Value) { exposure{it: it}.expose(v) }

// An exposure is one walk over what unknown code is given.
type exposure struct {
	it      *interpreter
	kept    bool
	isCall  bool                    // of an unresolved call, which callers may find to keep it
	pending *summary.UnresolvedCall // the call that is given it all, if callers will make that
	seen    map[*domain.Atom]escapes.Route
	// inCallback says that it is a callee's callback that hands the values over.
	inCallback bool
}

func (x exposure) expose(values ...domain.Value) {
	for _, v := range values {
		x.walk(v, nil, nil, len(v.Fields) == 0)
	}
}

// walk visits what v leads to by route r. holder is the object that v was loaded from, if any.
func (x *exposure) walk(v domain.Value, r escapes.Route, holder *domain.Atom, direct bool) {
	for _, ref := range v.Refs {
		// What the holder had at first gets out with it.
		if holder == nil || !memory.IsInitialOf(ref.Atom, holder) {
			x.visit(ref.Atom, r, direct)
		}
	}
	for _, m := range v.Fields {
		x.walk(m.Value, x.it.Program.Scope.Extend(r, m.Key), holder, false)
	}
}

func (x *exposure) visit(a *domain.Atom, r escapes.Route, direct bool) {
	mayBeCalled := a.Kind == domain.Func && x.kept
	if mayBeCalled && !x.it.shallow && x.it.Program.SummaryNamed(a.Name).ConcernsRoot() {
		x.it.CallLater(domain.Only(a), "", nil, summary.Later)
	}
	if !a.IsPointer() || a == x.it.Universe.Top {
		return
	}
	if first, seen := x.seen[a]; seen {
		if len(first) == 0 || slices.Equal(first, r) {
			return
		}
		r = nil // two routes count as an open one, which ends the walk round a cycle
	} else if x.seen == nil {
		x.seen = map[*domain.Atom]escapes.Route{}
	}
	x.seen[a] = r
	if a.IsClosure() && !x.it.shallow && x.it.Program.SummaryNamed(a.Name) != nil {
		if x.kept && !a.RanBelow { // else its events are inherited, and were judged there
			x.it.CallLater(domain.Only(a), "", nil, summary.Later)
		} else {
			x.it.preview(domain.Only(a), "", nil)
		}
		return
	}
	if x.kept || x.isCall {
		x.it.NoteExposure(a, x.it.Timing, x.inCallback)
	}
	if x.kept {
		x.it.Escaped.AddBy(a, x.it.Pos, r)
	}
	_, written := x.it.Memory.Written(x.it.Memory.Heap, a.Object())
	if written {
		x.walk(x.it.Memory.At(x.it.Memory.Heap, a), r, a.Object(), false)
	}
	switch {
	case !written && !direct || a.IsOutOfSight():
	case x.pending != nil:
		x.handOver(a)
	default:
		x.it.Memory.StoreMaybe(domain.Only(a), x.it.Memory.ChangedAt(a, 0))
	}
}

// EscapeInCallee is escape for what a callee hands over. inCallback tells, by index, the values that only its callbacks do.
func (it *interpreter) EscapeInCallee(values []domain.Value, inCallback func(int) bool) {
	x := exposure{it: it, kept: true}
	for i, v := range values {
		x.inCallback = inCallback(i)
		x.walk(v, nil, nil, len(v.Fields) == 0)
	}
}
