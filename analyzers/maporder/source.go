package maporder

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/report"
)

// A source is a value whose order is that of a map.
type source struct {
	start taint
	place report.Position // where the map is read
	pos   token.Pos       // the statement of this function that leads there
}

// sourcesIn returns those of a function and of its closures.
func sourcesIn(all *summaries, fn *ssa.Function) (sources []source) {
	add := func(pos token.Pos, values ...ssa.Value) {
		for _, v := range values {
			sources = append(sources, source{taint{value: v, isHash: isHash(v)}, all.PlaceOf(pos), pos})
		}
	}
	for instruction := range code.Instructions(fn) {
		switch at := instruction.(type) {
		case *ssa.Range:
			if mayHaveTwo(at.X) {
				add(at.Pos(), gatheredBy(at)...)
			}
		case *ssa.Call:
			call, _ := code.CallOf(at)
			switch {
			case isMapIterator(at.Call.Value) && code.FunctionOf(call.Arg(1)) != nil: // the body of a range over it
				body := code.FunctionOf(call.Arg(1))
				add(at.Call.Value.Pos(), gathered(body.Blocks, func(v ssa.Value) bool { return v.Parent() != body && !isNestedIn(v.Parent(), body) })...)
			case call.Is("slices", "Collect", "AppendSeq") && isMapIterator(call.Last()), call.Is("golang.org/x/exp/maps", "Keys", "Values"),
				call.Is("k8s.io/apimachinery/pkg/util/sets", "UnsortedList"):
				add(at.Pos(), at)
			}
			sources = append(sources, madeBy(all, call)...)
		}
	}
	for _, closure := range fn.AnonFuncs {
		sources = append(sources, sourcesIn(all, closure)...)
	}
	return sources
}

func madeBy(all *summaries, call code.Call) (sources []source) {
	callees, _ := calleesOf(all, call)
	for _, callee := range callees {
		for _, m := range callee.Exports {
			if start, ok := m.at(call, m.Out); ok {
				sources = append(sources, source{start, m.Range, call.Pos()})
			}
		}
	}
	return sources
}

func isMapIterator(v ssa.Value) bool {
	call, ok := code.CallOf(code.Resolve(v))
	return ok && call.Is("maps", "Keys", "Values", "All") && mayHaveTwo(call.Arg(1))
}

// mayHaveTwo reports whether a value is a map, other than one that is made here and given a single key.
func mayHaveTwo(v ssa.Value) bool {
	if _, isMap := code.CoreType(v.Type()).(*types.Map); !isMap {
		return false
	}
	made, isMade := code.Resolve(v).(*ssa.MakeMap)
	if !isMade {
		return true
	}
	keys := map[string]bool{}
	for _, use := range code.Uses(made) {
		if update, ok := use.(*ssa.MapUpdate); ok {
			if _, isConstant := update.Key.(*ssa.Const); !isConstant && update.Block() != made.Block() {
				return true // it may be in a loop
			}
			keys[update.Key.Name()] = true
		} else if !onlyReadsMap(use) {
			return true
		}
	}
	return len(keys) > 1
}

func onlyReadsMap(use ssa.Instruction) bool {
	call, isCall := code.CallOf(use)
	if !isCall {
		return isRange(use)
	}
	return call.Name == "len" || call.Is("maps", "Keys", "Values", "All")
}

func isRange(instruction ssa.Instruction) bool {
	_, ok := instruction.(*ssa.Range)
	return ok
}
