package maporder

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
)

// A source is a value whose order is that of a map.
type source struct {
	start taint
	place inventory.Place // where the map is read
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
				add(at.Call.Value.Pos(), gathered(body.Blocks, func(v ssa.Value) bool { return v.Parent() != body })...)
			case call.Is("slices", "Collect", "AppendSeq") && isMapIterator(call.Last()), call.Is("golang.org/x/exp/maps", "Keys", "Values"),
				call.Is("k8s.io/apimachinery/pkg/util/sets", "UnsortedList"):
				add(at.Pos(), at)
			}
			callee, _ := all.Of(call.Callee)
			for _, m := range callee.Made {
				if start, ok := m.at(call, m.Out); ok {
					sources = append(sources, source{start, m.Range, at.Pos()})
				}
			}
		}
	}
	for _, closure := range fn.AnonFuncs {
		sources = append(sources, sourcesIn(all, closure)...)
	}
	return sources
}

func isMapIterator(v ssa.Value) bool {
	call, ok := code.CallOf(code.Resolve(v))
	return ok && call.Is("maps", "Keys", "Values", "All") && mayHaveTwo(call.Arg(1))
}

// mayHaveTwo reports whether a value is a map, other than a literal of one entry.
func mayHaveTwo(v ssa.Value) bool {
	if _, isMap := v.Type().Underlying().(*types.Map); !isMap {
		return false
	}
	literal, isLiteral := code.Resolve(v).(*ssa.MakeMap)
	if !isLiteral {
		return true
	}
	entries := 0
	for _, use := range code.Uses(literal) {
		if update, ok := use.(*ssa.MapUpdate); ok && update.Block() == literal.Block() {
			entries++
		} else if call, isCall := code.CallOf(use); isCall && call.Package != "maps" && call.Name != "len" || !isCall && !isRange(use) {
			return true
		}
	}
	return entries > 1
}

func isRange(instruction ssa.Instruction) bool {
	_, ok := instruction.(*ssa.Range)
	return ok
}

// gatheredBy returns what a loop over a map builds up.
func gatheredBy(loop *ssa.Range) []ssa.Value {
	uses := code.Uses(loop)
	if len(uses) != 1 || len(uses[0].Block().Succs) != 2 {
		return nil
	}
	head := uses[0].Block()
	// The blocks of the body from which the loop goes on.
	var body []*ssa.BasicBlock
	for queue := slices.Clone(head.Preds); len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; head.Succs[0].Dominates(block) && !slices.Contains(body, block) {
			body, queue = append(body, block), append(queue, block.Preds...)
		}
	}
	slices.SortFunc(body, func(a, b *ssa.BasicBlock) int { return a.Index - b.Index })
	return gathered(slices.DeleteFunc(body, func(block *ssa.BasicBlock) bool { return isForOneKey(block, uses[0]) }), func(v ssa.Value) bool {
		made, ok := v.(ssa.Instruction)
		return !ok || made.Parent() != head.Parent() || !head.Succs[0].Dominates(made.Block())
	})
}

// isForOneKey reports whether a block runs only if the key equals something.
func isForOneKey(block *ssa.BasicBlock, next ssa.Instruction) bool {
	isKey := func(v ssa.Value) bool {
		part, ok := v.(*ssa.Extract)
		return ok && part.Index == 1 && part.Tuple == next.(ssa.Value)
	}
	for ; block != next.Block() && block.Idom() != nil; block = block.Idom() {
		if branch, ok := block.Idom().Instrs[len(block.Idom().Instrs)-1].(*ssa.If); ok && len(block.Preds) == 1 {
			test, ok := branch.Cond.(*ssa.BinOp)
			if ok && (isKey(test.X) || isKey(test.Y)) && test.Op == map[bool]token.Token{true: token.EQL, false: token.NEQ}[block.Idom().Succs[0] == block] {
				return true
			}
		}
	}
	return false
}

// gathered returns the slices, strings and writers from outside a loop to which its body adds.
func gathered(body []*ssa.BasicBlock, isOutside func(ssa.Value) bool) (values []ssa.Value) {
	// carries reports whether a value comes round the loop: it is a variable of the loop's head, or is stored back.
	var carries func(from, result ssa.Value, depth int) bool
	carries = func(from, result ssa.Value, depth int) bool {
		if phi, ok := from.(*ssa.Phi); ok {
			return isOutside(phi) && leadsTo(result, phi, 0) || !isOutside(phi) && depth < 3 && slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool { return carries(edge, result, depth+1) })
		}
		path := code.PathOf(from)
		return isOutside(path.Root) && !strings.Contains(path.Fields, code.Element) && slices.ContainsFunc(code.Uses(result), func(use ssa.Instruction) bool {
			store, ok := use.(*ssa.Store)
			return ok && code.PathOf(store.Addr) == path
		})
	}
	for _, block := range body {
		for _, instruction := range block.Instrs {
			call, isCall := code.CallOf(instruction)
			sum, isSum := instruction.(*ssa.BinOp)
			switch {
			case isSum && sum.Op == token.ADD && types.Identical(sum.Type().Underlying(), types.Typ[types.String]) && carries(sum.X, sum, 0):
				values = append(values, sum)
			case isCall && call.Name == "append" && call.Value() != nil && carries(call.Arg(1), call.Value(), 0):
				values = append(values, call.Value())
			case isCall && writerOf(call) != nil && isOutside(writerOf(call)):
				values = append(values, writerOf(call))
			}
		}
	}
	return slices.Compact(values)
}

func leadsTo(v ssa.Value, phi *ssa.Phi, depth int) bool {
	return depth < 6 && slices.ContainsFunc(code.Uses(v), func(use ssa.Instruction) bool {
		next, isValue := use.(ssa.Value)
		return isValue && (next == phi || types.Identical(next.Type(), v.Type()) && leadsTo(next, phi, depth+1))
	})
}

// writerOf returns the hash, buffer or builder to which a call writes.
func writerOf(call code.Call) ssa.Value {
	var writer ssa.Value
	switch {
	case call.Is("fmt", "Fprint", "Fprintf", "Fprintln"), call.Is("io", "WriteString"):
		writer = call.Arg(1)
	case strings.HasPrefix(call.Method, "Write"):
		writer = call.Arg(0)
	}
	if writer == nil {
		return nil
	}
	if writer = code.Resolve(writer); isHash(writer) || slices.Contains([]string{"strings.Builder", "bytes.Buffer"}, model.TypeName(writer.Type())) {
		return writer
	}
	return nil
}

func isHash(v ssa.Value) bool { return strings.HasPrefix(model.TypeName(v.Type()), "hash.") }
