package graph

import (
	"cmp"
	"encoding/binary"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A builder makes the code of one function. It starts from the effects, and adds only the values that those use.
type builder struct {
	*packageBuilder
	*Function
	fn *ssa.Function

	regs   map[ssa.Value]Reg
	calls  map[*ssa.CallCommon]Reg
	shared map[sharedKey]Reg
	blocks []block
	phis   []*ssa.Phi
	runs   map[ssa.Value]*failedRun
	// retests is empty in a dependency, whose tests of data lead to no error in any case.
	retests retests
	// exits are the returns of a function whose last result is an error.
	exits []*ssa.Return
	// at is where the effects that are being added take place.
	at site
}

// A site is the guard and the place of an effect. If call is not 0, the effect is Deferred to that call.
type site struct {
	guard Reg
	pos   Pos
	call  Reg
	// user is the instruction whose operands are asked for.
	user ssa.Instruction
}

func newBuilder(p *packageBuilder, name string) *builder {
	return &builder{
		packageBuilder: p, Function: &Function{Name: name, Package: p.Package, code: append(p.spare.code[:0], Instr{})},
		regs: map[ssa.Value]Reg{}, calls: map[*ssa.CallCommon]Reg{}, shared: map[sharedKey]Reg{}, runs: map[ssa.Value]*failedRun{},
	}
}

// maxHelper bounds the instructions of a function that IsHelper.
const maxHelper = 60

func (b *builder) function(fn *ssa.Function) {
	b.Arity = len(fn.Params)
	b.fn = fn
	live := b.orderBlocks()
	if !b.isDependency {
		b.indexTests(live)
	}
	for _, block := range live {
		for _, instruction := range block.Instrs {
			b.instruction(instruction)
			if neverReturns(instruction) {
				break
			}
		}
	}
	b.closeLoops()
	for i := range b.code {
		if b.code[i].Op.IsCall() && b.code[i].Flags&Deferred == 0 {
			b.code[i].Index = int32(b.rowOf(&b.code[i]))
		}
	}
	b.Traits |= b.traitsOf(fn)
	if len(b.exits) > 0 { // they do not count towards the size of a helper
		b.addFailures()
		b.closeLoops()
	}
	if !b.isDependency {
		b.body = b.buildBody(live)
	}
}

func (b *builder) traitsOf(fn *ssa.Function) (traits Traits) {
	if fn.Synthetic == "package initializer" {
		return IsInit
	}
	if receiver := fn.Signature.Recv(); receiver != nil && b.tellsKind(receiver.Type(), 3) {
		traits |= HoldsKind
	}
	isSettable := false
	for param := range fn.Signature.Params().Variables() {
		// A function that is given a command to fill in makes another one for each.
		if b.tellsKind(param.Type(), 2) || model.TypeName(param.Type()) == kube.CobraCommand && returnsCommand(fn) {
			traits |= TakesKind
		}
		isSettable = isSettable || b.shapeOf(param.Type()) == Reference && b.shapeOf(code.Pointee(param.Type())) == Scalar
	}
	givesValue := slices.ContainsFunc(slices.Collect(fn.Signature.Results().Variables()), func(result *types.Var) bool {
		return b.shapeOf(result.Type()) != Untracked && !code.IsError(result.Type())
	})
	isShort := len(fn.Params) > 0 && len(b.code) <= maxHelper
	isShortHelper := isShort && (givesValue || isSettable)
	if isWrapper(fn) || wrapsFunction(fn) || isShortHelper {
		traits |= IsHelper
	}
	return traits
}

// wrapsFunction reports whether a function returns one of the type that it is given, as a middleware does.
func wrapsFunction(fn *ssa.Function) bool {
	results := fn.Signature.Results()
	return results.Len() == 1 && isFunc(results.At(0).Type()) &&
		slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return types.Identical(param.Type(), results.At(0).Type()) })
}

