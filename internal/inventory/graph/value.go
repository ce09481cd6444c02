package graph

import (
	"go/constant"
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

// An operand is a register with the Go type of its value.
type operand struct {
	reg Reg
	typ types.Type
}

func (b *builder) operand(v ssa.Value) operand { return operand{b.value(v), v.Type()} }

// value returns the register of a value, or 0 if it holds nothing of interest.
func (b *builder) value(v ssa.Value) Reg {
	if reg := b.orFailure(v); reg != 0 {
		return reg
	}
	reg, known := b.regs[v]
	if known {
		return reg
	}
	_, isCall := v.(*ssa.Call)
	if !isCall && b.shapeOf(v.Type()) == Untracked {
		return 0
	}
	if instruction, ok := v.(ssa.Instruction); ok {
		defer b.enter(instruction)()
	}
	reg = b.translate(v)
	b.regs[v] = reg
	return reg
}

func (b *builder) translate(v ssa.Value) Reg {
	switch v := v.(type) {
	case *ssa.Const:
		return b.constantOf(v)
	case *ssa.Parameter:
		index := slices.Index(b.fn.Params, v)
		if b.fn.Signature.Recv() == nil {
			index++
		}
		in := Instr{Op: Param, Index: int32(index)}
		if index > 0 && b.carriesCode(v.Type()) {
			in.Type = b.typeRef(v.Type())
		}
		return b.pure(b.typed(v.Type(), in))
	case *ssa.FreeVar:
		return b.pure(b.typed(v.Type(), Instr{Op: Free, Index: int32(slices.Index(b.fn.FreeVars, v))}))
	case *ssa.Function:
		return b.functionValue(v, nil)
	case *ssa.MakeClosure:
		return b.functionValue(v.Fn.(*ssa.Function), v.Bindings)
	case *ssa.Phi:
		return b.merge(v)
	case *ssa.Call:
		return b.result(v, 0)
	case *ssa.Extract:
		return b.extract(v)
	case *ssa.BinOp:
		return b.binary(v)
	case *ssa.TypeAssert:
		return b.assert(v)
	case *ssa.MakeInterface:
		return b.convert(v.X, v.Type())
	case *ssa.ChangeInterface:
		return b.convert(v.X, v.Type())
	case *ssa.ChangeType:
		return b.convert(v.X, v.Type())
	case *ssa.Convert:
		return b.convert(v.X, v.Type())
	case *ssa.MultiConvert:
		return b.convert(v.X, v.Type())
	case *ssa.SliceToArrayPointer:
		return b.value(v.X)
	}
	return b.memory(v)
}

func (b *builder) constantOf(c *ssa.Const) Reg {
	switch shape := b.shapeOf(c.Type()); {
	case shape == Struct:
		return b.emit(Instr{Op: New, Shape: Reference, Type: b.typeRef(c.Type())})
	case shape != Scalar:
		return 0
	case c.Value == nil:
		return b.constant("")
	case c.Value.Kind() != constant.String:
		return b.constant(c.Value.String())
	case len(constant.StringVal(c.Value)) > maxConstant:
		return b.data()
	}
	return b.constant(constant.StringVal(c.Value))
}

// maxConstant bounds the strings that are kept. No name, and no path of the API, is longer.
const maxConstant = 253

func (b *builder) merge(phi *ssa.Phi) Reg {
	reg := b.emit(b.typed(phi.Type(), Instr{Op: Merge}))
	if code.IsBasic(phi.Type(), types.IsNumeric) && isCounter(phi) {
		b.code[reg].Op = Derived
		return reg
	}
	b.phis = append(b.phis, phi)
	return reg
}

// closeLoops gives each Merge its operands. It comes last, since one of those may be computed from the Merge itself.
func (b *builder) closeLoops() {
	for i := 0; i < len(b.phis); i++ {
		phi := b.phis[i]
		var args []Reg
		leave := b.enter(phi)
		for edge, from := range phi.Block().Preds {
			if b.leads(from, phi.Block()) && phi.Edges[edge] != phi {
				args = append(args, b.value(phi.Edges[edge]), b.wayTo(from, phi.Block()))
			}
		}
		b.code[b.regs[phi]].Args = args
		leave()
	}
}

func isCounter(phi *ssa.Phi) bool {
	return slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool { _, ok := edge.(*ssa.BinOp); return ok })
}

