package object

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A slicer says what may go into a value, through the helpers of one package. Unlike an operand, it does not tell a
// helper's calls apart, so it visits each value once. The result of other code is taken to be made from all its arguments.
type slicer struct {
	flow    *flow.Result
	callers map[*ssa.Function][]code.Call
}

func newSlicer(result *flow.Result) slicer {
	s := slicer{result, map[*ssa.Function][]code.Call{}}
	for _, body := range result.Funcs {
		for call := range code.Calls(body.Func) {
			s.callers[call.Callee] = append(s.callers[call.Callee], call)
		}
	}
	return s
}

func (s slicer) isHelper(call code.Call) bool { return s.flow.Info(call.Callee) != nil }

// exitsOf returns the returns of the helper that a value is a call of, if it is one.
func (s slicer) exitsOf(v ssa.Value) []*ssa.Return {
	if call, ok := code.CallOf(v); ok && s.isHelper(call) {
		return code.Returns(call.Callee)
	}
	return nil
}

// resultOf returns the call that an Extract takes a result from, and any other value as it is.
func resultOf(v ssa.Value) (call ssa.Value, index int) {
	if result, ok := v.(*ssa.Extract); ok {
		return result.Tuple, result.Index
	}
	return v, 0
}

// inputs returns the values that go into one, and whether it is one of them, as against being computed from them.
func (s slicer) inputs(v ssa.Value) (inputs []ssa.Value, areAlternatives bool) {
	call, index := resultOf(v)
	for _, exit := range s.exitsOf(call) {
		inputs = append(inputs, exit.Results[index])
	}
	if param, ok := v.(*ssa.Parameter); ok {
		for _, call := range s.callers[param.Parent()] {
			if arg := call.Arg(code.IndexOf(param)); arg != nil {
				inputs = append(inputs, arg)
			}
		}
	}
	if inputs != nil {
		return inputs, true
	}
	for _, input := range (operand{Value: v}).inputs() {
		inputs = append(inputs, input.Value)
	}
	_, isPhi := v.(*ssa.Phi)
	return inputs, isPhi
}

// pickers returns the tests that choose among a value's alternatives: a helper's returns, a variable's stores, or a Phi's edges.
func (s slicer) pickers(v ssa.Value) (tests []ssa.Value) {
	add := func(block, start *ssa.BasicBlock) {
		for _, bypass := range code.Bypasses(block) {
			if block.Parent() != start.Parent() || start.Dominates(bypass.Block()) {
				tests = append(tests, bypass.Cond)
			}
		}
	}
	call, _ := resultOf(v)
	for _, exit := range s.exitsOf(call) {
		add(exit.Block(), exit.Parent().Blocks[0])
	}
	switch v := v.(type) {
	case *ssa.Alloc:
		for _, store := range code.StoresInto(v) {
			if store.Block() != v.Block() {
				add(store.Block(), v.Block())
			}
		}
	case *ssa.Phi:
		for _, from := range v.Block().Preds {
			add(from, v.Block().Idom())
		}
	}
	return tests
}

// An objectPart is a place in an API object or a reconciler's request. Its path has an Element only if that may be any of a list.
type objectPart struct{ goType, path string }

// maxPath bounds the fields in a path, which a loop over a linked list would add to for ever.
const maxPath = 8

// partsIn returns those that go into a value, which may be nil.
func (s slicer) partsIn(v ssa.Value) (parts []objectPart) {
	type place struct {
		ssa.Value
		path string
	}
	seen := map[place]bool{}
	var visit func(v ssa.Value, path string)
	visit = func(v ssa.Value, path string) {
		if seen[place{v, path}] || strings.Count(path, ".") > maxPath {
			return
		}
		seen[place{v, path}] = true
		isObject := api.IsObject(v.Type()) && !types.IsInterface(v.Type()) && typeOf(v) != kube.MetaV1+".ObjectMeta"
		switch from, field := selection(v); {
		case isObject, typeOf(v) == api.ReconcileRequest:
			parts = append(parts, objectPart{typeOf(v), path})
		case code.Resolve(v) != v:
			visit(code.Resolve(v), path)
		case from != nil && picksOne(v):
			visit(from, path)
		case from != nil:
			visit(from, field+path)
		case code.Variable(v) != nil:
			for _, store := range code.StoresInto(v) {
				if stored := code.PathOf(store.Addr).Fields; overlap(stored, path) {
					visit(store.Val, path[min(len(stored), len(path)):])
				}
			}
		default:
			inputs, areAlternatives := s.inputs(v)
			for _, input := range inputs {
				if areAlternatives {
					visit(input, path)
				} else {
					visit(input, allOf(input))
				}
			}
		}
	}
	if v != nil {
		visit(v, allOf(v))
	}
	return parts
}

// picksOne reports whether a value is a map's entry under one key, or a list's at a constant index.
func picksOne(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Lookup:
		return true
	case *ssa.IndexAddr:
		return isConstant(v.Index)
	}
	return false
}

func isConstant(v ssa.Value) bool {
	_, is := v.(*ssa.Const)
	return is
}

// allOf returns the path to all that is in a value.
func allOf(v ssa.Value) string {
	switch v.Type().Underlying().(type) {
	case *types.Slice, *types.Map:
		return code.Element + "."
	}
	return ""
}

// selection is code.Step for API objects, with a dot after the field. A getter of the metadata selects its field, and
// ObjectMeta is left out, so that each way to a name has one path.
func selection(v ssa.Value) (from ssa.Value, field string) {
	from, field = code.Step(v)
	if call, ok := code.CallOf(v); ok && call.Package == kube.MetaV1 && len(call.Args) == 1 {
		if name, isGetter := strings.CutPrefix(call.Method, "Get"); isGetter {
			from, field = call.Arg(0), name
		}
	}
	if slices.Contains([]string{"", "ObjectMeta"}, field) {
		return from, ""
	}
	return from, field + "."
}

// overlap reports whether one of two paths lies within the other.
func overlap(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

func typeOf(v ssa.Value) string {
	if box, ok := v.(*ssa.MakeInterface); ok {
		v = box.X
	}
	return model.TypeName(v.Type())
}
