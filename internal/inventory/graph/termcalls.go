package graph

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file makes the terms of calls. A library's accessors and copies become the selections and aliases that they stand for.

func (t *bodyBuilder) callStatement(in ssa.CallInstruction) {
	call := code.Describe(in)
	field, isSetter := api.AccessorOf(call)
	switch _, isBuiltin := in.Common().Value.(*ssa.Builtin); {
	case call.Name == "copy":
		t.name(call.Arg(1))
		t.made(in, Assignment, t.term(call.Arg(1)), t.term(call.Arg(2)))
	case isSetter:
		t.name(call.Arg(0))
		t.made(in, Assignment, t.selection(in, t.term(call.Arg(0)), field), t.term(call.Arg(1)))
	case call.Method == "DeepCopyInto" && len(call.Args) == 2:
		t.made(in, Assignment, t.term(call.Arg(1)), t.term(call.Arg(0)))
	case isBuiltin, field != "":
	case t.builder.calls[in.Common()] != 0:
		t.mayChange(call, t.invocation(call))
	default:
		t.mayChange(call, 0)
	}
}

// mayChange lets a library's function put its other operands in the first, if that is a container or a writer.
func (t *bodyBuilder) mayChange(call code.Call, invocation TermID) {
	first := 0
	if call.Arg(0) == nil {
		first++
	}
	isLibrarys := call.Name != "" && !t.isRead(call.Package)
	if !isLibrarys || len(call.Args) < first+2 || !t.collects(call.Arg(first).Type()) {
		return
	}
	if invocation == 0 {
		invocation = t.invocation(call)
	}
	t.name(call.Arg(first))
	given := t.made(call.CallInstruction, Computation, t.Terms[invocation].Args[first+1:]...)
	t.add(call.CallInstruction, Term{Form: Assignment, Args: []TermID{t.term(call.Arg(first)), given}, Index: 1})
}

func (t *bodyBuilder) collects(of types.Type) bool {
	if t.table.Category(of) != api.Unrelated || api.CarriesNoData(of) {
		return false
	}
	switch of.Underlying().(type) {
	case *types.Map, *types.Pointer:
		return true
	}
	return api.HasMethod(of, "Write")
}

func (t *bodyBuilder) invocation(call code.Call) TermID {
	common := call.Common()
	if id, known := t.calls[common]; known {
		return id
	}
	term := Term{Form: Invocation, Text: call.Name, Reg: t.builder.calls[common]}
	switch described := t.describeCall(common); {
	case described.op != Call:
		term.Args = []TermID{t.term(common.Value)}
	case described.target.Receiver == nil:
		term.Args = []TermID{0}
	}
	for _, arg := range common.Args {
		if term.Reg == 0 {
			term.Args = append(term.Args, t.listed(arg)...)
		} else {
			term.Args = append(term.Args, t.term(arg))
		}
	}
	if _, isDeferred := call.CallInstruction.(*ssa.Defer); isDeferred {
		term.Index = 1
	}
	t.calls[common] = t.add(call.CallInstruction, term)
	return t.calls[common]
}

func (t *bodyBuilder) outcome(at ssa.Value, made *ssa.Call, index int) TermID {
	call := code.Describe(made)
	_, isBuiltin := made.Call.Value.(*ssa.Builtin)
	switch field, _ := api.AccessorOf(call); {
	case call.Name == "append":
		return t.made(at, Union, t.all(made.Call.Args)...)
	case call.Name == "len":
		return t.made(at, Computation, t.selection(at, t.term(call.Arg(1)), Presence))
	case call.Name == "ssa:wrapnilchk":
		return t.made(at, Alias, t.term(call.Arg(1)))
	case isBuiltin:
		return t.made(at, Computation, t.all(made.Call.Args)...)
	case field != "":
		return t.selection(at, t.term(call.Arg(0)), field)
	case call.Method == "IsZero" && api.IsLibrary(call.Package) && call.Arg(0) != nil:
		return t.made(at, Negation, t.selection(at, t.term(call.Arg(0)), Presence))
	case index == 0 && api.CopiedBy(call) != nil:
		return t.made(at, Alias, t.term(api.CopiedBy(call)))
	case code.IsError(at.Type()) && call.OnlyReports():
		// What a message quotes has no bearing on whether there is an error.
		if passesErrorOn(call) {
			return t.made(at, Computation, t.listed(call.Arg(1))...)
		}
		return t.add(at, Term{Form: Literal})
	}
	term := Term{Form: Outcome, Args: []TermID{t.invocation(call)}, Index: int32(index)}
	if code.IsBasic(at.Type(), types.IsBoolean) {
		term.Text = Boolean
	}
	return t.add(at, term)
}

// listed returns the term of an argument, or those in a list of them. No statement fills the list of a call that keeps nothing.
func (t *bodyBuilder) listed(arg ssa.Value) []TermID {
	if values, isList := elementsOf(arg); isList && values != nil {
		return t.all(values)
	}
	return []TermID{t.term(arg)}
}

// passesErrorOn reports whether a call's first argument has errors that may be nil, as it has for one that joins or wraps them.
func passesErrorOn(call code.Call) bool {
	if call.Name == "fmt.Errorf" || len(call.Args) < 2 {
		return false
	}
	first := call.Arg(1).Type()
	if list, ok := first.Underlying().(*types.Slice); ok {
		first = list.Elem()
	}
	return code.IsError(first)
}
