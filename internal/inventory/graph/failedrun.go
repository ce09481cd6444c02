package graph

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// This file says which instructions of a function can meet the zero that a failure leaves in a result. It walks the blocks
// from the call, along the edges that are open to an error beside a zero.

// A failedRun says where a function may go after one of its calls or type assertions has failed, until it makes that again.
type failedRun struct {
	result *ssa.Extract
	// passed is a test of the error that is taken to be true, or nil.
	passed ssa.Value
	// errs has the call's error, and the phis that a failure leaves an error in. tests are the blocks that branch on one of those.
	errs  []ssa.Value
	tests []*ssa.BasicBlock
	// afterFailure and afterSuccess have the blocks that may run in each case. The second is filled when it is needed.
	afterFailure, afterSuccess map[*ssa.BasicBlock]bool
}

func followFailure(result *ssa.Extract, passed ssa.Value) *failedRun {
	r := &failedRun{result: result, passed: passed}
	var cleared []*ssa.Phi
	for known := -1; known < len(cleared); {
		known = len(cleared)
		r.errs, r.tests = errorsFrom(errorBeside(result), cleared), nil
		r.afterFailure = reach(result.Block(), r.failureTakes)
		for _, err := range r.errs {
			if phi, isPhi := err.(*ssa.Phi); isPhi && r.isCleared(phi) {
				cleared = append(cleared, phi)
			}
		}
	}
	return r
}

// errorsFrom returns an error, and the phis that it goes into without passing one of some others.
func errorsFrom(err ssa.Value, others []*ssa.Phi) (errs []ssa.Value) {
	if err != nil {
		errs = []ssa.Value{err}
	}
	for i := 0; i < len(errs); i++ {
		for _, use := range *errs[i].Referrers() {
			if phi, isPhi := use.(*ssa.Phi); isPhi && !slices.Contains(errs, ssa.Value(phi)) && !slices.Contains(others, phi) {
				errs = append(errs, phi)
			}
		}
	}
	return errs
}

// isCleared reports whether a failure may leave nil in a phi of its error, as after `if IsNotFound(err) { err = nil }`.
func (r *failedRun) isCleared(phi *ssa.Phi) bool {
	for i, from := range phi.Block().Preds {
		isNil := code.IsError(phi.Type()) && (code.IsZero(phi.Edges[i]) || clearsError(phi.Edges[i]))
		if isNil && r.result.Block().Dominates(from) && r.crosses(from, phi.Block()) {
			return true
		}
	}
	return false
}

// clearsError reports whether a value is from a call that is given an error and may answer with nil, as IgnoreNotFound does.
// Where its code is in another package, only its name can tell.
func clearsError(err ssa.Value) bool {
	call, isCall := code.CallOf(err)
	if !isCall || !slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool { return code.IsError(arg.Type()) }) {
		return false
	}
	if call.Callee == nil || len(call.Callee.Blocks) == 0 {
		return strings.Contains(call.Method, "Ignore") || call.Method == "FilterOut"
	}
	withError := reach(call.Callee.Blocks[0], func(from, to *ssa.BasicBlock) bool {
		subject, isNil := code.EdgeTest(from, to)
		_, isGiven := subject.(*ssa.Parameter)
		return !isGiven || !isNil || !code.IsError(subject.Type())
	})
	for block := range withError {
		if exit := exitOf(block); exit != nil && len(exit.Results) == 1 {
			inner, _ := code.CallOf(exit.Results[0])
			if code.IsZero(exit.Results[0]) || strings.Contains(inner.Method, "Ignore") {
				return true
			}
		}
	}
	return false
}

// reach returns the blocks that some edges lead to from one. A block that ends the program still runs, but leads nowhere.
func reach(first *ssa.BasicBlock, takes func(from, to *ssa.BasicBlock) bool) map[*ssa.BasicBlock]bool {
	reached := map[*ssa.BasicBlock]bool{first: true}
	for queue := []*ssa.BasicBlock{first}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].Succs {
			if !takes(queue[0], next) || reached[next] {
				continue
			}
			if reached[next] = true; !endsProgram(next, 0) {
				queue = append(queue, next)
			}
		}
	}
	return reached
}

func exitOf(block *ssa.BasicBlock) *ssa.Return {
	exit, _ := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	return exit
}

func (r *failedRun) isError(v ssa.Value) bool { return slices.Contains(r.errs, code.Unspilled(v)) }

// meansSuccess reports whether an outcome of a test of the error says that there is none. An assertion's ok is the other way round.
func (r *failedRun) meansSuccess(isZero bool) bool {
	_, isAssertion := r.result.Tuple.(*ssa.TypeAssert)
	return isZero != isAssertion
}

// failureTakes reports whether an edge is open to an error that is not nil, beside a result that is zero.
func (r *failedRun) failureTakes(from, to *ssa.BasicBlock) bool {
	switch subject, isZero := code.EdgeTest(from, to); {
	case subject == nil:
		return true
	case subject == r.passed:
		return !isZero
	case r.isError(subject):
		if !slices.Contains(r.tests, from) {
			r.tests = append(r.tests, from)
		}
		return !r.meansSuccess(isZero)
	default:
		return isZero || !r.isResult(subject)
	}
}

