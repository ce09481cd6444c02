package graph

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file follows a function that tests one piece of data twice, as in
//
//	if !enabled && spec.Backup != nil { return }
//	if spec.Backup != nil { request }
//
// A condition does not tell one test of data from another, so the ways on which the two disagree are found here. They
// stay in the guard as a doubt, since the data may change through another pointer: a role covers them, and no finding rests on them.

// A subject is what a branch compares with a constant.
type subject struct {
	code.Path
	isLength bool
}

// An outcome is what is known on one edge of a branch.
type outcome struct {
	subject
	// operand is the value that is tested, and constant the text of what it is compared with. That of any zero is empty.
	operand  ssa.Value
	constant string
	isEqual  bool
	block    *ssa.BasicBlock
}

func (o outcome) contradicts(other outcome) bool {
	if o.constant == other.constant {
		return o.isEqual != other.isEqual
	}
	return o.isEqual && other.isEqual
}

// outcomeOf reads the branch between two blocks. It leaves out the tests of errors.
func outcomeOf(from, to *ssa.BasicBlock) (outcome, bool) {
	branch, isBranch := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !isBranch || from.Succs[0] == from.Succs[1] {
		return outcome{}, false
	}
	o := outcome{operand: branch.Cond, isEqual: to != from.Succs[0], block: from}
	if not, ok := o.operand.(*ssa.UnOp); ok && not.Op == token.NOT {
		o.operand, o.isEqual = not.X, !o.isEqual
	}
	if test, ok := o.operand.(*ssa.BinOp); ok {
		o = o.ofComparison(test)
	}
	if o.Path = code.PathOf(o.operand); strings.Contains(o.Fields, code.Element) {
		o.Path = code.Path{Root: o.operand} // a path lacks the index, so an element is the same only as itself
	}
	return o, !code.IsError(o.operand.Type())
}

// ofComparison turns what is known of a comparison into what is known of its operand, if the other is a constant.
func (o outcome) ofComparison(test *ssa.BinOp) outcome {
	fixed, isFixed := test.Y.(*ssa.Const)
	length, isCall := code.CallOf(test.X)
	isLength := isCall && length.Name == "len"
	asksIfFilled := isLength && test.Op == token.GTR && code.IsZero(test.Y)
	if !isFixed || !code.IsEquality(test) && !asksIfFilled {
		return o
	}
	if o.operand = test.X; test.Op == token.EQL {
		o.isEqual = !o.isEqual
	}
	if !code.IsZero(fixed) {
		o.constant = fixed.Value.ExactString()
	}
	if isLength {
		// A map or a channel grows while its variable stays the same.
		list := length.Common().Args[0]
		if _, isSlice := list.Type().Underlying().(*types.Slice); isSlice || code.IsScalar(list.Type()) {
			o.operand, o.isLength = list, isSlice || o.constant != ""
		}
	}
	return o
}

type edge struct{ from, to *ssa.BasicBlock }

// retests is what one function's builder keeps for this file.
type retests struct {
	// first has the least rank of a block that tests each subject.
	first map[subject]int
	// reached has the answers of reachedBefore.
	reached map[edge]Reg
	work    int
}

// maxRetestWork bounds the blocks and instructions that are visited for one function. Past it, tests are taken to be unrelated.
const maxRetestWork = 100_000

func (b *builder) indexTests(live []*ssa.BasicBlock) {
	b.retests = retests{first: map[subject]int{}, reached: map[edge]Reg{}}
	for _, block := range slices.Backward(live) {
		if b.blocks[block.Index].test == nil {
			continue
		}
		if o, ok := outcomeOf(block, block.Succs[0]); ok {
			b.retests.first[o.subject] = b.blocks[block.Index].rank
		}
	}
}

// reachedBefore returns the guard of a block, for the runs that go on from it to one successor.
func (b *builder) reachedBefore(from, to *ssa.BasicBlock) Reg {
	guard := b.guardOf(from)
	if guard == 0 || len(b.retests.first) == 0 || b.retests.work > maxRetestWork {
		return guard
	}
	last, ok := outcomeOf(from, to)
	if first, isTested := b.retests.first[last.subject]; !ok || !isTested || first >= b.blocks[from.Index].rank {
		return guard
	} else if reached, known := b.retests.reached[edge{from, to}]; known {
		return reached
	}
	h := hindsight{builder: b, known: map[subject][]outcome{last.subject: {last}}, ways: map[*ssa.BasicBlock]way{}}
	for branch, next := range code.Branches(from) {
		b.retests.work++
		if o, ok := outcomeOf(branch.Block(), next); ok {
			h.known[o.subject] = append(h.known[o.subject], o)
		}
	}
	// A branch that is taken only if the value changes was written because it does.
	if agreeing := h.wayInto(from); agreeing.isNarrowed && !agreeing.isClosed {
		changes := b.outside(types.Typ[types.Bool], cond.Doubt, "a value changes between two tests of it")
		guard = b.anyOf(agreeing.test, b.both(guard, changes))
	}
	b.retests.reached[edge{from, to}] = guard
	return guard
}

// A hindsight works out guards again, for the runs that are known to have some outcomes.
type hindsight struct {
	*builder
	known map[subject][]outcome
	ways  map[*ssa.BasicBlock]way
}

// A way is the test under which such a run comes to a block. If it isClosed, none does. Unless it isNarrowed, it is the block's guard.
type way struct {
	test                 Reg
	isNarrowed, isClosed bool
}

func (h hindsight) wayInto(to *ssa.BasicBlock) way {
	w, known := h.ways[to]
	if known {
		return w
	}
	switch h.retests.work++; {
	case to.Idom() == nil || h.retests.work > maxRetestWork:
	case h.followsDominator(to):
		w = h.wayInto(to.Idom())
	default:
		w = h.joinWays(to)
	}
	if !w.isNarrowed {
		w.test = h.guardOf(to)
	}
	h.ways[to] = w
	return w
}

