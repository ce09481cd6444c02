package graph

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A call is one that is being added, whether the source has it or a library makes it on the source's behalf.
type call struct {
	op     Op
	target api.Callee
	// generic is the callee's signature in terms of its type parameters, if it has any.
	generic  *types.Signature
	typeArgs []types.Type
	// args has the receiver, or the function value, or a blank, and then the arguments.
	args []operand
	// source is the call in SSA form, if there is one. helper names the library's function that makes it, if one does.
	source *ssa.CallCommon
	helper string

	callee *Callee
	reg    Reg
}

func (c *call) arg(i int) operand {
	if i >= len(c.args) {
		return operand{}
	}
	return c.args[i]
}

// describeCall returns a call with all but its arguments.
func (b *builder) describeCall(common *ssa.CallCommon) *call {
	c := &call{op: Call, source: common}
	var object *types.Func
	switch fn := common.StaticCallee(); {
	case common.IsInvoke():
		c.op, object = Invoke, common.Method
		c.target = api.CalleeOf(object)
		c.target.Receiver = common.Value.Type()
	case fn != nil && fn.Object() != nil && fn.Parent() == nil && !isWrapper(fn):
		object = fn.Object().(*types.Func)
		c.target, c.typeArgs = api.CalleeOf(object), fn.TypeArgs()
		if c.target.Name = b.need(fn); c.target.Receiver != nil {
			c.target.Receiver = common.Args[0].Type()
		}
	default:
		var isVariable bool
		if c.target, isVariable = b.variableCallee(common.Value); !isVariable {
			c.op = Apply
		}
	}
	if c.target.Signature = common.Signature(); object != nil && (object.Origin() != object || len(c.typeArgs) > 0) {
		c.generic = object.Origin().Signature()
	}
	return c
}

// variableCallee describes a function variable of an unread package, such as ctrl.NewManager, as a function.
func (b *builder) variableCallee(v ssa.Value) (api.Callee, bool) {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return api.Callee{}, false
	}
	variable, isGlobal := load.X.(*ssa.Global)
	signature, isFunc := v.Type().Underlying().(*types.Signature)
	if !isGlobal || !isFunc || b.isRead(variable.Pkg.Pkg.Path()) {
		return api.Callee{}, false
	}
	path := variable.Pkg.Pkg.Path()
	return api.Callee{Name: path + "." + variable.Name(), Package: path, Signature: signature}, true
}

// isPure reports whether a call is worth nothing unless its result is used.
func (b *builder) isPure(common *ssa.CallCommon) bool {
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return builtin.Name() != "copy"
	}
	if fn := common.StaticCallee(); fn != nil && fn.Synthetic == "package initializer" {
		return true // the linker starts from each of those
	}
	c := b.describeCall(common)
	if c.op == Apply || c.op == Call && b.isRead(c.target.Package) {
		return false
	}
	step := b.callee(c.target).Op.Step
	if c.op == Invoke {
		return b.shapeOf(common.Value.Type()) <= Scalar && step != api.TakesFromContext && step != api.Reflects
	}
	return step.IsPure()
}

// call adds a call of the source, once.
func (b *builder) call(instruction ssa.CallInstruction) Reg {
	common := instruction.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return b.builtin(builtin.Name(), common.Args)
	}
	if reg, known := b.calls[common]; known {
		return reg
	}
	c := b.describeCall(common)
	switch {
	case c.op == Invoke:
		c.args = []operand{{b.box(b.operand(common.Value)), common.Value.Type()}}
	case c.op == Apply:
		c.args = []operand{b.operand(common.Value)}
	case c.target.Receiver == nil:
		c.args = []operand{{}}
	}
	for _, arg := range common.Args {
		c.args = append(c.args, operand{b.narrowed(arg, instruction.Block()), arg.Type()})
	}
	if c.op != Apply && b.callee(c.target).Op.Class == api.Sends && isTolerated(instruction) {
		doubt := b.outside(types.Typ[types.Bool], cond.Doubt, "the code does not put up with a denial")
		b.at.guard = b.scalar(And, doubt, b.at.guard)
	}
	b.emitCall(c)
	b.code[c.reg].Flags |= onFailure(instruction)
	b.calls[common] = c.reg
	return c.reg
}

// isTolerated reports whether code asks if this very call was denied. The error may first pass through a helper that
// wraps or filters it, or be joined with another.
func isTolerated(instruction ssa.CallInstruction) bool {
	seen := map[ssa.Value]bool{}
	var asks func(v ssa.Value) bool
	asks = func(v ssa.Value) bool {
		if seen[v] {
			return false
		}
		seen[v] = true
		return slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
			switch use := use.(type) {
			case *ssa.Extract:
				return code.IsError(use.Type()) && asks(use)
			case *ssa.Field, *ssa.FieldAddr, *ssa.UnOp, *ssa.Phi:
				return asks(use.(ssa.Value))
			case *ssa.Call:
				test, ok := code.CallOf(use)
				return ok && test.Name == api.IsForbidden || asks(use)
			}
			return false
		})
	}
	return instruction.Value() != nil && asks(instruction.Value())
}