// crosses reports whether a failure may go from one block to the next.
func (r *failedRun) crosses(from, to *ssa.BasicBlock) bool {
	return r.afterFailure[from] && r.failureTakes(from, to) && !endsProgram(from, 0)
}

// isShared reports whether a block that follows a failure may follow success too.
func (r *failedRun) isShared(block *ssa.BasicBlock) bool {
	if len(block.Preds) == 1 && slices.Contains(r.tests, block.Preds[0]) {
		return false // most failures get no further than this, and need no walk over the rest of the function
	}
	if r.afterSuccess == nil {
		r.afterSuccess = reach(r.result.Block(), func(from, to *ssa.BasicBlock) bool {
			subject, isZero := code.EdgeTest(from, to)
			return !r.isError(subject) || r.meansSuccess(isZero)
		})
	}
	return r.afterSuccess[block]
}

// isResult reports whether a value is the result or a field of it, also by way of a variable that it is stored to.
func (r *failedRun) isResult(v ssa.Value) bool {
	path := code.PathOf(v)
	return v == r.result || path.Root == r.result || slices.ContainsFunc(*r.result.Referrers(), func(use ssa.Instruction) bool {
		store, isStore := use.(*ssa.Store)
		return isStore && isWithin(path, code.PathOf(store.Addr))
	})
}

func isWithin(part, whole code.Path) bool {
	return part.Root == whole.Root && strings.HasPrefix(part.Fields, whole.Fields)
}

// meets reports whether an instruction that is given the result, or a variable that holds it, may work with the zero.
func (r *failedRun) meets(use ssa.Instruction, v ssa.Value) bool {
	if _, isDeclaration := use.(*ssa.Alloc); isDeclaration {
		return false
	}
	return r.works(use, v, map[ssa.Value]bool{})
}

// goesOnWith reports whether any instruction meets the zero in a value.
func (r *failedRun) goesOnWith(v ssa.Value) bool { return r.passesOn(v, map[ssa.Value]bool{}) }

// passesOn is goesOnWith for a value that has no register for each use. Its uses on the way to giving up do not count,
// since the zero would reach those that follow success too.
func (r *failedRun) passesOn(v ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	return slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		block := use.Block()
		isLastWord := r.afterFailure[block] && v.(ssa.Instruction).Block() != block && !r.isShared(block) && r.mustGiveUp(block)
		return !isLastWord && !onlyLooks(use) && r.works(use, v, seen)
	})
}

// onlyLooks reports whether an instruction compares or measures a value, or boxes it as for a log.
func onlyLooks(use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.MakeInterface:
		return types.NewMethodSet(use.Type()).Len() == 0
	case *ssa.BinOp:
		return code.IsEquality(use)
	case *ssa.Call:
		return code.StringLength(use) != nil
	}
	return false
}

func (r *failedRun) works(use ssa.Instruction, v ssa.Value, seen map[ssa.Value]bool) bool {
	if !r.afterFailure[use.Block()] {
		return false
	}
	switch use := use.(type) {
	case *ssa.Phi:
		return r.picks(use, v) && r.passesOn(use, seen)
	case *ssa.Field, *ssa.FieldAddr, *ssa.UnOp:
		return r.passesOn(use.(ssa.Value), seen)
	case *ssa.Return:
		return !r.reportsFailure(use)
	case *ssa.Store:
		return use.Val == v && r.outlasts(use, code.PathOf(use.Addr))
	}
	if r.precedesTest(use.Block()) { // what it makes may be meant for success alone
		return r.rejoins()
	}
	return true
}

func (r *failedRun) picks(phi *ssa.Phi, v ssa.Value) bool {
	for i, from := range phi.Block().Preds {
		if phi.Edges[i] == v && r.crosses(from, phi.Block()) {
			return true
		}
	}
	return false
}

// reportsFailure reports whether a return that follows the failure gives its caller an error. The caller then answers for the zero.
func (r *failedRun) reportsFailure(exit *ssa.Return) bool {
	if !endsInError(exit.Parent().Signature) {
		return false
	}
	err := code.Unspilled(exit.Results[len(exit.Results)-1])
	if call, isCall := code.CallOf(err); isCall && !clearsError(err) && slices.ContainsFunc(call.Common().Args, r.isError) {
		return failsWith(exit) || call.Callee != nil && len(call.Callee.Blocks) > 0 || !r.isShared(exit.Block())
	}
	return r.isError(err) || !clearsError(err) && (failsWith(exit) || !code.IsZero(err) && !r.isShared(exit.Block()))
}

func (r *failedRun) givesUp(block *ssa.BasicBlock) bool {
	if exit := exitOf(block); exit != nil && (r.reportsFailure(exit) || isMain(block.Parent())) {
		return true
	}
	return endsProgram(block, 0)
}

func isMain(fn *ssa.Function) bool { return fn.Name() == "main" && fn.Signature.Recv() == nil }

