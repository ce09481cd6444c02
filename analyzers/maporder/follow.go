package maporder

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A taint says that an order lies in a value, at the path out. If it came with a parameter, it lay at the path in there.
type taint struct {
	value   ssa.Value
	in, out string // as in code.Path
	isHash  bool
	// isInObject says that it has been put in an API object, which the engine follows wherever that is held.
	isInObject bool
}

// A destination is where an order ends. The first two come first, since they must not be cut off.
type destination int

const (
	sorted destination = iota
	written
	result
	parameter
)

// A transfer takes what lies at the path In to a destination. For a result or a parameter, it then lies at the path Out in number Index.
type transfer struct {
	In     string           `json:"i,omitempty"`
	To     destination      `json:"t,omitempty"`
	Index  int              `json:"n,omitempty"`
	Out    string           `json:"o,omitempty"`
	IsHash bool             `json:"h,omitempty"`
	At     *report.Position `json:"a,omitempty"` // where it is written
	// IsCompared says that the order itself decides on the write.
	IsCompared bool `json:"c,omitempty"`
}

// at returns the taint that a transfer gives the caller.
func (t transfer) at(call code.Call, out string) (taint, bool) {
	switch {
	case t.To == parameter && call.Arg(t.Index) != nil:
		return taint{value: call.Arg(t.Index), out: out, isHash: t.IsHash}, true
	case t.To != result || call.Value() == nil:
		return taint{}, false
	case call.Common().Signature().Results().Len() > 1:
		out = fmt.Sprint(t.Index, ".", out)
	}
	return taint{value: call.Value(), out: out, isHash: t.IsHash}, true
}

// The bounds of one walk.
const (
	maxIn, maxOut = 3, 10 // fields in a path
	maxTaints     = 2000
)

// A walk follows one order through a function and its closures, in no order of time.
type walk struct {
	*summaries
	fn *ssa.Function
	// isSymbolic says that the order may lie anywhere below the start, which is a parameter.
	isSymbolic bool
	start      ssa.Value
	seen       map[taint]bool
	queue      []taint
	ends       []transfer
	// guarded are the writes that a condition decides. They count only if the order is compared: else it is not what causes them.
	guarded    []transfer
	isCompared bool
	// isHeld says that an object with the order is handed on in a way that the walk cannot follow, and isWritten that
	// the engine has seen such an object reach a write untouched.
	isHeld, isWritten bool
}

func follow(all *summaries, fn *ssa.Function, start taint, isSymbolic bool) []transfer {
	w := &walk{summaries: all, fn: fn, isSymbolic: isSymbolic, start: start.value, seen: map[taint]bool{}}
	for w.store(start, start.value, start.out); len(w.queue) > 0; w.queue = w.queue[1:] {
		if len(w.seen) > maxTaints {
			return []transfer{{To: sorted}} // for all that is known
		}
		w.spread(w.queue[0])
	}
	if w.isHeld && !w.isWritten {
		w.ends = append(w.ends, transfer{To: sorted})
	}
	if w.isCompared {
		w.ends = append(w.ends, w.guarded...)
		for i := range w.ends {
			w.ends[i].IsCompared = w.ends[i].To == written
		}
	}
	return w.ends
}

// spread takes a taint to the other names of its value, and to all that uses it.
func (w *walk) spread(t taint) {
	if body := w.Flow.Info(t.value.Parent()); body != nil {
		if !w.isSymbolic && t.out != "" && api.IsObject(t.value.Type()) {
			t.isInObject = true
			w.followObject(t, body)
		}
		for _, alias := range body.Aliases(t.value) {
			w.add(t, alias, t.out)
		}
	}
	if t.value.Referrers() != nil {
		for _, use := range *t.value.Referrers() {
			w.step(t, use)
		}
	}
}

func (w *walk) add(t taint, v ssa.Value, out string) {
	t.value, t.out = v, out
	isWithinBounds := strings.Count(t.in, ".") <= maxIn && strings.Count(out, ".") <= maxOut
	if v != nil && isWithinBounds && !w.seen[t] {
		w.seen[t], w.queue = true, append(w.queue, t)
	}
}

func (w *walk) end(t taint, end transfer) {
	end.In, end.IsHash = t.in, t.isHash
	if !slices.ContainsFunc(w.ends, func(other transfer) bool { other.At = end.At; return other == end }) {
		w.ends = append(w.ends, end)
	}
}