// either adds a value that may be any of several, under no test.
func (b *builder) either(t types.Type, regs ...Reg) Reg {
	var args []Reg
	for _, reg := range regs {
		if reg != 0 {
			args = append(args, reg, 0)
		}
	}
	if len(args) <= 2 {
		return slices.Max(append(args, 0))
	}
	return b.pure(b.typed(t, Instr{Op: Merge, Args: args}))
}

func (b *builder) extract(v *ssa.Extract) Reg {
	switch tuple := v.Tuple.(type) {
	case *ssa.Call:
		return b.result(tuple, v.Index)
	case *ssa.TypeAssert:
		if v.Index == 0 {
			return b.assert(tuple)
		}
		return b.isType(tuple)
	case *ssa.Lookup:
		if v.Index == 0 {
			return b.lookup(tuple)
		}
		return b.scalar(Contains, b.field(b.value(tuple.X), Keys), b.value(tuple.Index))
	case *ssa.Next:
		switch container := tuple.Iter.(*ssa.Range).X; {
		case v.Index == 0 || tuple.IsString:
		case v.Index == 1:
			return b.load(b.field(b.value(container), Keys), v.Type())
		default:
			return b.load(b.elements(b.value(container)), v.Type())
		}
	case *ssa.UnOp:
		if v.Index == 0 {
			return b.load(b.elements(b.value(tuple.X)), v.Type())
		}
	case *ssa.Select:
		received := slices.DeleteFunc(slices.Clone(tuple.States), func(state *ssa.SelectState) bool { return state.Send != nil })
		if v.Index >= 2 {
			return b.load(b.elements(b.value(received[v.Index-2].Chan)), v.Type())
		}
	}
	return b.data()
}

func isInterface(t types.Type) bool { return types.IsInterface(t) && !code.IsTypeParam(t) }

func (b *builder) convert(from ssa.Value, to types.Type) Reg {
	switch isScalar := b.shapeOf(from.Type()) == Scalar; {
	case code.IsError(to):
		return b.data()
	case isInterface(to) && model.TypeName(from.Type()) == ListOptions:
		return b.box(operand{b.watchSwitch(from, 0), from.Type()})
	case isInterface(to) && !isInterface(from.Type()):
		return b.box(b.operand(from))
	case b.shapeOf(to) == Scalar && !isScalar && !code.IsTypeParam(from.Type()):
		return b.data()
	case isScalar && b.shapeOf(to) == Reference:
		return 0
	}
	return b.value(from)
}

func (b *builder) box(value operand) Reg {
	if isInterface(value.typ) {
		return value.reg
	}
	in := Instr{Op: Box, Shape: Reference, Args: []Reg{value.reg}, Type: b.typeRef(value.typ)}
	if pointee := code.Pointee(value.typ); pointee != value.typ && b.shapeOf(pointee) != Struct {
		in.Flags = Indirect
	}
	if b.table.Category(value.typ) == api.TypedObject {
		in.Flags = TellsKind
	}
	return b.placed(in)
}

func (b *builder) assert(v *ssa.TypeAssert) Reg {
	switch {
	case b.shapeOf(v.AssertedType) == Untracked:
		return 0
	case b.shapeOf(v.X.Type()) != Reference || code.IsError(v.AssertedType):
		return b.revealed(v.AssertedType)
	case isInterface(v.AssertedType):
		return b.narrow(b.value(v.X), v.AssertedType, 0)
	}
	in := Instr{Op: Unbox, Shape: b.shapeOf(v.AssertedType), Args: []Reg{b.value(v.X)}, Type: b.typeRef(v.AssertedType)}
	if v.CommaOk {
		in.Flags = MayFail
	}
	return b.pure(in)
}

