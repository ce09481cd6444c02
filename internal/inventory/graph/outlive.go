package graph

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file keeps the zero that a function returns beside an error, for the callers that go on with it. An empty
// namespace is all namespaces, so that zero can need more rights than any other result. Other callers never see it.
// Code has too many ways to stop a zero for all to be followed, so the tracer takes one that is kept as only possible.

// hasTellingZero reports whether the zero of a type can change a request. That of a kind makes none.
func (b *builder) hasTellingZero(t types.Type) bool {
	if pointer, isPointer := t.(*types.Pointer); isPointer && !api.IsLibrary(model.Qualifier(model.TypeName(t))) {
		return b.shapeOf(pointer.Elem()) == Struct && b.table.Category(t) == api.Unrelated && !b.tellsKind(t, 1)
	}
	return code.IsBasic(t, types.IsString) || b.shapeOf(t) == Struct && !b.tellsKind(t, 1)
}

// addFailures adds a Return with the flag Failing for each that gives zeros, or hands on those of a call, beside an error.
func (b *builder) addFailures() {
	keepsErrors := len(b.exits) > 0 && b.mayOnlyReadPod(b.fn, 0)
	for _, exit := range b.exits {
		leave := b.enter(exit)
		count, isFailure := len(exit.Results), givesOnlyError(exit)
		results := make([]Reg, 2*count)
		for i, result := range exit.Results {
			switch part, _ := result.(*ssa.Extract); {
			case !b.hasTellingZero(result.Type()):
			case isFailure && code.IsBasic(result.Type(), types.IsString):
				results[count+i] = b.constant("")
			case isFailure && (b.shapeOf(result.Type()) == Struct || isEmptyLiteral(result)):
				made := b.typeRef(code.Pointee(result.Type()))
				results[count+i] = b.emit(Instr{Op: New, Shape: Reference, Flags: Failing, Type: made, Guard: b.at.guard})
			case b.mayFailInSight(part) && exit.Results[count-1] == errorBeside(part):
				results[count+i] = b.evenOnFailure(part)
			}
		}
		err := code.Unspilled(exit.Results[count-1])
		switch {
		case !keepsErrors || code.IsZero(err):
		case failsWith(exit):
			results[2*count-1] = b.data()
		default:
			results[2*count-1] = cmp.Or(b.value(err), b.data())
		}
		if slices.Max(results) != 0 {
			b.effect(Instr{Op: Return, Flags: Failing, Args: results, Text: sentinelOf(err)})
		}
		leave()
	}
}

// maxReadDepth bounds the functions of a package between a helper and its read of a file.
const maxReadDepth = 3

// mayOnlyReadPod reports whether a function may be a helper round a read of the pod's own files, which does not fail. Only for
// those is it worth keeping what else can fail. One in another package is out of sight, so any that returns a string may be.
func (b *builder) mayOnlyReadPod(fn *ssa.Function, depth int) bool {
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			call, isCall := instruction.(*ssa.Call)
			if !isCall || call.Call.StaticCallee() == nil || !endsInError(call.Call.Signature()) {
				continue
			}
			switch callee := call.Call.StaticCallee(); {
			case b.readsFile(call):
				return true
			case len(callee.Blocks) > 0:
				if depth < maxReadDepth && b.mayOnlyReadPod(callee, depth+1) {
					return true
				}
			case code.IsBasic(callee.Signature.Results().At(0).Type(), types.IsString) && b.isRead(model.PackagePath(callee.Object())):
				return true
			}
		}
	}
	return false
}

// mayFailInSight reports whether a value is a result of a call that may run read code, and that gives an error too.
func (b *builder) mayFailInSight(result *ssa.Extract) bool {
	if result == nil {
		return false
	}
	call, isCall := result.Tuple.(*ssa.Call)
	if !isCall || !endsInError(call.Call.Signature()) {
		return false
	}
	described := b.describeCall(call.Common())
	return described.op == Apply || b.isRead(described.target.Package)
}

func endsInError(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() > 0 && code.IsError(results.At(results.Len()-1).Type())
}

