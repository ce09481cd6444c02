package interp

import (
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/records"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

func (it *interpreter) valuesOf(operands []ssa.Value) []domain.Value {
	values := make([]domain.Value, len(operands))
	for i, operand := range operands {
		values[i] = it.Value(operand)
	}
	return values
}

func (it *interpreter) interpret(b *ssa.BasicBlock) {
	it.Pos = domain.Pos(it.Func.Pos())
	if b.Index == 0 && it.Memory.AtRoot {
		it.Point = summary.Point{Instruction: -1}
		it.runInitialisers()
	}
	for i, instruction := range b.Instrs {
		if it.unused[instruction] {
			continue
		}
		it.MoveTo(instruction, i)
		switch instruction := instruction.(type) {
		case *ssa.Call:
			if ssaquery.IsInitialiser(instruction.Call.StaticCallee()) {
				continue // the root runs those of the imports, each once
			}
			it.Values[instruction] = it.tuple(it.callInstruction(instruction.Common()))
			it.Paths.Presume(instruction)
			if it.stops(instruction.Common()) {
				return
			}
		case *ssa.Select:
			it.selects(instruction)
		case *ssa.UnOp:
			switch instruction.Op {
			case token.ARROW:
				it.receive(instruction.X, it.Value(instruction.X))
				it.waitFor(it.Value(instruction.X))
			case token.MUL:
				records.NoteLoad(it.Frame, instruction)
			}
			it.define(instruction)
		case ssa.Value:
			it.define(instruction)
		default:
			it.execute(instruction)
		}
	}
}

func (it *interpreter) define(v ssa.Value) {
	if it.Program.Types.Follows(v.Type()) {
		it.Values[v] = it.compute(v)
		if it.Paths.IsFiltered(v) {
			it.Values[v] = it.Universe.Join(it.Program.NotEqual(it.Values[v]), it.Universe.Anything)
		}
	}
}

// execute interprets an instruction that has no value.
func (it *interpreter) execute(instruction ssa.Instruction) {
	state := &it.Blocks[it.Point.Block]
	switch instruction := instruction.(type) {
	case *ssa.Store:
		it.assign(instruction)
	case *ssa.MapUpdate:
		it.update(instruction)
	case *ssa.Send:
		it.send(instruction.Chan, instruction.X, domain.Value{})
	case *ssa.Go:
		it.Note(model.Spawns)
		restore := it.Under(summary.Concurrent, nil)
		it.callbackInstruction(instruction.Common())
		restore()
	case *ssa.Defer:
		if state.Visits == 1 {
			it.deferred = append(it.deferred, instruction)
		}
	case *ssa.Panic:
		if instruction.Pos().IsValid() { // not one that the compiler adds
			it.Note(model.Panics)
		}
	case *ssa.If:
		it.branch(instruction)
	case *ssa.Jump:
		state.Exits[0] = frame.Edge{Heap: it.Memory.Heap, Taken: true}
	case *ssa.Return:
		state.Exits[0], state.Fails = frame.Edge{Heap: it.Memory.Heap, Taken: true}, ssaquery.FailsForCertain(instruction)
		state.Results = it.valuesOf(instruction.Results)
		it.returned(state, instruction)
	}
}

func (it *interpreter) returned(state *frame.Block, ret *ssa.Return) {
	args := make([]domain.Value, 2*len(ret.Results))
	watched := false
	for i, result := range ret.Results {
		state.Results[i] = it.Paths.AsFallback(state.Results[i])
		args[i] = state.Results[i]
		if name := it.Program.Types.NameOf(result.Type()); name != "" && !typetable.IsBoxed(result.Type()) && it.Program.Library.WatchesField(name, "") {
			args[len(ret.Results)+i] = it.Memory.Load(args[i])
		}
		watched = watched || it.mayLeadToObjects(result.Type())
	}
	if watched && !state.Fails {
		it.Emit(&summary.Event{Kind: model.Return, Args: args})
	}
}

// compute interprets an instruction that has a value.
func (it *interpreter) compute(v ssa.Value) domain.Value {
	switch v := v.(type) {
	case *ssa.Alloc:
		site := it.Allocate("")
		if !types.IsInterface(code.Pointee(v.Type())) {
			site.NoteType(it.Program.Types.NameOf(v.Type()))
		}
		return domain.Only(site)
	case *ssa.MakeMap, *ssa.MakeSlice:
		return domain.Only(it.Allocate(""))
	case *ssa.MakeChan:
		label, _ := it.watchesChannel(v.Type())
		return domain.Only(it.Allocate(label))
	case *ssa.MakeClosure:
		return it.closure(v)
	case *ssa.MakeInterface:
		return it.box(v)
	case *ssa.TypeAssert:
		return it.assert(v)
	case *ssa.Phi:
		return it.phi(v)
	case *ssa.FieldAddr:
		info := it.Program.Types.FieldOf(v.X.Type(), v.Field)
		address := it.Universe.Address(it.Value(v.X), info.Key)
		domain.NoteOwner(address, info.Key, info.Owner)
		return address
	case *ssa.Field:
		info := it.Program.Types.FieldOf(v.X.Type(), v.Field)
		field := it.Universe.Field(it.Value(v.X), info.Key)
		domain.NoteOwner(field, info.Key, info.Owner)
		return field
	case *ssa.IndexAddr:
		return it.Universe.Address(it.Value(v.X), model.Element)
	case *ssa.Index:
		if code.IsBasic(code.CoreType(v.X.Type()), types.IsString) {
			return it.Universe.Anything
		}
		return it.Universe.Field(it.Value(v.X), model.Element)
	case *ssa.Lookup:
		return it.lookup(v)
	case *ssa.Range:
		return it.Value(v.X)
	case *ssa.Next:
		if v.IsString {
			return it.Universe.Anything
		}
		return it.tuple([]domain.Value{it.Universe.Anything, it.Universe.Anything, it.Memory.Elements(it.Value(v.Iter))})
	case *ssa.Extract:
		return it.Universe.Field(it.Value(v.Tuple), strconv.Itoa(v.Index))
	case *ssa.UnOp:
		return it.unary(v)
	case *ssa.BinOp:
		return it.binary(v)
	case *ssa.Slice:
		if code.IsBasic(v.Type(), types.IsString) {
			return it.Derived(it.Value(v.X))
		}
		return it.reslice(v)
	case *ssa.Convert:
		if code.IsScalar(v.Type()) != code.IsScalar(v.X.Type()) || code.IsBasic(v.Type(), types.IsString) != code.IsBasic(v.X.Type(), types.IsString) {
			return it.Derived(it.Value(v.X))
		}
		return it.Value(v.X)
	default: // the other conversions
		if operands := v.(ssa.Instruction).Operands(nil); len(operands) == 1 {
			return it.Value(*operands[0])
		}
		return it.Universe.Anything
	}
}

func (it *interpreter) tuple(values []domain.Value) domain.Value {
	if len(values) == 1 {
		return values[0]
	}
	var tuple domain.Value
	for i, v := range values {
		tuple = tuple.With(strconv.Itoa(i), v)
	}
	return tuple
}

// closure makes an object whose fields are the bindings, by number.
func (it *interpreter) closure(v *ssa.MakeClosure) domain.Value {
	fn := v.Fn.(*ssa.Function)
	if fn.Synthetic == "" {
		it.Pos = domain.Pos(fn.Pos())
	}
	site := it.Allocate("")
	site.Name = it.Program.NameOf(fn)
	// A method value that does nothing with its receiver does not hand it to whoever calls it.
	lent := fn.Synthetic != "" && it.Program.SummaryNamed(site.Name).IsPure()
	for i, binding := range v.Bindings {
		bound := it.Universe.Anything
		if !lent {
			bound = it.Value(binding)
		}
		it.Memory.Put(it.Universe.Step(site, domain.FieldAddr, strconv.Itoa(i)), bound)
	}
	return domain.Only(site)
}

func (it *interpreter) box(conversion *ssa.MakeInterface) domain.Value {
	x := conversion.X
	v, name := it.Value(x), it.Program.Types.NameOf(x.Type())
	if !it.Program.Types.Follows(x.Type()) {
		return it.opaqueOfType(name, conversion.Type())
	}
	if name != "" {
		it.Program.Types.ByName[name] = x.Type()
	}
	if typetable.IsBoxed(x.Type()) {
		site := it.Site(domain.Alloc, "", 0)
		it.Memory.SetContent(site, it.Universe.Join(v, domain.Value{}))
		v = domain.Only(site)
	}
	for _, r := range v.Refs {
		r.NoteType(name)
	}
	return v
}

// opaqueOfType stands for a value that is not followed, in an interface. Its type still tells which model a call of
// the interface's methods has, as when a library's logger lies behind the program's own interface.
func (it *interpreter) opaqueOfType(name string, holder types.Type) domain.Value {
	if methods, ok := holder.Underlying().(*types.Interface); !ok || methods.NumMethods() == 0 {
		return it.Universe.Anything
	}
	opaque := it.Site(domain.Unknown, "", 0)
	opaque.NoteType(name)
	return domain.Only(opaque)
}

func (it *interpreter) assert(v *ssa.TypeAssert) domain.Value {
	x, ok := it.Value(v.X), it.Universe.Anything
	if !types.IsInterface(v.AssertedType) {
		name := it.Program.Types.NameOf(v.AssertedType)
		if name != "" {
			ok = it.Universe.HasType(x, domain.HasTypeKey+name)
		}
		x = x.Edit(func(r *domain.Ref) bool {
			if r.TypeName == "" && r.Kind != domain.Alloc {
				r.NoteType(domain.AmbiguousType) // the other branches have other types
			}
			return r.TypeName == "" || r.TypeName == domain.AmbiguousType || r.TypeName == name
		})
		if typetable.IsBoxed(v.AssertedType) {
			x = it.Memory.Load(x)
		}
	}
	if v.CommaOk {
		return it.tuple([]domain.Value{x, ok})
	}
	return x
}

func (it *interpreter) unary(v *ssa.UnOp) domain.Value {
	switch {
	case v.Op == token.MUL:
		return it.read(v)
	case v.Op == token.NOT && it.Value(v.X).IsZero():
		return domain.Only(it.Universe.Named(domain.Const, "true", it.Pos))
	case v.Op == token.NOT && it.Value(v.X).IsSet():
		return domain.Only(it.Universe.Zero)
	case v.Op == token.NOT:
		return it.Derived(it.Value(v.X))
	}
	return it.Universe.Anything
}

func (it *interpreter) binary(v *ssa.BinOp) domain.Value {
	if subject, zero := code.ZeroTest(v); subject != nil && !zero && !code.IsScalar(subject.Type()) {
		return it.Value(subject) // it is zero just when its subject is, and so can stand for it in guards
	}
	x, y := it.Value(v.X), it.Value(v.Y)
	if folded, ok := fold(v, x.Only(), y.Only()); ok {
		return domain.Only(it.Universe.Named(domain.Const, folded, it.Pos))
	}
	if code.IsBasic(v.Type(), types.IsString) {
		return it.Derived(x, y)
	}
	return it.Universe.Anything
}

// fold joins two constant strings or multiplies two constant integers. Sums of integers are left
// alone: they count loops.
func fold(v *ssa.BinOp, x, y *domain.Atom) (string, bool) {
	const maxText = 256
	isConstant := func(a *domain.Atom) bool { return a != nil && a.Kind == domain.Const }
	if !isConstant(x) || !isConstant(y) {
		return "", false
	}
	if v.Op == token.ADD && code.IsBasic(v.Type(), types.IsString) {
		return x.Name + y.Name, len(x.Name)+len(y.Name) <= maxText
	}
	a, errA := strconv.ParseInt(x.Name, 10, 64)
	b, errB := strconv.ParseInt(y.Name, 10, 64)
	return strconv.FormatInt(a*b, 10), v.Op == token.MUL && errA == nil && errB == nil
}
