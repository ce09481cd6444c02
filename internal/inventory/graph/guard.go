package graph

import (
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the test under which each block runs. A loop's test counts as none, and so does one that only
// stops a program which has failed: what follows those is what the program is there to do.

type block struct {
	rank   int
	isLive bool
	// share is the part of the function's runs that would come here if each test were a toss of a coin.
	// A block with the share of its dominator has its guard too, with no need to join the ways between them.
	share float64
	// test is the condition of its branch, if that counts. It does not count on the way to onward, since the other way stops.
	test   ssa.Value
	onward *ssa.BasicBlock
	// next has the successors that can be reached.
	next []*ssa.BasicBlock

	guard    Reg
	hasGuard bool
}

// orderBlocks returns the blocks that can run, each before those that it leads to.
func (b *builder) orderBlocks() (live []*ssa.BasicBlock) {
	turns, ranks := ssabuild.BlockOrder(b.fn)
	b.blocks = make([]block, len(b.fn.Blocks))
	for i, rank := range ranks {
		b.blocks[i].rank = rank
	}
	b.blocks[0].isLive, b.blocks[0].share = true, 1
	for _, turn := range turns {
		from := &b.blocks[turn.Index]
		if !from.isLive {
			continue
		}
		if turn.Idom() != nil {
			from.share = min(from.share, b.blocks[turn.Idom().Index].share)
		}
		live = append(live, turn.BasicBlock)
		from.findBranch(turn.BasicBlock)
		for _, next := range from.next {
			to := &b.blocks[next.Index]
			if to.isLive = true; to.rank <= from.rank {
				continue
			}
			if from.test == nil || next == from.onward {
				to.share += from.share
			} else {
				to.share += from.share / 2
			}
		}
	}
	return live
}

func (state *block) findBranch(from *ssa.BasicBlock) {
	if slices.ContainsFunc(from.Instrs, neverReturns) {
		return
	}
	state.next = from.Succs
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || isLoopTest(from, branch.Cond) {
		return
	}
	switch fixed, isFixed := branch.Cond.(*ssa.Const); {
	case isFixed && constant.BoolVal(fixed.Value):
		state.next = from.Succs[:1]
	case isFixed:
		state.next = from.Succs[1:]
	case stops(from, from.Succs[0]):
		state.test, state.onward = branch.Cond, from.Succs[1]
	case stops(from, from.Succs[1]):
		state.test, state.onward = branch.Cond, from.Succs[0]
	default:
		state.test = branch.Cond
	}
}

// noteRequired keeps the string that a branch stops without, since no guard has that test.
func (b *builder) noteRequired(branch *ssa.If) {
	onward := b.blocks[branch.Block().Index].onward
	if onward == nil {
		return
	}
	subject, isEmpty := code.EdgeTest(branch.Block(), onward)
	if subject != nil && !isEmpty && code.IsBasic(subject.Type(), types.IsString) {
		defer b.enter(branch)()
		b.placed(Instr{Op: Requires, Args: []Reg{b.value(subject)}})
	}
}

// passes returns the test under which one block leads to the next, once it runs.
func (b *builder) passes(from, to *ssa.BasicBlock) Reg {
	test := b.blocks[from.Index].test
	if test == nil || to == b.blocks[from.Index].onward || from.Succs[0] == from.Succs[1] {
		return 0
	}
	if from.Succs[0] == to {
		return b.value(test)
	}
	return b.scalar(Not, b.value(test))
}

// guardOf returns the test under which a block runs.
func (b *builder) guardOf(to *ssa.BasicBlock) Reg {
	state := &b.blocks[to.Index]
	if state.hasGuard || to.Idom() == nil {
		return state.guard
	}
	state.guard, state.hasGuard = b.guardOf(to.Idom()), true
	if b.followsDominator(to) {
		return state.guard
	}
	var ways []Reg
	for _, from := range b.earlierPreds(to) {
		ways = append(ways, b.wayTo(from, to))
	}
	if len(ways) > 0 && !slices.Contains(ways, 0) {
		state.guard = b.anyOf(ways...)
	}
	return state.guard
}

// followsDominator reports whether a block runs whenever its dominator does.
func (b *builder) followsDominator(to *ssa.BasicBlock) bool {
	const rounding = 1 - 1e-12
	return b.blocks[to.Index].share >= b.blocks[to.Idom().Index].share*rounding
}

// earlierPreds returns the blocks that lead to one, other than by going round a loop.
func (b *builder) earlierPreds(to *ssa.BasicBlock) []*ssa.BasicBlock {
	return slices.DeleteFunc(slices.Clone(to.Preds), func(from *ssa.BasicBlock) bool {
		return !b.leads(from, to) || b.blocks[from.Index].rank >= b.blocks[to.Index].rank
	})
}

func (b *builder) leads(from, to *ssa.BasicBlock) bool {
	return b.blocks[from.Index].isLive && slices.Contains(b.blocks[from.Index].next, to)
}

// wayTo returns the test under which a function goes from one block to the next.
func (b *builder) wayTo(from, to *ssa.BasicBlock) Reg {
	return b.both(b.reachedBefore(from, to), b.passes(from, to))
}

// both and anyOf join guards, of which 0 always holds.
func (b *builder) both(first, second Reg) Reg {
	if first == 0 || second == 0 {
		return max(first, second)
	}
	return b.scalar(And, first, second)
}

func (b *builder) anyOf(guards ...Reg) Reg {
	if len(guards) == 1 || slices.Contains(guards, 0) {
		return slices.Min(guards)
	}
	return b.scalar(Or, guards...)
}

var fatal = regexp.MustCompile(`^(Fatal|Exit|Panic|FlushAndExit)(f|ln|Depth|w)?$`)

func neverReturns(instruction ssa.Instruction) bool {
	call, ok := instruction.(*ssa.Call)
	if !ok || call.Call.Signature().Results().Len() > 0 {
		return false
	}
	callee := call.Call.StaticCallee()
	if callee == nil || len(callee.Blocks) > 0 || !fatal.MatchString(callee.Name()) {
		return false
	}
	// Elsewhere, an Exit may be that of a state or of a lock.
	return !strings.HasPrefix(callee.Name(), "Exit") || api.IsLibrary(model.PackagePath(callee.Object()))
}

// fails is neverReturns but for an exit that may report success. What follows that is one of the program's modes.
func fails(instruction ssa.Instruction) bool {
	call, ok := code.CallOf(instruction)
	if ok && call.Name == "os.Exit" {
		status, isFixed := call.Common().Args[0].(*ssa.Const)
		return isFixed && !code.IsZero(status)
	}
	return neverReturns(instruction)
}

// failsWith reports whether a return gives an error that is surely not nil.
func failsWith(in *ssa.Return) bool {
	if len(in.Results) == 0 || !code.IsError(in.Results[len(in.Results)-1].Type()) {
		return false
	}
	err := code.Unspilled(in.Results[len(in.Results)-1])
	if call, ok := code.CallOf(err); ok && (call.Name == "fmt.Errorf" || strings.HasSuffix(call.Package, "errors")) {
		return true
	}
	if _, isBoxed := err.(*ssa.MakeInterface); isBoxed || sentinelOf(err) != "" {
		return true
	}
	if len(in.Block().Preds) != 1 {
		return false
	}
	subject, isZero := code.EdgeTest(in.Block().Preds[0], in.Block())
	return subject != nil && !isZero && code.IsError(subject.Type()) && !code.IsZero(err)
}

// A variable with another name, such as initErr, often holds what a call gave, which may be nil.
var sentinelName = regexp.MustCompile(`^([eE]rr[A-Z0-9]|EOF$)`)

// sentinelOf returns the full name of the package's variable that an error is, if that is named as a sentinel.
func sentinelOf(err ssa.Value) string {
	if load, isLoad := err.(*ssa.UnOp); isLoad {
		if variable, isGlobal := load.X.(*ssa.Global); isGlobal && sentinelName.MatchString(variable.Name()) {
			return variable.String()
		}
	}
	return ""
}

// stops reports whether a branch only ends a run that has failed: with any test by a panic or an exit,
// or by an error where the test is of another error, or of a value that is missing or out of range.
func stops(from, to *ssa.BasicBlock) bool {
	if len(to.Preds) > 1 && to.Comment != "if.then" {
		return false // the rest of the function, which may well end in an exit
	}
	if endsProgram(to, 0) {
		return true
	}
	subject, isZero := code.EdgeTest(from, to)
	exit, returns := to.Instrs[len(to.Instrs)-1].(*ssa.Return)
	if !returns || !failsWith(exit) {
		return false
	}
	if test, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If).Cond.(*ssa.BinOp); ok && subject == nil {
		return code.IsBasic(test.X.Type(), types.IsNumeric) && test.Op != token.EQL && test.Op != token.NEQ
	}
	_, isFound := subject.(*ssa.Extract) // the second of two results
	testsPresence := isZero && (isFound || !code.IsBasic(subject.Type(), types.IsBoolean))
	return code.IsError(subject.Type()) || testsPresence
}

// isLoopTest reports whether a branch only asks if there is more to go through.
func isLoopTest(from *ssa.BasicBlock, test ssa.Value) bool {
	if load, ok := test.(*ssa.UnOp); ok && load.Op == token.MUL && load.X.Name() == "init$guard" {
		return true
	}
	return strings.HasPrefix(from.Comment, "range") && strings.HasSuffix(from.Comment, ".loop") || from.Succs[0].Comment == "rangeint.body"
}
