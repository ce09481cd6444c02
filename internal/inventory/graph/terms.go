package graph

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A bodyBuilder makes the Body of a function whose instructions are made. Like those, it starts from the statements.
type bodyBuilder struct {
	*builder
	Body
	terms map[ssa.Value]TermID
	calls map[*ssa.CallCommon]TermID
	// choices get their operands last, since a loop may compute one of those from the choice itself.
	choices []*ssa.Phi
}

func (b *builder) buildBody(live []*ssa.BasicBlock) *Body {
	t := &bodyBuilder{
		builder: b, Body: Body{Terms: append(b.spare.terms[:0], Term{}), Blocks: make([]Block, len(b.fn.Blocks))},
		terms: map[ssa.Value]TermID{}, calls: map[*ssa.CallCommon]TermID{},
	}
	for _, block := range live {
		for _, instruction := range block.Instrs {
			t.statement(instruction)
		}
		t.endBlock(block)
	}
	for i := 0; i < len(t.choices); i++ {
		phi := t.choices[i]
		var args []TermID
		for edge, from := range phi.Block().Preds {
			if b.leads(from, phi.Block()) {
				args = append(args, t.operandFrom(from, phi.Edges[edge]))
			}
		}
		t.Terms[t.terms[phi]].Args = args
	}
	b.closeLoops()
	b.spare.terms = t.Terms
	return &Body{slices.Clone(t.Terms), t.Blocks}
}

// operandFrom returns what a choice is given by one block. A constant lies in none, so it is placed there.
func (t *bodyBuilder) operandFrom(block *ssa.BasicBlock, v ssa.Value) TermID {
	if c, isConstant := v.(*ssa.Const); isConstant && code.IsBasic(c.Type(), types.IsBoolean) {
		term := literal(c)
		term.Block = int32(block.Index)
		return t.add(nil, term)
	}
	return t.term(v)
}

// add places a term at an instruction, which may be nil.
func (t *bodyBuilder) add(at any, term Term) TermID {
	if instruction, ok := at.(ssa.Instruction); ok {
		term.Block = int32(instruction.Block().Index)
		if term.Form == Selection || term.Form >= Invocation {
			term.Pos = t.pos(instruction.Pos())
		}
	}
	t.Terms = append(t.Terms, term)
	return TermID(len(t.Terms) - 1)
}

func (t *bodyBuilder) made(at any, form Form, args ...TermID) TermID {
	return t.add(at, Term{Form: form, Args: args})
}

func (t *bodyBuilder) selection(at any, from TermID, field string) TermID {
	if from == 0 || HoldsName(field) {
		return t.made(at, Alias, from)
	}
	return t.add(at, Term{Form: Selection, Args: []TermID{from}, Text: field})
}

func (t *bodyBuilder) all(values []ssa.Value) (terms []TermID) {
	for _, v := range values {
		terms = append(terms, t.term(v))
	}
	return terms
}

func (t *bodyBuilder) statement(instruction ssa.Instruction) {
	switch in := instruction.(type) {
	case ssa.CallInstruction:
		t.callStatement(in)
	case *ssa.Store:
		variable, isVariable := in.Addr.(*ssa.Alloc)
		isCopy := isVariable && t.copiedInto(variable) != nil
		if isCopy || t.isOnlyForPureCall(in.Addr) || isJump(in.Addr) {
			return
		}
		t.name(in.Addr)
		t.made(in, Assignment, t.term(in.Addr), t.term(in.Val))
	case *ssa.MapUpdate:
		t.name(in.Map)
		entry := t.selection(in, t.term(in.Map), AnyElement)
		t.made(in, Assignment, entry, t.term(in.Value))
		t.made(in, Assignment, entry, t.key(in, in.Key))
	case *ssa.Send:
		t.made(in, Assignment, t.selection(in, t.term(in.Chan), AnyElement), t.term(in.X))
	case *ssa.Return:
		t.made(in, Exit, t.all(in.Results)...)
	}
}

// key returns the term of a map's key, and notes that the map compares it with its others.
func (t *bodyBuilder) key(at ssa.Instruction, key ssa.Value) TermID {
	if _, isConstant := key.(*ssa.Const); !isConstant {
		t.made(at, Comparison, t.term(key))
	}
	return t.term(key)
}

// name gives a register to the pointer through which a store goes, so that the linker can tell what it changes.
func (t *bodyBuilder) name(address ssa.Value) {
	for {
		switch at := address.(type) {
		case *ssa.FieldAddr:
			address = at.X
		case *ssa.IndexAddr:
			address = at.X
		default:
			t.value(address)
			t.link(t.term(address), address)
			return
		}
	}
}