// errorBeside returns the error of the call that gives a result, or nil if the code drops that.
func errorBeside(result *ssa.Extract) ssa.Value {
	for _, use := range *result.Tuple.Referrers() {
		if part, isPart := use.(*ssa.Extract); isPart && part.Index == result.Tuple.Type().(*types.Tuple).Len()-1 {
			return part
		}
	}
	return nil
}

// resultAsUsed returns one of a call's several results, with what a failure gives in its place if the code goes on with that.
func (b *builder) resultAsUsed(result *ssa.Extract) Reg {
	plain := b.result(result.Tuple.(*ssa.Call), result.Index)
	if !b.hasTellingZero(result.Type()) || givesUpAtOnce(result) || !b.mayFailInSight(result) {
		return plain
	}
	if !followFailure(result, nil).uses(result, map[ssa.Value]bool{}) {
		return plain
	}
	return b.evenOnFailure(result, acceptedSentinels(result)...)
}

// acceptedSentinels returns the errors that the code asks for by name, and then goes on with a result all the same.
func acceptedSentinels(result *ssa.Extract) (names []string) {
	err := errorBeside(result)
	if err == nil {
		return nil
	}
	for _, use := range *err.Referrers() {
		test, isCall := use.(*ssa.Call)
		if !isCall || code.Describe(test).Name != "errors.Is" {
			continue
		}
		if name := sentinelOf(test.Call.Args[1]); name != "" && followFailure(result, test).uses(result, map[ssa.Value]bool{}) {
			names = append(names, name)
		}
	}
	return names
}

// evenOnFailure returns a result that may also be what the callee gives when it fails.
func (b *builder) evenOnFailure(result *ssa.Extract, accepted ...string) Reg {
	call := result.Tuple.(*ssa.Call)
	plain := b.result(call, result.Index)
	if b.shapeOf(result.Type()) != Scalar {
		return b.either(result.Type(), plain, b.resultOf(b.call(call), call.Call.Signature().Results().Len()+result.Index, result.Type()))
	}
	in := b.code[plain]
	in.Flags, in.Text = in.Flags|Failing, strings.Join(accepted, " ")
	return b.pure(in)
}

// asksWhyReadFailed reports whether a call asks for the cause of an error from reading a file or the pod's config.
func (b *builder) asksWhyReadFailed(v *ssa.Call) bool {
	if !code.Describe(v).AsksOfError() {
		return false
	}
	err, isPart := code.Unspilled(v.Call.Args[0]).(*ssa.Extract)
	if !isPart {
		return false
	}
	read, isCall := err.Tuple.(*ssa.Call)
	return isCall && read.Call.StaticCallee() != nil && b.readsFile(read)
}

// readsFile reports whether a static call reads a file or the pod's config.
func (b *builder) readsFile(call *ssa.Call) bool {
	step := b.callee(b.describeCall(call.Common()).target).Op.Step
	return step == api.ReadsFile || step == api.LoadsOwn
}

// hasCause returns the answer to that. It is false with no error, and the tracer knows which reads give none in a pod.
func (b *builder) hasCause(err ssa.Value) Reg {
	isNil := b.scalar(Equal, b.value(err), b.constant(""))
	return b.scalar(Merge, b.constant("false"), isNil, b.data(), b.scalar(Not, isNil))
}

// A failedRun says where a function may go after one of its calls has failed, until it makes that call again.
type failedRun struct {
	result *ssa.Extract
	// passed is a test of the error that is taken to be true, or nil.
	passed ssa.Value
	// errs has the call's error, and the phis that it goes into. tests are the blocks that branch on one of those.
	errs  []ssa.Value
	tests []*ssa.BasicBlock
	// afterFailure and afterSuccess have the blocks that may run in each case.
	afterFailure, afterSuccess map[*ssa.BasicBlock]bool
}

func followFailure(result *ssa.Extract, passed ssa.Value) *failedRun {
	r := &failedRun{result: result, passed: passed}
	if err := errorBeside(result); err != nil {
		r.errs = []ssa.Value{err}
	}
	for i := 0; i < len(r.errs); i++ {
		for _, use := range *r.errs[i].Referrers() {
			if phi, isPhi := use.(*ssa.Phi); isPhi && !r.isError(phi) {
				r.errs = append(r.errs, phi)
			}
		}
	}
	r.afterFailure = r.reach(r.failureTakes)
	r.afterSuccess = r.reach(func(from, to *ssa.BasicBlock) bool {
		subject, isNil := code.EdgeTest(from, to)
		return isNil || !r.isError(subject)
	})
	return r
}

