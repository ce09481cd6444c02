package maporder

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// This file finds what a loop builds up, and so gives the order of its turns.

// gatheredBy returns what a loop over a map builds up.
func gatheredBy(loop *ssa.Range) []ssa.Value {
	uses := code.Uses(loop)
	if len(uses) != 1 || len(uses[0].Block().Succs) != 2 {
		return nil
	}
	next := uses[0].(ssa.Value)
	return gatheredIn(uses[0].Block(), func(v ssa.Value) bool {
		part, ok := v.(*ssa.Extract)
		return ok && part.Index == 1 && part.Tuple == next
	})
}

// gatheredOver returns what a loop builds up, if it takes this element of a list on each turn.
func gatheredOver(element *ssa.IndexAddr) []ssa.Value {
	counter := counterOf(element.Index)
	if counter == nil || len(counter.Block().Succs) != 2 || !slices.ContainsFunc(code.Uses(element), isRead) {
		return nil
	}
	return gatheredIn(counter.Block(), func(v ssa.Value) bool {
		path := code.PathOf(v)
		stores := code.StoresTo(path.Root) // a range variable that is a struct
		return strings.Contains(path.Fields, code.Element) || len(stores) == 1 && strings.Contains(code.PathOf(stores[0].Val).Fields, code.Element)
	})
}

func isRead(use ssa.Instruction) bool {
	_, isStore := use.(*ssa.Store)
	return !isStore
}

// counterOf returns the variable of a loop's head that an index is, or is one more than.
func counterOf(index ssa.Value) *ssa.Phi {
	if next, ok := index.(*ssa.BinOp); ok && next.Op == token.ADD {
		index = next.X
	}
	counter, ok := index.(*ssa.Phi)
	if !ok || !slices.ContainsFunc(counter.Block().Preds, counter.Block().Dominates) {
		return nil
	}
	return counter
}

// gatheredIn returns what the loop with this head builds up. isKey matches what tells its turns apart.
func gatheredIn(head *ssa.BasicBlock, isKey func(ssa.Value) bool) []ssa.Value {
	// The blocks of the body from which the loop goes on.
	var body []*ssa.BasicBlock
	for queue := slices.Clone(head.Preds); len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; head.Succs[0].Dominates(block) && !slices.Contains(body, block) {
			body, queue = append(body, block), append(queue, block.Preds...)
		}
	}
	slices.SortFunc(body, func(a, b *ssa.BasicBlock) int { return a.Index - b.Index })
	return gathered(slices.DeleteFunc(body, func(block *ssa.BasicBlock) bool { return isForOneKey(block, head, isKey) }), func(v ssa.Value) bool {
		if made, ok := v.(ssa.Instruction); ok && made.Parent() == head.Parent() {
			return !head.Succs[0].Dominates(made.Block())
		}
		return !isNestedIn(v.Parent(), head.Parent())
	})
}

func isNestedIn(inner, outer *ssa.Function) bool {
	return inner != nil && (inner.Parent() == outer || isNestedIn(inner.Parent(), outer))
}

