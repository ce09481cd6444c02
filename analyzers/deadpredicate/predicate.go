package deadpredicate

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
)

const predicatePkg = api.Runtime + "/pkg/predicate"

// A predicate is dead, for a kind with no generation, if it lets an update through only when the generation has changed.

// A summary says what is dead of that which a function makes.
type summary struct {
	// Result is its predicate, one in its list, or its option. For a function of an event, it is its answer.
	Result bool `json:"r,omitempty"`
	// Variables are those that a package's initialiser sets to one.
	Variables []string `json:"v,omitempty"`
	// Filters has, for each parameter that is a predicate, the kinds with no generation that it is put before.
	Filters map[int][]string `json:"f,omitempty"`
}

var summarised = wiring.NewSummary("deadpredicate", summarise)

type judge struct {
	*wiring.Summaries[summary]
	supposed ssa.Value // a parameter that is taken to be dead, or nil
}

func summarise(all *wiring.Summaries[summary], fn *ssa.Function) (s summary) {
	j, results := judge{Summaries: all}, fn.Signature.Results()
	for _, param := range fn.Params {
		if !isPredicateType(param.Type()) {
			continue
		}
		if kinds := j.filtersOf(param); kinds != nil {
			if s.Filters == nil {
				s.Filters = map[int][]string{}
			}
			s.Filters[code.IndexOf(param)] = kinds
		}
	}
	if fn.Name() != "init" && (results.Len() != 1 || !isPredicateType(results.At(0).Type()) && !takesUpdate(fn)) {
		return s
	}
	alive := false
	for instruction := range code.Instructions(fn) {
		switch at := instruction.(type) {
		case *ssa.Return:
			if len(at.Results) == 1 && !code.IsZero(at.Results[0]) {
				isDead := j.isDead(at.Results[0]) || j.hasDead(at.Results[0]) || j.isDeadOption(at.Results[0]) || j.needsGeneration(at.Results[0], at.Block(), 0)
				s.Result, alive = s.Result || isDead, alive || !isDead
			}
		case *ssa.Store:
			if path := code.PathOf(at.Addr); fn.Name() == "init" {
				if variable, ok := path.Root.(*ssa.Global); ok && (path.Fields == "" && (j.isDead(at.Val) || j.hasDead(at.Val)) || path.Fields == "UpdateFunc." && j.returnsDead(code.FunctionOf(at.Val))) {
					s.Variables = append(s.Variables, variable.Name())
				}
			}
		}
	}
	s.Result = s.Result && !alive
	return s
}

func isPredicateType(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return api.HasMethod(t, "Generic") || strings.HasPrefix(model.TypeName(t), builderPkg+".")
}

func takesUpdate(fn *ssa.Function) bool {
	return len(fn.Params) > 0 && strings.HasSuffix(model.TypeName(fn.Params[len(fn.Params)-1].Type()), "UpdateEvent")
}

func (j judge) returnsDead(fn *ssa.Function) bool {
	s, _ := j.Of(fn)
	return s.Result
}

func (j judge) isDead(v ssa.Value) bool {
	if v = code.Resolve(v); v == j.supposed {
		return true
	}
	name := model.TypeName(v.Type())
	if call, ok := code.CallOf(v); ok {
		parts := code.Elements(call.Last())
		switch {
		case call.Is(predicatePkg, "And"):
			return j.hasDead(call.Last())
		case call.Is(predicatePkg, "Or"):
			return len(parts) > 0 && isLiteral(call.Last()) && !slices.ContainsFunc(parts, func(part ssa.Value) bool { return !j.isDead(part) })
		case j.returnsDead(call.Callee):
			return true
		}
	}
	switch updates := code.FieldOf(v, "UpdateFunc"); {
	case strings.HasPrefix(name, predicatePkg+".") && strings.HasSuffix(name, "GenerationChangedPredicate"):
		return true
	case strings.HasPrefix(name, predicatePkg+".") && len(updates) == 1:
		return j.returnsDead(code.FunctionOf(updates[0]))
	case !types.IsInterface(v.Type()) && api.HasMethod(v.Type(), "Generic") && !strings.HasPrefix(name, predicatePkg+"."):
		method, _, _ := types.LookupFieldOrMethod(v.Type(), true, nil, "Update")
		if method, ok := method.(*types.Func); ok {
			return strings.HasSuffix(model.FuncName(method), "GenerationChangedPredicate.Update") || j.returnsDead(j.Functions()[0].Prog.FuncValue(method.Origin()))
		}
	}
	return j.isDeadVariable(v)
}

// isLiteral reports whether all of a list's elements are in sight.
func isLiteral(list ssa.Value) bool {
	slice, ok := code.Resolve(list).(*ssa.Slice)
	return ok && code.Variable(slice.X) != nil
}

func (j judge) isDeadVariable(v ssa.Value) bool {
	path := code.PathOf(v)
	variable, ok := path.Root.(*ssa.Global)
	if !ok || path.Fields != "" {
		return false
	}
	pkg := variable.Pkg.Pkg.Path()
	s, _ := j.Imported(pkg, pkg+".init")
	if pkg == j.Pkg.Path() {
		s, _ = j.Of(variable.Pkg.Func("init"))
	}
	return slices.Contains(s.Variables, variable.Name())
}

// hasDead reports whether a list of predicates, all of which must pass, has a dead one.
func (j judge) hasDead(list ssa.Value) bool {
	if _, isList := list.Type().Underlying().(*types.Slice); !isList {
		return false
	}
	call, isCall := code.CallOf(code.Resolve(list))
	return code.Resolve(list) == j.supposed || isCall && j.returnsDead(call.Callee) || j.isDeadVariable(list) || slices.ContainsFunc(code.Elements(list), j.isDead)
}

func (j judge) isDeadOption(option ssa.Value) bool {
	call, ok := code.CallOf(code.Resolve(option))
	return ok && (call.Is(builderPkg, "WithPredicates") && j.hasDead(call.Last()) || j.returnsDead(call.Callee))
}

// needsGeneration reports whether an answer that is given in a block can be true only if two generations differ.
func (j judge) needsGeneration(answer ssa.Value, block *ssa.BasicBlock, depth int) bool {
	if comparesGenerations(answer, token.NEQ) {
		return true
	}
	for ; block.Idom() != nil; block = block.Idom() {
		if branch, ok := block.Idom().Instrs[len(block.Idom().Instrs)-1].(*ssa.If); ok && len(block.Preds) == 1 {
			if comparesGenerations(branch.Cond, map[bool]token.Token{true: token.NEQ, false: token.EQL}[block.Idom().Succs[0] == block]) {
				return true
			}
		}
	}
	phi, ok := answer.(*ssa.Phi)
	if !ok || depth > 3 {
		return false
	}
	needs := false
	for i, edge := range phi.Edges {
		if !code.IsZero(edge) {
			if needs = j.needsGeneration(edge, phi.Block().Preds[i], depth+1); !needs {
				return false
			}
		}
	}
	return needs
}

func comparesGenerations(v ssa.Value, op token.Token) bool {
	isGeneration := func(v ssa.Value) bool {
		call, isCall := code.CallOf(v)
		return isCall && call.Method == "GetGeneration" || strings.HasSuffix(code.PathOf(v).Fields, "ObjectMeta.Generation.")
	}
	comparison, ok := v.(*ssa.BinOp)
	return ok && comparison.Op == op && isGeneration(comparison.X) && isGeneration(comparison.Y)
}