func (h hindsight) joinWays(to *ssa.BasicBlock) (joined way) {
	var open []*ssa.BasicBlock
	for _, from := range h.earlierPreds(to) {
		before := h.wayInto(from)
		isClosed := before.isClosed || h.rulesOut(from, to)
		if joined.isNarrowed = joined.isNarrowed || before.isNarrowed || isClosed; !isClosed {
			open = append(open, from)
		}
	}
	if joined.isClosed = joined.isNarrowed && len(open) == 0; joined.isClosed || !joined.isNarrowed {
		return joined
	}
	var tests []Reg
	for _, from := range open {
		tests = append(tests, h.both(h.ways[from].test, h.passes(from, to)))
	}
	joined.test = h.anyOf(tests...)
	return joined
}

func (h hindsight) rulesOut(from, to *ssa.BasicBlock) bool {
	taken, ok := outcomeOf(from, to)
	return ok && slices.ContainsFunc(h.known[taken.subject], func(known outcome) bool {
		h.retests.work++
		return known.contradicts(taken) && h.isSteady(taken, known)
	})
}

// isSteady reports whether the function is not seen to change a subject between its reads for two tests.
func (b *builder) isSteady(one, other outcome) bool {
	if one.operand == other.operand {
		return true
	} else if b.blocks[one.block.Index].rank > b.blocks[other.block.Index].rank {
		one, other = other, one
	}
	leadsOn := map[*ssa.BasicBlock]bool{other.block: true}
	for queue := []*ssa.BasicBlock{other.block}; len(queue) > 0; queue = queue[1:] {
		for _, from := range queue[0].Preds {
			if b.retests.work++; !leadsOn[from] {
				leadsOn[from], queue = true, append(queue, from)
			}
		}
	}
	isChanged := false
	for _, o := range []outcome{one, other} {
		start := firstStep(o.operand)
		if start == nil {
			continue // it is a register
		} else if start.Parent() != b.fn {
			return false
		}
		code.After(start, func(next ssa.Instruction) bool {
			isBetween := leadsOn[next.Block()]
			isChanged = isChanged || isBetween && b.mayChange(next, o.Path, 0)
			return isBetween && !isChanged
		})
	}
	return !isChanged
}

// firstStep returns the instruction with which the reading of a value from the root of its path starts, if it takes any.
func firstStep(v ssa.Value) (first ssa.Instruction) {
	for root := code.PathOf(v).Root; v != nil && code.Resolve(v) != root; v, _ = code.Step(code.Resolve(v)) {
		if step, ok := code.Resolve(v).(ssa.Instruction); ok {
			first = step
		}
	}
	return first
}

// maxChangeDepth bounds the calls through which a value is seen to be left alone.
const maxChangeDepth = 3

// mayChange reports whether an instruction assigns to a path or to what it lies in, or hands that to code which may.
func (b *builder) mayChange(instruction ssa.Instruction, path code.Path, depth int) bool {
	if b.retests.work++; b.retests.work > maxRetestWork {
		return true
	}
	if store, ok := instruction.(*ssa.Store); ok {
		_, field := code.Step(store.Addr)
		_, isAbove := below(store.Addr, path)
		_, isLocal := code.PathOf(store.Addr).Root.(*ssa.Alloc)
		mayBeAlias := !isLocal && field != "" && strings.Contains("."+path.Fields, "."+field+".")
		return isAbove || mayBeAlias
	}
	call, isCall := code.CallOf(instruction)
	if !isCall || call.OnlyReports() || b.isPure(call.Common()) {
		return false
	}
	for _, v := range append(slices.Clip(call.Common().Args), call.Common().Value) {
		if closure := code.FunctionOf(v); closure != nil && closure.Parent() != nil && b.bodyMayChange(closure, path, depth) {
			return true
		}
	}
	for i, arg := range call.Args {
		if rest, isAbove := below(arg, path); isAbove && b.calleeMayChange(call, i, rest, depth) {
			return true
		}
	}
	return false
}

// below returns the fields that lead from a value to the end of a path, if it lies on that.
func below(v ssa.Value, path code.Path) (fields string, isAbove bool) {
	if v == nil || code.IsScalar(v.Type()) {
		return "", false
	}
	own := code.PathOf(v)
	fields, isAbove = strings.CutPrefix(path.Fields, own.Fields)
	return fields, isAbove && own.Root == path.Root
}

// calleeMayChange is mayChange for some fields of one argument.
func (b *builder) calleeMayChange(call code.Call, position int, fields string, depth int) bool {
	if fn := call.Callee; fn != nil && fn.Pkg == b.fn.Pkg && len(fn.Blocks) > 0 {
		i := slices.IndexFunc(fn.Params, func(param *ssa.Parameter) bool { return code.IndexOf(param) == position })
		return i < 0 || b.bodyMayChange(fn, code.Path{Root: fn.Params[i], Fields: fields}, depth)
	}
	if model.TypeName(call.Args[position].Type()) == model.Qualifier(api.ObjectMeta)+".Object" {
		return strings.HasPrefix(fields, "ObjectMeta.") // that interface leads to nothing else
	}
	described := b.describeCall(call.Common())
	return described.op == Apply || b.callee(described.target).Op.Via != api.ViaRecorder
}

func (b *builder) bodyMayChange(fn *ssa.Function, path code.Path, depth int) bool {
	for instruction := range code.Instructions(fn) {
		if depth >= maxChangeDepth || b.mayChange(instruction, path, depth+1) {
			return true
		}
	}
	return false
}