func (b *builder) narrow(boxes Reg, to types.Type, flags Flags) Reg {
	in := Instr{Op: Narrow, Shape: Reference, Flags: flags, Args: []Reg{boxes}, Text: methodsOf(to)}
	if !isInterface(to) {
		in.Text, in.Type = "", b.typeRef(to)
	}
	return b.pure(in)
}

func (b *builder) isType(v *ssa.TypeAssert) Reg {
	if b.shapeOf(v.X.Type()) != Reference {
		return b.data()
	}
	return b.scalar(IsType, b.narrow(b.value(v.X), v.AssertedType, 0))
}

// narrowed returns an interface as a block sees it, after the tests of its type that lead there.
func (b *builder) narrowed(v ssa.Value, in *ssa.BasicBlock) Reg {
	reg := b.value(v)
	if reg == 0 || v.Referrers() == nil || b.table.Category(v.Type()) != api.AnyObject {
		return reg
	}
	for _, use := range *v.Referrers() {
		assertion, ok := use.(*ssa.TypeAssert)
		if !ok || !assertion.CommaOk {
			continue
		}
		from := assertion.Block()
		branch, _ := from.Instrs[len(from.Instrs)-1].(*ssa.If)
		if branch == nil {
			continue
		}
		if outcome, ok := branch.Cond.(*ssa.Extract); ok && outcome.Tuple == assertion && outcome.Index == 1 {
			for side, flags := range []Flags{0, Negated} {
				if next := from.Succs[side]; len(next.Preds) == 1 && next.Dominates(in) {
					reg = b.narrow(reg, assertion.AssertedType, flags)
				}
			}
		}
	}
	return reg
}

// outside adds a value of which only the source is known.
func (b *builder) outside(t types.Type, source cond.Source, name string) Reg {
	if b.shapeOf(t) == Scalar && source == cond.Data {
		return b.data()
	}
	return b.pure(Instr{Op: Outside, Shape: min(b.shapeOf(t), Reference), Type: TypeRef(source), Text: name})
}

func (b *builder) binary(v *ssa.BinOp) Reg {
	x, y, op := v.X, v.Y, v.Op
	if code.IsZero(x) {
		if mirrored, ok := map[token.Token]token.Token{token.LSS: token.GTR, token.GEQ: token.LEQ, token.EQL: op, token.NEQ: op}[op]; ok {
			x, y, op = y, x, mirrored
		}
	}
	if hasArguments, ok := b.countsArguments(x, y, op); ok {
		return hasArguments
	}
	switch {
	case op == token.EQL:
		return b.equal(x, y)
	case op == token.NEQ:
		return b.scalar(Not, b.equal(x, y))
	case op == token.LEQ && code.IsZero(y):
		return b.atMostZero(x, y)
	case op == token.GTR && code.IsZero(y):
		return b.scalar(Not, b.atMostZero(x, y))
	case op == token.ADD && code.IsBasic(v.Type(), types.IsString):
		return b.scalar(Concat, b.value(x), b.value(y))
	}
	return b.derived(b.value(x), b.value(y))
}

func isArguments(v ssa.Value) bool {
	list, _ := code.Step(v)
	variable, ok := list.(*ssa.Global)
	return ok && variable.String() == "os.Args"
}

// countsArguments translates a test of whether os.Args has more than the program's name.
func (b *builder) countsArguments(x, y ssa.Value, op token.Token) (Reg, bool) {
	length, isCall := code.CallOf(x)
	limit, isConstant := y.(*ssa.Const)
	if !isCall || !isConstant || length.Name != "len" {
		return 0, false
	}
	if !isArguments(length.Common().Args[0]) {
		return 0, false
	}
	isEmpty := b.scalar(Equal, b.outside(types.Typ[types.String], cond.Command, cond.FirstArgument), b.constant(""))
	switch op.String() + limit.Value.String() {
	case "<2", "<=1", "==1":
		return isEmpty, true
	case ">1", ">=2", "!=1":
		return b.scalar(Not, isEmpty), true
	}
	return 0, false
}

