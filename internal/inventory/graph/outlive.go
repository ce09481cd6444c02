package graph

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file keeps the zero that a function returns beside an error, for the callers that go on with it. An empty
// namespace is all namespaces, so that zero can need more rights than any other result. Other callers never see it.
// The empty string of a type assertion that fails is kept in the same way.
// Code has too many ways to stop a zero for all to be followed, so the tracer takes one that is kept as only possible.

// GoesOn is the doubt that such a zero is under.
const GoesOn = "the code goes on with the empty result of a failed call or type assertion"

// goesOn adds the test under which it does. That depends on data too, as in the tracer.
func (b *builder) goesOn() Reg {
	return b.scalar(And, b.data(), b.outside(types.Typ[types.Bool], cond.Doubt, GoesOn))
}

// hasTellingZero reports whether the zero of a type can change a request. That of a kind makes none.
func (b *builder) hasTellingZero(t types.Type) bool {
	if name := model.TypeName(t); strings.HasSuffix(name, "Options") && api.IsLibrary(model.Qualifier(name)) {
		return b.shapeOf(code.Pointee(t)) == Struct
	}
	if pointer, isPointer := t.(*types.Pointer); isPointer && !api.IsLibrary(model.Qualifier(model.TypeName(t))) {
		return b.shapeOf(pointer.Elem()) == Struct && b.table.Category(t) == api.Unrelated && !b.tellsKind(t, 1)
	}
	return code.IsBasic(t, types.IsString) || b.shapeOf(t) == Struct && !b.tellsKind(t, 1)
}

// isContainer reports whether a type is a list or a map that is followed. Its zero is no object, but the lack of one.
func (b *builder) isContainer(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map:
		return b.shapeOf(t) == Reference
	}
	return false
}

// addFailures adds a Return with the flag Failing for each that gives zeros, or hands on those of a call, beside an error.
func (b *builder) addFailures() {
	keepsErrors := len(b.exits) > 0 && b.mayOnlyReadPod(b.fn, 0)
	for _, exit := range b.exits {
		leave := b.enter(exit)
		count := len(exit.Results)
		err, results := code.Unspilled(exit.Results[count-1]), make([]Reg, 2*count)
		for i, result := range exit.Results {
			if code.IsZero(err) || !b.hasTellingZero(result.Type()) {
				continue
			}
			results[count+i] = b.besideError(exit, result)
			if results[count+i] != 0 && givesOnlyError(exit) && clearsError(err) { // so a caller that checks the error gets the zero too
				results[i] = b.pure(b.typed(result.Type(), Instr{Op: Merge, Args: []Reg{results[count+i], b.goesOn()}}))
			}
		}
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

// besideError returns what one result of an exit may be where the error is not nil, if the plain Return lacks that.
func (b *builder) besideError(exit *ssa.Return, result ssa.Value) Reg {
	if givesOnlyError(exit) {
		return b.zeroOfFailure(result)
	}
	source, isWhole := sourceOfResult(result)
	switch {
	case !b.mayFailInSight(source) || !b.failureReaches(source, exit.Block()):
		return 0
	case isWhole:
		return b.evenOnFailure(source)
	case failsWith(exit):
		return b.zeroOfFailure(result)
	}
	return 0
}

// sourceOfResult returns the one of a call's results that a value is, or is a part of, or else nil.
func sourceOfResult(v ssa.Value) (source *ssa.Extract, isWhole bool) {
	path := code.PathOf(code.Unspilled(v))
	if stores := code.StoresTo(path.Root); len(stores) == 1 {
		path.Root = stores[0].Val
	}
	source, _ = path.Root.(*ssa.Extract)
	return source, source != nil && path.Fields == "" && types.Identical(source.Type(), v.Type())
}

// zeroOfFailure adds a zero in place of a result. It is none for a pointer that is nil, which has no fields to read.
func (b *builder) zeroOfFailure(result ssa.Value) Reg {
	switch t := result.Type(); {
	case code.IsBasic(t, types.IsString):
		return b.pure(Instr{Op: Const, Shape: Scalar, Flags: Failing})
	case b.shapeOf(t) == Struct || isEmptyLiteral(result):
		return b.emit(Instr{Op: New, Shape: Reference, Flags: Failing, Type: b.typeRef(code.Pointee(t)), Guard: b.at.guard})
	}
	return 0
}

// maxReadDepth bounds the functions of a package between a helper and its read of a file.
const maxReadDepth = 3

// mayOnlyReadPod reports whether a function may be a helper round a read of the pod's own files, which does not fail. Only for
// those is it worth keeping what else can fail. One in another package is out of sight, so any that returns a string may be.
func (b *builder) mayOnlyReadPod(fn *ssa.Function, depth int) bool {
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if call, isCall := instruction.(*ssa.Call); isCall && b.mayBeRead(call, depth) {
				return true
			}
		}
	}
	return false
}

