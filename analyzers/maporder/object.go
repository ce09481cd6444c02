package maporder

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/object"
)

// followObject asks the engine where an object with an order in it is written, however the object gets there.
func (w *walk) followObject(t taint, body *flow.FuncInfo) {
	part, given := object.PartAt(strings.TrimSuffix(t.out, ".")), body.Value(t.value).Only()
	if given == nil {
		return
	}
	for _, o := range object.In(w.Pass, body) {
		if o.Atom != given || isTouchedElsewhere(o, part) {
			continue
		}
		for _, write := range o.Steps.Of(object.Update|object.Patch|object.Upsert, part) {
			if _, isDirect := o.Call(write); !isDirect && write.IsSure && w.isUnconditional(write) {
				w.isWritten = true
				w.end(t, transfer{To: written, At: new(w.Portable(write.Event.Origin))})
			}
		}
	}
}

// isTouchedElsewhere reports whether a callee, other than the one that makes the object, may sort or replace a part.
func isTouchedElsewhere(o *object.Object, part object.Part) bool {
	birth, isMade := o.Func.Birth(o.Atom)
	return slices.ContainsFunc(o.Steps.Of(object.Assign|object.Copy|object.Escape|object.Fetch, part), func(s object.Step) bool {
		isOwn := s.Action == object.Change && !s.Event.Inherited
		return !isOwn && (!isMade || !s.Event.Point.SameInstruction(birth))
	})
}

// isUnconditional reports whether no test decides on a write. The engine counts a loop as one, so where it has met
// any, the calls on the way are looked at.
func (w *walk) isUnconditional(write object.Step) bool {
	if !write.Event.Conditional && len(write.Event.Guards) == 0 && !write.Event.InCallback {
		return true
	}
	way := map[token.Pos]bool{}
	for _, hop := range append(write.Event.Calls(), domain.Hop{Pos: write.Event.Pos}, domain.Hop{Pos: write.Event.Origin}) {
		if way[w.Flow.Local(hop.Pos)] = true; way[token.NoPos] && write.Event.Conditional {
			return false
		}
	}
	for _, fn := range w.Functions() {
		for call := range code.Calls(fn) {
			if call.Pos().IsValid() && way[call.Pos()] && code.Conditions(call.Block()) != nil {
				return false
			}
		}
	}
	return true
}

// isOnlyForNew reports whether a store goes to an object that a test has shown not to exist yet, so that it is only created.
func isOnlyForNew(store *ssa.Store) bool {
	root := code.PathOf(store.Addr).Root
	for branch, taken := range code.Branches(store.Block()) {
		subject, isZero := code.EdgeTest(branch.Block(), taken)
		if call, ok := code.CallOf(subject); ok && call.Method == "IsZero" && call.Arg(0) != nil {
			subject, isZero = call.Arg(0), !isZero
		}
		if subject == nil || !isZero {
			continue
		}
		if path := code.PathOf(subject); path.Root == root && setByServer.MatchString(path.Fields) {
			return true
		}
	}
	return false
}

var setByServer = regexp.MustCompile(`^ObjectMeta\.(CreationTimestamp|ResourceVersion|UID)\.`)