// link ties a term to the register of its value, if the linker follows that.
func (t *bodyBuilder) link(id TermID, v ssa.Value) {
	in := t.code[t.regs[v]]
	isShared := id == 0 || t.Terms[id].Reg != 0
	if !isShared && in.Shape > Scalar && in.Op != Outside {
		t.Terms[id].Reg = t.regs[v]
	}
}

func (t *bodyBuilder) term(v ssa.Value) TermID {
	id, known := t.terms[v]
	if known || v == nil || t.carriesNoData(v.Type()) {
		return id
	}
	first := len(t.Terms)
	id = t.translate(v)
	if t.terms[v] = id; int(id) < first {
		return id
	}
	t.link(id, v)
	if name := model.TypeName(v.Type()); name == api.ReconcileRequest || t.table.Category(v.Type()) == api.TypedObject {
		t.Terms[id].Type = name
	} else if name == api.ObjectKey && slices.Contains([]Form{Alias, Parameter, Choice, Outcome}, t.Terms[id].Form) {
		t.Terms[id].Text = Key
	}
	return id
}

// carriesNoData leaves in a struct of the project's own that has a client's methods, as most reconcilers do.
func (t *bodyBuilder) carriesNoData(of types.Type) bool {
	return api.CarriesNoData(of) || t.table.IsClient(of) && api.IsLibrary(model.Qualifier(model.TypeName(of)))
}

func (t *bodyBuilder) translate(v ssa.Value) TermID {
	switch v := v.(type) {
	case *ssa.Const:
		return t.add(nil, literal(v))
	case *ssa.Parameter:
		return t.add(nil, Term{Form: Parameter, Index: int32(code.IndexOf(v))})
	case *ssa.FreeVar:
		return t.add(nil, Term{Form: Captured, Index: int32(slices.Index(t.fn.FreeVars, v))})
	case *ssa.Global:
		return t.add(nil, Term{Form: PackageVariable, Text: v.Pkg.Pkg.Path() + "." + v.Name()})
	case *ssa.Function, *ssa.Builtin:
		return t.made(nil, Closure)
	case *ssa.MakeClosure:
		return t.made(v, Closure, t.all(v.Bindings)...)
	case *ssa.Alloc:
		if copied := t.copiedInto(v); copied != nil {
			return t.made(v, Alias, t.term(copied))
		}
		return t.made(v, Allocation)
	case *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		return t.made(v, Allocation)
	case *ssa.Phi:
		t.choices = append(t.choices, v)
		return t.made(v, Choice)
	case *ssa.Call:
		return t.outcome(v, v, 0)
	case *ssa.Extract:
		return t.extracted(v)
	case *ssa.BinOp:
		return t.operation(v)
	case *ssa.UnOp:
		return t.unaryOperation(v)
	case *ssa.Lookup:
		t.key(v, v.Index)
		return t.selection(v, t.term(v.X), AnyElement)
	case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr, *ssa.Index:
		from, field := code.Step(v)
		return t.selection(v, t.term(from), field)
	case *ssa.Slice:
		term := Term{Form: Alias, Args: []TermID{t.term(v.X)}}
		if !keepsAll(v) {
			term.Text = boundOf(v.Low) + ":" + boundOf(v.High)
		}
		return t.add(v, term)
	case ssa.Instruction:
		// Conversions and assertions are left. Each stands for its first operand.
		if operands := v.Operands(nil); len(operands) > 0 {
			return t.made(v, Alias, t.term(*operands[0]))
		}
	}
	return 0
}

// keepsAll reports whether a slice expression has each element of its operand, as the one behind make has.
func keepsAll(v *ssa.Slice) bool {
	if v.Low != nil && !code.IsZero(v.Low) {
		return false
	}
	if made, isVariable := v.X.(*ssa.Alloc); v.High == nil || isVariable && made.Comment == "makeslice" {
		return true
	}
	length, isCall := code.CallOf(v.High)
	return isCall && length.Name == "len" && code.PathOf(length.Last()) == code.PathOf(v.X)
}

func boundOf(index ssa.Value) string {
	if index == nil {
		return ""
	}
	return strings.Trim(keyOf(index), "[]")
}

func literal(c *ssa.Const) Term {
	term := Term{Form: Literal}
	switch {
	case c.Value == nil:
	case c.Value.Kind() == constant.String:
		text := constant.StringVal(c.Value)
		term.Text = text[:min(len(text), maxConstant)]
	case c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value):
		term.Index = 1
	}
	return term
}