// givesUpAtOnce reports whether the block of a call tests its error, and then ends the function. Most do, and need no more thought.
func givesUpAtOnce(result *ssa.Extract) bool {
	return slices.ContainsFunc(result.Block().Succs, func(next *ssa.BasicBlock) bool {
		subject, isNil := code.EdgeTest(result.Block(), next)
		isFailure := subject != nil && !isNil && code.Unspilled(subject) == errorBeside(result)
		return isFailure && len(next.Succs) == 0 && len(next.Preds) == 1
	})
}

func (r *failedRun) isError(v ssa.Value) bool { return slices.Contains(r.errs, code.Unspilled(v)) }

func (r *failedRun) reach(takes func(from, to *ssa.BasicBlock) bool) map[*ssa.BasicBlock]bool {
	reached := map[*ssa.BasicBlock]bool{r.result.Block(): true}
	for queue := []*ssa.BasicBlock{r.result.Block()}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].Succs {
			if takes(queue[0], next) && !reached[next] && !endsProgram(next, 0) {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	return reached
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
		return !isZero
	default:
		return isZero || !r.isResult(subject)
	}
}

// isResult reports whether a value is the result or a field of it, also by way of a variable that it is stored to.
func (r *failedRun) isResult(v ssa.Value) bool {
	path := code.PathOf(v)
	return path.Root == r.result || slices.ContainsFunc(*r.result.Referrers(), func(use ssa.Instruction) bool {
		store, isStore := use.(*ssa.Store)
		return isStore && isWithin(path, code.PathOf(store.Addr))
	})
}

func isWithin(part, whole code.Path) bool {
	return part.Root == whole.Root && strings.HasPrefix(part.Fields, whole.Fields)
}

// uses reports whether the function works with a value after a failure as it would after success.
func (r *failedRun) uses(v ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	return slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		if !r.isShared(use.Block()) {
			return false
		}
		switch use := use.(type) {
		case *ssa.Phi:
			return r.picks(use, v) && r.uses(use, seen)
		case *ssa.Return:
			last := use.Results[len(use.Results)-1]
			return !code.IsError(last.Type()) || code.IsZero(last)
		case *ssa.Store:
			if r.isOverwritten(use) {
				return false
			}
		case *ssa.MakeInterface: // as for a log
			if types.NewMethodSet(use.Type()).Len() == 0 {
				return false
			}
		case *ssa.BinOp:
			if code.IsEquality(use) {
				return false
			}
		case *ssa.Call:
			if code.StringLength(use) != nil {
				return false
			}
		}
		return !r.precedesTest(use.Block()) || r.rejoins()
	})
}

func (r *failedRun) isShared(block *ssa.BasicBlock) bool {
	return r.afterFailure[block] && r.afterSuccess[block]
}

func (r *failedRun) picks(phi *ssa.Phi, v ssa.Value) bool {
	for i, from := range phi.Block().Preds {
		if phi.Edges[i] == v && r.afterFailure[from] && r.failureTakes(from, phi.Block()) {
			return true
		}
	}
	return false
}

// isOverwritten reports whether a failure leads to another store to the same place, as one of a default.
func (r *failedRun) isOverwritten(first *ssa.Store) bool {
	place := code.PathOf(first.Addr)
	for block := range r.afterFailure {
		for _, instruction := range block.Instrs {
			if store, isStore := instruction.(*ssa.Store); isStore && block != first.Block() && isWithin(code.PathOf(store.Addr), place) {
				return true
			}
		}
	}
	return false
}

func (r *failedRun) precedesTest(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(r.tests, block.Dominates)
}

// rejoins reports whether a failure, after its test, comes back to the work that follows success. The next turn of a loop is none.
func (r *failedRun) rejoins() bool {
	for block := range r.afterFailure {
		endsTurn := block.Comment == "for.post" || strings.HasSuffix(block.Comment, ".loop")
		if r.isShared(block) && !endsTurn && !r.precedesTest(block) && r.result.Block().Dominates(block) {
			return true
		}
	}
	return false
}