// store taints a value, and all from which it is selected.
func (w *walk) store(t taint, v ssa.Value, out string) {
	for v != nil {
		w.add(t, v, out)
		param, ok := v.(*ssa.Parameter)
		isOtherParam := ok && param.Parent() == w.fn && v != w.start
		if isOtherParam && code.IsReference(v.Type()) {
			w.end(t, transfer{To: parameter, Index: code.IndexOf(param), Out: out})
		}
		from, field := code.Step(v)
		if field != "" {
			out = field + "." + out
		} else if inner := code.Resolve(v); inner != v && !w.seen[taint{inner, t.in, out, t.isHash, t.isInObject}] {
			w.store(t, inner, out)
		}
		v = from
	}
}

// narrow returns the taint of what lies at a path in t's value.
func (w *walk) narrow(t taint, path string) (taint, bool) {
	if rest, ok := strings.CutPrefix(t.out, path); ok {
		t.out = rest
		return t, true
	}
	rest, ok := strings.CutPrefix(path, t.out)
	t.in, t.out = t.in+rest, ""
	return t, ok && w.isSymbolic
}

func (w *walk) step(t taint, use ssa.Instruction) {
	switch at := use.(type) {
	case *ssa.Phi, *ssa.ChangeType, *ssa.Convert, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.Slice, *ssa.UnOp:
		w.add(t, at.(ssa.Value), t.out)
	case *ssa.TypeAssert:
		w.add(t, at, map[bool]string{true: "0."}[at.CommaOk]+t.out)
	case *ssa.Extract:
		if rest, ok := strings.CutPrefix(t.out, fmt.Sprint(at.Index, ".")); ok {
			w.add(t, at, rest)
		}
	case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr:
		if element, ok := at.(*ssa.IndexAddr); ok && element.X == t.value && t.out == "" {
			for _, built := range gatheredOver(element) {
				w.store(taint{in: t.in, isHash: isHash(built)}, built, "")
			}
		}
		if from, field := code.Step(at.(ssa.Value)); from == t.value {
			if inner, ok := w.narrow(t, field+"."); ok && (inner.in == t.in || mayContainList(at.(ssa.Value).Type())) {
				w.add(inner, at.(ssa.Value), inner.out)
			}
		}
	case *ssa.BinOp:
		if at.Op == token.ADD {
			w.add(t, at, t.out)
		} else if t.out == "" && code.IsEquality(at) && !code.IsZero(at.Y) {
			if w.isCompared = true; t.isHash {
				w.write(t, at, w.placeOf(at), true)
			}
		}
	case *ssa.Store:
		if at.Val == t.value && !isOnlyForNew(at) {
			w.store(t, at.Addr, t.out)
		}
	case *ssa.MapUpdate:
		if at.Value == t.value && t.isHash { // as in an annotation, which is there to be compared
			w.write(t, at, w.placeOf(at), true)
		} else if at.Value == t.value {
			w.store(t, at.Map, code.Element+"."+t.out)
		}
	case *ssa.MakeClosure:
		w.add(t, at.Fn.(*ssa.Function).FreeVars[slices.Index(at.Bindings, t.value)], t.out)
	case *ssa.Return:
		if at.Parent() == w.fn {
			w.end(t, transfer{To: result, Index: slices.Index(at.Results, t.value), Out: t.out})
		}
	case ssa.CallInstruction:
		call, _ := code.CallOf(at)
		w.call(t, call)
	}
}

func mayContainList(t types.Type) bool {
	_, isBasic := code.Pointee(t).Underlying().(*types.Basic)
	return !isBasic
}

func (w *walk) placeOf(at ssa.Instruction) *report.Position { return new(w.PlaceOf(at.Pos())) }

func (w *walk) write(t taint, by ssa.Instruction, at *report.Position, isCompared bool) {
	end := transfer{In: t.in, To: written, At: at, IsCompared: isCompared}
	if isCompared || code.Conditions(by.Block()) == nil {
		w.end(t, end)
	} else if !slices.ContainsFunc(w.guarded, func(other transfer) bool { return other.In == t.in }) {
		w.guarded = append(w.guarded, end)
	}
}