func (t *bodyBuilder) unaryOperation(v *ssa.UnOp) TermID {
	switch {
	case v.Op == token.NOT:
		return t.made(v, Negation, t.term(v.X))
	case v.Op == token.ARROW:
		return t.selection(v, t.term(v.X), AnyElement)
	case v.Op != token.MUL:
		return t.made(v, Computation, t.term(v.X))
	case t.shapeOf(v.Type()) == Scalar:
		return t.term(v.X)
	}
	return t.made(v, Alias, t.term(v.X))
}

func (t *bodyBuilder) operation(v *ssa.BinOp) TermID {
	tested, isEquality := v.X, v.Op == token.EQL || v.Op == token.NEQ
	if length, ok := code.CallOf(v.X); ok && length.Name == "len" {
		tested = length.Arg(1)
	}
	var test TermID
	switch asksIfSet := isEquality || v.Op == token.GTR && tested != v.X; {
	case asksIfSet && code.IsZero(v.Y) && !code.IsError(tested.Type()):
		if test = t.selection(v, t.term(tested), Presence); v.Op != token.EQL {
			return test
		}
	case isEquality:
		if t.shapeOf(v.X.Type()) == Struct && t.tellsKind(v.X.Type(), 1) { // no instruction compares these, but the linker can tell their parts
			t.name(v.X)
			t.name(v.Y)
		}
		if test = t.made(v, Comparison, t.term(v.X), t.term(v.Y)); code.IsError(v.X.Type()) {
			t.Terms[test].Text = OfErrors
		}
		if v.Op == token.EQL {
			return test
		}
	default:
		return t.made(v, Computation, t.term(v.X), t.term(v.Y))
	}
	return t.made(v, Negation, test)
}

func (t *bodyBuilder) extracted(v *ssa.Extract) TermID {
	switch tuple := v.Tuple.(type) {
	case *ssa.Call:
		return t.outcome(v, tuple, v.Index)
	case *ssa.Next:
		container := t.term(tuple.Iter.(*ssa.Range).X)
		if v.Index == 0 {
			return t.selection(v, container, Presence)
		}
		return t.selection(v, container, AnyElement)
	case *ssa.Select:
		var channels []TermID
		for _, state := range tuple.States {
			channels = append(channels, t.term(state.Chan))
		}
		return t.selection(v, t.made(v, Choice, channels...), AnyElement)
	case *ssa.Lookup:
		if v.Index == 1 {
			return t.made(v, Comparison, t.selection(v, t.term(tuple), Presence), t.term(tuple.Index))
		}
	}
	if v.Index == 1 { // whether an assertion or a receive has succeeded
		return t.selection(v, t.term(v.Tuple), Presence)
	}
	return t.made(v, Alias, t.term(v.Tuple))
}

func (t *bodyBuilder) endBlock(from *ssa.BasicBlock) {
	state := t.blocks[from.Index]
	block := Block{Rank: int32(state.rank)}
	for _, next := range state.next {
		block.Next = append(block.Next, int32(next.Index))
	}
	switch last := from.Instrs[len(from.Instrs)-1].(type) {
	case *ssa.If:
		if len(block.Next) == 2 {
			block.Test, block.Failure = t.term(last.Cond), failureOf(last)
		}
	case *ssa.Return:
		block.IsRetried = failsWith(last) || len(last.Results) > 0 && requeues(code.Unspilled(last.Results[0]))
	case *ssa.Panic:
		block.IsRetried = true
	}
	t.Blocks[from.Index] = block
}

// failureOf tells the way that an error takes: it is not nil, or is of the sort that a function such as IsNotFound asks for.
func failureOf(branch *ssa.If) int32 {
	subject, isZero := code.ZeroTest(branch.Cond)
	if subject == nil {
		return 0
	}
	isError := func(v ssa.Value) bool { return v != nil && code.IsError(v.Type()) }
	call, isCall := code.CallOf(subject)
	switch asksOfError := isCall && slices.ContainsFunc(call.Args, isError); {
	case !isError(subject) && !asksOfError:
		return 0
	case isZero:
		return 2
	}
	return 1
}

// requeues reports whether a reconciler's result is a literal with Requeue set.
func requeues(result ssa.Value) bool {
	load, ok := result.(*ssa.UnOp)
	if !ok || model.TypeName(result.Type()) != api.ReconcileResult {
		return false
	}
	return slices.ContainsFunc(load.Block().Instrs, func(instruction ssa.Instruction) bool {
		store, isStore := instruction.(*ssa.Store)
		if !isStore || !code.IsBasic(store.Val.Type(), types.IsBoolean) {
			return false
		}
		_, isConstant := store.Val.(*ssa.Const)
		record, _ := code.Step(store.Addr)
		isTrue := isConstant && !code.IsZero(store.Val)
		return isTrue && record != nil && model.TypeName(record.Type()) == api.ReconcileResult
	})
}