func (b *builder) emitCall(c *call) {
	in := Instr{Op: c.op, Type: b.typeRefs(c.typeArgs), Text: c.helper}
	if c.op != Apply {
		c.callee = b.callee(c.target)
		in.Callee = c.callee
	}
	isUnread := c.op == Call && !b.isRead(c.target.Package)
	for i, arg := range c.args {
		// A generic function takes an object as its own type, where others take an interface.
		isObject := isUnread && i > 0 && i == c.callee.Op.Object
		if isObject && c.callee.Op.Step != api.Passes && b.isTypedObject(arg.typ) {
			arg.reg = b.box(arg)
		}
		in.Args = append(in.Args, arg.reg)
	}
	c.reg = b.effect(in)
	hasRow := c.op == Call && c.callee.Op.Class != api.Unknown
	if c.op == Invoke || isUnread || hasRow {
		outer := b.at
		b.at.call = c.reg
		b.library(c)
		b.at = outer
	}
}

func (b *builder) isTypedObject(t types.Type) bool {
	return b.table.Category(t) == api.TypedObject || code.IsTypeParam(t)
}

func (b *builder) result(v *ssa.Call, index int) Reg {
	t := v.Type()
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		t = tuple.At(index).Type()
	}
	defer b.enter(v)()
	_, isBuiltin := v.Call.Value.(*ssa.Builtin)
	switch {
	case isBuiltin:
		return b.call(v)
	case b.asksWhyReadFailed(v):
		return b.hasCause(v.Call.Args[0])
	case b.isPure(v.Common()):
		return b.computed(v.Common(), index, t)
	case candidatesOf(v) != nil:
		return b.firstNotEmpty(candidatesOf(v))
	case v.Type() != t || v.Call.Signature().Results().Len() == 1:
		reg := b.resultOf(b.call(v), index, t)
		if reg != 0 && outlivesError(v) {
			b.code[reg].Flags |= MayFail
		}
		return reg
	}
	b.call(v)
	return 0
}

// outlivesError reports whether a call gives an error beside other results, and the code may go on when it does.
func outlivesError(call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	if results.Len() < 2 || !code.IsError(results.At(results.Len()-1).Type()) {
		return false
	}
	for _, next := range call.Block().Succs {
		subject, isZero := code.EdgeTest(call.Block(), next)
		if subject == nil || isZero || !code.IsError(subject.Type()) {
			continue
		}
		if len(next.Succs) == 0 || stops(call.Block(), next) {
			return false
		}
	}
	return true
}

func (b *builder) resultOf(call Reg, index int, t types.Type) Reg {
	in := b.typed(t, Instr{Op: Result, Args: []Reg{call}, Index: int32(index)})
	if in.Shape == Untracked {
		return 0
	} else if code.IsError(t) {
		in.Text = "error"
	}
	return b.pure(in)
}

func (b *builder) builtin(name string, args []ssa.Value) Reg {
	switch {
	case name == "append" && b.shapeOf(args[0].Type()) != Scalar:
		first, second := b.value(args[0]), b.value(args[1])
		if first == 0 || second == 0 {
			return max(first, second)
		}
		return b.pure(b.typed(args[0].Type(), Instr{Op: Merge, Flags: Besides, Args: []Reg{first, 0, second, 0}}))
	case name == "copy":
		if list, ok := code.CoreType(args[0].Type()).(*types.Slice); ok && !isBytes(list) {
			b.store(b.field(b.value(args[0]), AnyKey), operand{b.load(b.elements(b.value(args[1])), list.Elem()), list.Elem()}, 0)
		}
	case name == "ssa:wrapnilchk":
		return b.value(args[0])
	case name == "min", name == "max", name == "len":
		return b.derived(b.value(args[0]))
	case name == "recover":
		return b.outside(types.NewInterfaceType(nil, nil), cond.Data, "")
	}
	return b.data()
}

// invoke adds a call that a library makes of a method of what it is given, and returns its first result.
func (b *builder) invoke(helper string, receiver operand, method string, args ...operand) operand {
	member, _, _ := types.LookupFieldOrMethod(receiver.typ, true, nil, method)
	object, ok := member.(*types.Func)
	if !ok {
		return operand{}
	}
	c := &call{op: Invoke, target: api.CalleeOf(object), helper: helper, args: append([]operand{receiver}, args...)}
	c.target.Receiver = receiver.typ
	b.emitCall(c)
	t := object.Signature().Results().At(0).Type()
	return operand{b.resultOf(c.reg, 0, t), t}
}

// apply adds a call that a library makes of a function that it is given.
func (b *builder) apply(fn Reg, args ...Reg) Reg {
	return b.effect(Instr{Op: Apply, Args: append([]Reg{fn}, args...)})
}