func (b *builder) equal(x, y ssa.Value) Reg {
	if length, ok := code.CallOf(x); ok && length.Name == "len" && code.IsZero(y) {
		if x = length.Common().Args[0]; b.shapeOf(x.Type()) == Scalar {
			return b.scalar(Equal, b.value(x), b.constant(""))
		}
		return b.test(IsEmpty, x)
	}
	switch shape := b.shapeOf(x.Type()); {
	case code.IsBasic(x.Type(), types.IsBoolean) && code.IsZero(y):
		return b.scalar(Not, b.value(x))
	case sentinelOf(y) != "" && code.IsError(x.Type()) && b.isOfRead(x):
		return b.hasCause(x)
	case shape == Scalar:
		return b.scalar(Equal, b.value(x), b.value(y))
	case code.IsZero(y) && shape != Struct:
		return b.test(IsNil, x)
	}
	return b.data()
}

func (b *builder) atMostZero(x, zero ssa.Value) Reg {
	if length, ok := code.CallOf(x); ok && length.Name == "len" || !code.IsBasic(x.Type(), types.IsNumeric) {
		return b.equal(x, zero)
	}
	return b.scalar(Equal, b.scalar(Clamp, b.value(x)), b.value(zero))
}

func (b *builder) test(op Op, v ssa.Value) Reg {
	if b.shapeOf(v.Type()) == Reference {
		return b.scalar(op, b.value(v))
	}
	source, name := b.sourceOf(v)
	return b.outside(types.Typ[types.Bool], source, name)
}

func (b *builder) derived(args ...Reg) Reg {
	args = slices.DeleteFunc(args, func(r Reg) bool { return r == 0 || b.code[r].Op == Const || b.code[r].Shape != Scalar })
	if slices.Contains(args, b.data()) {
		return b.data()
	}
	return b.scalar(Derived, args...)
}

func (b *builder) functionValue(fn *ssa.Function, bindings []ssa.Value) Reg {
	in := Instr{Op: Func, Shape: Reference, Text: b.need(fn), Type: b.typeRefs(fn.TypeArgs())}
	object, isDeclared := fn.Object().(*types.Func)
	switch {
	case fn.Parent() != nil || isWrapper(fn):
		in.Flags, in.Type = Inherits, ""
	case isDeclared && !b.isRead(model.PackagePath(object)):
		callee := api.CalleeOf(object)
		callee.Signature = fn.Signature
		in.Text, in.Type, in.Flags = b.wrap(callee, fn.String()), "", Inherits
	case isDeclared && (fn.Pkg != b.fn.Pkg || len(fn.Blocks) == 0):
		// Its body may have been left out, as a generated one is.
		in.Callee = b.callee(api.CalleeOf(object))
	}
	for _, binding := range bindings {
		in.Args = append(in.Args, b.value(binding))
	}
	return b.placed(in)
}

// wrap returns the name of a function that only calls an unread one, so that a call of its value is like any other.
func (b *builder) wrap(callee api.Callee, instance string) string {
	name := b.Path + "|" + strings.TrimPrefix(instance, "*")
	b.add(name, func(b *builder) {
		c := &call{target: callee, op: Call, args: []operand{{}}}
		for param := range callee.Signature.Params().Variables() {
			c.args = append(c.args, operand{b.pure(b.typed(param.Type(), Instr{Op: Param, Index: int32(len(c.args))})), param.Type()})
		}
		b.emitCall(c)
		var results []Reg
		for i := range callee.Signature.Results().Len() {
			results = append(results, b.resultOf(c.reg, i, callee.Signature.Results().At(i).Type()))
		}
		b.effect(Instr{Op: Return, Args: results})
		b.Traits = IsHelper | TakesKind
	})
	return name
}