// isForOneKey reports whether a block runs only if the key equals something.
func isForOneKey(block, head *ssa.BasicBlock, isKey func(ssa.Value) bool) bool {
	for branch, taken := range code.Branches(block) {
		test, ok := branch.Cond.(*ssa.BinOp)
		testsKey := ok && (isKey(test.X) || isKey(test.Y))
		if !testsKey || !head.Dominates(branch.Block()) {
			continue
		}
		if test.Op == map[bool]token.Token{true: token.EQL, false: token.NEQ}[branch.Block().Succs[0] == taken] {
			return true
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
			if isOutside(phi) {
				return leadsTo(result, phi, 0)
			}
			return depth < 3 && slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool { return carries(edge, result, depth+1) })
		}
		path := code.PathOf(from)
		return isSameOnEachTurn(from, isOutside) && slices.ContainsFunc(code.Uses(result), func(use ssa.Instruction) bool {
			store, ok := use.(*ssa.Store)
			return ok && code.PathOf(store.Addr) == path
		})
	}
	var emptied []ssa.Value // on each turn, so that they hold one entry at a time
	for _, block := range withClosures(body) {
		for _, instruction := range block.Instrs {
			call, isCall := code.CallOf(instruction)
			sum, isSum := instruction.(*ssa.BinOp)
			switch {
			case filledInTurn(instruction, isOutside) != nil:
				values = append(values, filledInTurn(instruction, isOutside))
			case isCall && call.Method == "Reset" && call.Arg(0) != nil:
				emptied = append(emptied, code.Resolve(call.Arg(0)))
			case isSum && isConcatenation(sum) && carries(sum.X, sum, 0):
				values = append(values, sum)
			case isCall && isAppend(call) && carries(call.Arg(1), call.Value(), 0):
				values = append(values, call.Value())
			case isCall && writerOf(call) != nil && isOutside(writerOf(call)):
				values = append(values, writerOf(call))
			}
		}
	}
	return slices.DeleteFunc(slices.Compact(values), func(v ssa.Value) bool { return slices.Contains(emptied, v) })
}

// withClosures adds to some blocks those of the function literals that they call on the spot.
func withClosures(blocks []*ssa.BasicBlock) []*ssa.BasicBlock {
	blocks = slices.Clone(blocks)
	for i := 0; i < len(blocks); i++ {
		for _, instruction := range blocks[i].Instrs {
			call, isCall := instruction.(*ssa.Call)
			if !isCall {
				continue
			}
			if closure, ok := call.Call.Value.(*ssa.MakeClosure); ok && closure.Block() == blocks[i] {
				blocks = append(blocks, closure.Fn.(*ssa.Function).Blocks...)
			}
		}
	}
	return blocks
}

// filledInTurn returns the new list whose next element an instruction addresses, by the loop's counter.
func filledInTurn(instruction ssa.Instruction, isOutside func(ssa.Value) bool) ssa.Value {
	element, ok := instruction.(*ssa.IndexAddr)
	if !ok || !isOutside(element.X) || slices.ContainsFunc(code.Uses(element), isRead) {
		return nil
	}
	_, isNew := code.Resolve(element.X).(*ssa.MakeSlice)
	counter := counterOf(element.Index)
	if !isNew || counter == nil || !isOutside(counter) {
		return nil
	}
	// The counter of a loop further out stays the same on each turn.
	for _, edge := range counter.Edges {
		next, ok := edge.(*ssa.BinOp)
		if !ok {
			continue
		}
		if !isOutside(next) || next.Block() == counter.Block() && isInnermost(counter, element) {
			return element.X
		}
	}
	return nil
}

// isInnermost reports whether no other loop lies between a counter's and an instruction.
func isInnermost(counter *ssa.Phi, inside ssa.Instruction) bool {
	for block := inside.Block(); block != counter.Block(); block = block.Idom() {
		if block == nil || slices.ContainsFunc(block.Preds, block.Dominates) {
			return false
		}
	}
	return true
}

// isSameOnEachTurn reports whether a value is selected from one outside a loop, by nothing that the loop varies.
func isSameOnEachTurn(v ssa.Value, isOutside func(ssa.Value) bool) bool {
	root := code.PathOf(v).Root
	for at := code.Resolve(v); at != root && !isOutside(at); {
		from, field := code.Step(at)
		if field == code.Element || from == nil {
			return false
		}
		at = code.Resolve(from)
	}
	return isOutside(root)
}

func leadsTo(v ssa.Value, phi *ssa.Phi, depth int) bool {
	return depth < 6 && slices.ContainsFunc(code.Uses(v), func(use ssa.Instruction) bool {
		next, isValue := use.(ssa.Value)
		if !isValue {
			return false
		}
		return next == phi || types.Identical(next.Type(), v.Type()) && leadsTo(next, phi, depth+1)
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

func isConcatenation(sum *ssa.BinOp) bool {
	return sum.Op == token.ADD && types.Identical(sum.Type().Underlying(), types.Typ[types.String])
}

func isAppend(call code.Call) bool { return call.Name == "append" && call.Value() != nil }