// mustGiveUp reports whether every way from a block ends the program or returns an error.
func (r *failedRun) mustGiveUp(first *ssa.BasicBlock) bool {
	if endsProgram(first, 0) {
		return true
	}
	for block := range reach(first, r.failureTakes) {
		exit := exitOf(block)
		if block == r.result.Block() || exit != nil && !r.reportsFailure(exit) && !endsProgram(block, 0) {
			return false
		}
	}
	return true
}

func (r *failedRun) precedesTest(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(r.tests, block.Dominates)
}

// resumes reports whether a block that follows the test of a failure does the work that follows success.
func (r *failedRun) resumes(block *ssa.BasicBlock) bool {
	returnsQuietly := exitOf(block) != nil && !r.givesUp(block)
	return !r.precedesTest(block) && (returnsQuietly || slices.ContainsFunc(block.Instrs, isWork)) && r.isShared(block)
}

// rejoins reports whether a failure, after its test, comes back to the work that follows success. The next turn of a loop is none.
func (r *failedRun) rejoins() bool {
	for block := range r.afterFailure {
		if r.result.Block().Dominates(block) && r.resumes(block) {
			return true
		}
	}
	return false
}

// outlasts reports whether the zero that a store puts in a place may be read before a default takes its place.
func (r *failedRun) outlasts(store *ssa.Store, place code.Path) bool {
	first := store.Block()
	variable, isLocal := place.Root.(*ssa.Alloc)
	if exit := exitOf(first); exit != nil && isLocal && r.reportsFailure(exit) && isResultOf(exit, variable) {
		return false // a function with defers keeps its results in variables
	}
	overwrites := func(instruction ssa.Instruction) bool {
		other, isStore := instruction.(*ssa.Store)
		return isStore && other != store && isWithin(place, code.PathOf(other.Addr)) && !strings.Contains(place.Fields, code.Element)
	}
	reads := func(instruction ssa.Instruction) bool { return r.reads(instruction, place) }
	rest := first.Instrs[slices.Index(first.Instrs, ssa.Instruction(store)):]
	if !r.precedesTest(first) && (len(first.Succs) == 0 || slices.ContainsFunc(rest, isWork)) {
		return true
	}
	isRead := false
	reach(first, func(from, to *ssa.BasicBlock) bool {
		isInScope := !isLocal || variable.Parent() != to.Parent() || variable.Block().Dominates(to)
		if isRead || to == first || !isInScope || !r.failureTakes(from, to) {
			return false
		}
		if at := slices.IndexFunc(to.Instrs, overwrites); at >= 0 {
			isRead = slices.ContainsFunc(to.Instrs[:at], reads)
			return false
		}
		isLeftBehind := !isLocal && exitOf(to) != nil && !r.givesUp(to)
		isRead = isLeftBehind || r.resumes(to) || slices.ContainsFunc(to.Instrs, reads) && !r.precedesTest(to) && !r.mustGiveUp(to)
		return true
	})
	return isRead
}

func isResultOf(exit *ssa.Return, variable *ssa.Alloc) bool {
	return slices.ContainsFunc(exit.Results, func(result ssa.Value) bool {
		from, _ := code.Step(result)
		return from == variable
	})
}

// isWork reports whether an instruction is a call that does more than log, measure or exit.
func isWork(instruction ssa.Instruction) bool {
	call, isCall := code.CallOf(instruction)
	return isCall && call.Name != "len" && !call.OnlyReports() && !neverReturns(instruction)
}

// reads reports whether an instruction loads from a place for more than a look, or hands on the address of what that is in.
func (r *failedRun) reads(instruction ssa.Instruction, place code.Path) bool {
	overlaps := func(v ssa.Value) bool { return isWithin(place, code.PathOf(v)) || isWithin(code.PathOf(v), place) }
	switch in := instruction.(type) {
	case *ssa.UnOp:
		isUsed := slices.ContainsFunc(*in.Referrers(), func(use ssa.Instruction) bool {
			_, isOnTheWay := use.(*ssa.FieldAddr)
			return !isOnTheWay && !onlyLooks(use)
		})
		return isUsed && overlaps(in.X)
	case *ssa.MakeClosure:
		return slices.ContainsFunc(in.Bindings, overlaps)
	case ssa.CallInstruction:
		return slices.ContainsFunc(in.Common().Args, overlaps)
	}
	return false
}

// defaultsIn returns the stores that give a part of a stored struct a default before its zero can be read.
func (r *failedRun) defaultsIn(store *ssa.Store) (defaults []*ssa.Store) {
	whole := code.PathOf(store.Addr)
	for instruction := range code.Instructions(store.Parent()) {
		other, isStore := instruction.(*ssa.Store)
		if !isStore || other.Block() == store.Block() || !r.afterFailure[other.Block()] {
			continue
		}
		if part := code.PathOf(other.Addr); part != whole && isWithin(part, whole) && !r.outlasts(store, part) {
			defaults = append(defaults, other)
		}
	}
	return defaults
}