func returnsCommand(fn *ssa.Function) bool {
	results := fn.Signature.Results()
	return results.Len() > 0 && model.TypeName(results.At(0).Type()) == kube.CobraCommand
}

func (b *builder) siteOf(instruction ssa.Instruction) site {
	at := site{guard: b.guardOf(instruction.Block()), user: instruction}
	if !isWrapper(b.fn) { // SSA gives a wrapper's call the place of the method's declaration
		at.pos = b.pos(instruction.Pos())
	}
	return at
}

// enter makes an instruction's site the current one, until the result is called.
func (b *builder) enter(instruction ssa.Instruction) (leave func()) {
	outer := b.at
	b.at = b.siteOf(instruction)
	return func() { b.at = outer }
}

func (b *builder) instruction(instruction ssa.Instruction) {
	b.noteReplacedStatus(instruction)
	switch in := instruction.(type) {
	case *ssa.Call:
		if !b.isPure(in.Common()) {
			b.value(in)
		}
	case *ssa.Go, *ssa.Defer:
		defer b.enter(in)()
		b.call(in.(ssa.CallInstruction))
	case *ssa.Store:
		defer b.enter(in)()
		b.assign(in)
	case *ssa.MapUpdate:
		defer b.enter(in)()
		b.updateMap(in)
	case *ssa.Send:
		defer b.enter(in)()
		b.store(b.field(b.value(in.Chan), AnyKey), b.operand(in.X), 0)
		b.handOver(in.X, in.Chan)
	case *ssa.Select:
		defer b.enter(in)()
		for _, state := range in.States {
			if state.Send != nil {
				b.store(b.field(b.value(state.Chan), AnyKey), b.operand(state.Send), 0)
			}
		}
	case *ssa.MakeInterface:
		defer b.enter(in)()
		b.conceal(in.X, in.Type())
	case *ssa.ChangeInterface:
		defer b.enter(in)()
		b.conceal(in.X, in.Type())
	case *ssa.TypeAssert:
		defer b.enter(in)()
		b.conceal(in.X, in.AssertedType)
	case *ssa.FieldAddr:
		if b.isStatus(in) && !isOnlyRead(in) {
			b.pure(Instr{Op: SetsStatus, Type: b.typeRef(in.X.Type())})
		}
	case *ssa.If:
		b.noteRequired(in)
	case *ssa.Return:
		b.returns(in)
	}
}

func (b *builder) returns(in *ssa.Return) {
	defer b.enter(in)()
	results, methods := make([]Reg, len(in.Results)), ""
	for i, result := range in.Results {
		if t := result.Type(); !code.IsError(t) {
			if results[i] = b.value(result); !b.isRead(model.Qualifier(model.TypeName(t))) {
				methods = cmp.Or(methods, b.calledMethods(t))
			}
		}
	}
	if endsInError(b.fn.Signature) {
		b.exits = append(b.exits, in)
	}
	// What comes with an error is seldom used, and would only blur what the function returns.
	if slices.ContainsFunc(results, func(r Reg) bool { return r != 0 }) && !givesOnlyError(in) {
		b.effect(Instr{Op: Return, Args: results, Text: methods})
	}
}

func givesOnlyError(in *ssa.Return) bool {
	isSet := func(v ssa.Value) bool { return !code.IsZero(v) && !isEmptyLiteral(v) }
	return failsWith(in) && !slices.ContainsFunc(in.Results[:len(in.Results)-1], isSet)
}

// isEmptyLiteral reports whether a result is written as &T{}.
func isEmptyLiteral(result ssa.Value) bool {
	made, isNew := result.(*ssa.Alloc)
	return isNew && len(*made.Referrers()) == 1
}

func (b *builder) emit(in Instr) Reg {
	b.code = append(b.code, in)
	return Reg(len(b.code) - 1)
}

// placed adds an instruction that has the current guard and place.
func (b *builder) placed(in Instr) Reg {
	in.Guard, in.Pos = b.at.guard, b.at.pos
	return b.emit(in)
}