// mayBeRead reports whether a call reads a file or the pod's config, or is of a function that mayOnlyReadPod.
func (b *builder) mayBeRead(call *ssa.Call, depth int) bool {
	switch callee := call.Call.StaticCallee(); {
	case callee == nil || !endsInError(callee.Signature):
		return false
	case b.readsFile(call):
		return true
	case len(callee.Blocks) > 0:
		return depth < maxReadDepth && b.mayOnlyReadPod(callee, depth+1)
	default:
		return code.IsBasic(callee.Signature.Results().At(0).Type(), types.IsString) && b.isRead(model.PackagePath(callee.Object()))
	}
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

// errorBeside returns the error of the call that gives a result, or the ok of an assertion. It is nil if the code drops that.
func errorBeside(result *ssa.Extract) ssa.Value {
	for _, use := range *result.Tuple.Referrers() {
		if part, isPart := use.(*ssa.Extract); isPart && part.Index == result.Tuple.Type().(*types.Tuple).Len()-1 {
			return part
		}
	}
	return nil
}

// extractIn returns the part of a tuple that a value is, or that a variable is only a name for, or else nil.
func (b *builder) extractIn(v ssa.Value) *ssa.Extract {
	if variable, isVariable := v.(*ssa.Alloc); isVariable {
		v = b.copiedInto(variable)
	}
	part, _ := v.(*ssa.Extract)
	return part
}

// runOf returns the run after the failure that empties a value, or nil if there is no such failure or it changes no request.
func (b *builder) runOf(v ssa.Value) *failedRun {
	switch v.(type) {
	case *ssa.Extract, *ssa.Alloc:
	default:
		return nil
	}
	run, known := b.runs[v]
	if known {
		return run
	}
	switch result := b.extractIn(v); {
	case result == nil:
	case result != v:
		run = b.runOf(result)
	case assertsText(result), (b.hasTellingZero(v.Type()) || b.isContainer(v.Type())) && b.mayFailInSight(result):
		run = followFailure(result, nil)
	}
	b.runs[v] = run
	return run
}

// failureReaches reports whether a block may run after the call that gives a result has failed.
func (b *builder) failureReaches(result *ssa.Extract, block *ssa.BasicBlock) bool {
	return result.Parent() == b.fn && b.runOf(result) != nil && b.runOf(result).afterFailure[block]
}

// assertsText reports whether a value is the s of `s, ok := v.(string)`.
func assertsText(result *ssa.Extract) bool {
	_, isAssertion := result.Tuple.(*ssa.TypeAssert)
	return isAssertion && result.Index == 0 && code.IsBasic(result.Type(), types.IsString)
}

// orFailure returns a value with what a failure leaves in its place, if the current instruction may meet that, and else 0.
// Each use is judged by itself, so one in the branch for an error costs the others nothing.
func (b *builder) orFailure(v ssa.Value) Reg {
	run := b.runOf(v)
	if run == nil || b.at.user == nil || !run.meets(b.at.user, v) {
		return 0
	}
	result := run.result
	store, isStored := b.at.user.(*ssa.Store)
	defer b.enter(result)()
	if assertion, isAssertion := result.Tuple.(*ssa.TypeAssert); isAssertion {
		return b.scalar(Merge, b.assert(assertion), 0, b.zeroOfFailure(result), b.scalar(Not, b.isType(assertion)))
	}
	if isStored && b.shapeOf(result.Type()) == Struct {
		return b.withDefaults(run, store)
	}
	return b.evenOnFailure(result, acceptedSentinels(result)...)
}

// withDefaults is evenOnFailure for a struct that is stored. The fields that a failure always assigns to have no zero.
func (b *builder) withDefaults(run *failedRun, store *ssa.Store) Reg {
	defaults, t := run.defaultsIn(store), run.result.Type()
	if len(defaults) == 0 {
		return b.evenOnFailure(run.result)
	}
	plain, failed := b.result(run.result.Tuple.(*ssa.Call), run.result.Index), b.new(t)
	b.store(failed, operand{b.evenOnFailure(run.result), t}, Initial)
	for _, other := range defaults {
		from, to := plain, failed
		below := strings.TrimPrefix(code.PathOf(other.Addr).Fields, code.PathOf(store.Addr).Fields)
		for name := range strings.SplitSeq(strings.TrimSuffix(below, "."), ".") {
			from, to = b.field(from, name), b.field(to, name)
		}
		b.store(to, operand{b.load(from, other.Val.Type()), other.Val.Type()}, Initial)
	}
	return failed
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
		if name := sentinelOf(test.Call.Args[1]); name != "" && followFailure(result, test).goesOnWith(result) {
			names = append(names, name)
		}
	}
	return names
}

// evenOnFailure returns a result that may also be what the callee gives when it fails.
func (b *builder) evenOnFailure(result *ssa.Extract, accepted ...string) Reg {
	call := result.Tuple.(*ssa.Call)
	plain, t, results := b.result(call, result.Index), result.Type(), call.Call.Signature().Results()
	switch {
	case b.isContainer(t):
		succeeds := b.scalar(Equal, b.result(call, results.Len()-1), b.constant(""))
		return b.pure(b.typed(t, Instr{Op: Merge, Args: []Reg{plain, succeeds, 0, b.goesOn()}}))
	case b.shapeOf(t) != Scalar:
		failed := b.resultOf(b.call(call), results.Len()+result.Index, t)
		return b.pure(b.typed(t, Instr{Op: Merge, Args: []Reg{plain, 0, failed, b.goesOn()}}))
	}
	in := b.code[plain]
	in.Flags, in.Text = in.Flags|Failing, strings.Join(accepted, " ")
	return b.pure(in)
}

// asksWhyReadFailed reports whether a call asks for the cause of an error that isOfRead.
func (b *builder) asksWhyReadFailed(v *ssa.Call) bool {
	test := code.Describe(v)
	return (test.AsksOfError() || test.Name == "errors.As") && b.isOfRead(v.Call.Args[0])
}

// isOfRead reports whether an error is from reading a file or the pod's config, or from what may be a helper round that.
func (b *builder) isOfRead(err ssa.Value) bool {
	err = code.Unspilled(err)
	if part, isPart := err.(*ssa.Extract); isPart {
		err = part.Tuple
	}
	call, isCall := err.(*ssa.Call)
	return isCall && b.mayBeRead(call, 0)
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