func (b *builder) effect(in Instr) Reg {
	if b.at.call != 0 {
		in.Flags, in.Index = in.Flags|Deferred, int32(b.at.call)
	}
	return b.placed(in)
}

type sharedKey struct {
	op         Op
	shape      Shape
	flags      Flags
	index      int32
	args, text string
	typ        TypeRef
}

// pure adds an instruction whose value depends on its operands alone, unless the function has it.
func (b *builder) pure(in Instr) Reg {
	var args []byte
	for _, arg := range in.Args {
		args = binary.AppendUvarint(args, uint64(arg))
	}
	key := sharedKey{in.Op, in.Shape, in.Flags, in.Index, string(args), in.Text, in.Type}
	if b.shared[key] == 0 {
		b.shared[key] = b.emit(in)
	}
	return b.shared[key]
}

// scalar adds a pure instruction that gives one.
func (b *builder) scalar(op Op, args ...Reg) Reg {
	return b.pure(Instr{Op: op, Shape: Scalar, Args: args})
}

func (b *builder) constant(text string) Reg {
	return b.pure(Instr{Op: Const, Shape: Scalar, Text: text})
}

// data is a scalar of which nothing is known.
func (b *builder) data() Reg { return b.scalar(Derived) }

// typed gives an instruction the shape of a type.
func (b *builder) typed(t types.Type, in Instr) Instr {
	if in.Shape = b.shapeOf(t); in.Shape == Generic && in.Type == "" {
		in.Type = b.typeRef(t)
	}
	return in
}

// rowOf returns the struct from which a call loads both its kind and something else, such as its verb or its client.
// It is commonly a row of a table, and what is in one row must not be paired with what is in another.
func (b *builder) rowOf(call *Instr) Reg {
	loads := map[Reg]map[Reg]bool{}
	var row Reg
	var visit func(r Reg, depth int)
	visit = func(r Reg, depth int) {
		in := &b.code[r]
		if r == 0 || depth > maxRowDepth || !FollowsRow(in.Op) {
			return
		}
		if field := &b.code[in.Arg(0)]; in.Op == Load && field.Op == Field {
			base := field.Arg(0)
			if loads[base] == nil {
				loads[base] = map[Reg]bool{}
			}
			if loads[base][r] = true; in.Flags&TellsKind != 0 && row == 0 {
				row = base
			}
			return
		}
		for _, arg := range in.Args {
			visit(arg, depth+1)
		}
	}
	for _, arg := range append(slices.Clip(call.Args), call.Guard) {
		visit(arg, 0)
	}
	hasNoRow := call.Callee == nil || call.Callee.Op.Class == api.Unknown
	if row == 0 && call.Op != Call && hasNoRow {
		row = b.switchedRow(call, loads)
	}
	if len(loads[row]) < 2 {
		return 0
	}
	return row
}

// switchedRow returns the struct that has both what a call runs and a switch that its guard tests, as in a list of controllers.
func (b *builder) switchedRow(call *Instr, loads map[Reg]map[Reg]bool) Reg {
	callee := &b.code[call.Arg(0)]
	if callee.Op != Load || b.code[callee.Arg(0)].Op != Field {
		return 0
	}
	row := b.code[callee.Arg(0)].Arg(0)
	for load := range loads[row] {
		if b.isSwitch(call.Guard, load, 0) {
			return row
		}
	}
	return 0
}

func (b *builder) isSwitch(test, load Reg, depth int) bool {
	in := &b.code[test]
	if in.Op != Not && in.Op != And || depth > maxRowDepth {
		return test == load
	}
	return slices.ContainsFunc(in.Args, func(arg Reg) bool { return b.isSwitch(arg, load, depth+1) })
}

// maxRowDepth bounds the steps between a call and a load from its row.
const maxRowDepth = 5

// FollowsRow reports whether an op's value is computed anew for each row of a call.
func FollowsRow(op Op) bool {
	return op > Const || slices.Contains([]Op{Field, Load, Box, Unbox, Narrow}, op)
}
