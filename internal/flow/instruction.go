package flow

import (
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// value returns what an SSA value may be at the cursor.
func (f *frame) value(v ssa.Value) domain.Value {
	value := f.unrefined(v)
	if phi, ok := v.(*ssa.Phi); ok && int(f.point.Block) < len(f.fn.Blocks) {
		value = f.withoutEarlierTurns(phi, f.correlated(phi, value))
	}
	return f.refine(f.blocks[f.point.Block].conditions, v, value)
}

func (f *frame) unrefined(v ssa.Value) domain.Value {
	switch v := v.(type) {
	case *ssa.Const:
		return f.analyzer.constant(v, f.pos)
	case *ssa.Global:
		return domain.Only(f.analyzer.global(v))
	case *ssa.Function:
		return domain.Only(f.universe.Named(domain.Func, f.analyzer.nameOf(v), 0))
	}
	if value, ok := f.values[v]; ok {
		return value
	}
	return f.universe.Anything
}

func (f *frame) valuesOf(operands []ssa.Value) []domain.Value {
	values := make([]domain.Value, len(operands))
	for i, operand := range operands {
		values[i] = f.value(operand)
	}
	return values
}

func (f *frame) moveTo(instruction ssa.Instruction, index int) {
	b := instruction.Block()
	f.point = summary.Point{Block: int32(b.Index), Instruction: int32(index)}
	f.serial = f.point.Block<<12 ^ f.point.Instruction
	if pos := instruction.Pos(); pos.IsValid() {
		f.pos = domain.Pos(pos)
	}
}

func (f *frame) interpret(b *ssa.BasicBlock) {
	f.pos = domain.Pos(f.fn.Pos())
	if b.Index == 0 && f.memory.atRoot {
		f.point = summary.Point{Instruction: -1}
		f.runInitialisers()
	}
	for i, instruction := range b.Instrs {
		if f.unused[instruction] {
			continue
		}
		f.moveTo(instruction, i)
		switch instruction := instruction.(type) {
		case *ssa.Call:
			if isInitialiser(instruction.Call.StaticCallee()) {
				continue // the root runs those of the imports, each once
			}
			f.values[instruction] = f.tuple(f.callInstruction(instruction.Common()))
			f.presume(instruction)
			if f.stops(instruction.Common()) {
				return
			}
		case *ssa.Select:
			f.selects(instruction)
		case *ssa.UnOp:
			switch instruction.Op {
			case token.ARROW:
				f.receive(instruction.X, f.value(instruction.X))
				f.waitFor(f.value(instruction.X))
			case token.MUL:
				f.noteLoad(instruction)
			}
			f.define(instruction)
		case ssa.Value:
			f.define(instruction)
		default:
			f.execute(instruction)
		}
	}
}

func (f *frame) define(v ssa.Value) {
	if f.analyzer.types.follows(v.Type()) {
		f.values[v] = f.compute(v)
		if f.isFiltered(v) {
			f.values[v] = f.universe.Join(f.analyzer.notEqual(f.values[v]), f.universe.Anything)
		}
	}
}

// execute interprets an instruction that has no value.
func (f *frame) execute(instruction ssa.Instruction) {
	state := &f.blocks[f.point.Block]
	switch instruction := instruction.(type) {
	case *ssa.Store:
		f.assign(instruction)
	case *ssa.MapUpdate:
		f.update(instruction)
	case *ssa.Send:
		f.send(instruction.Chan, instruction.X, domain.Value{})
	case *ssa.Go:
		f.note(model.Spawns)
		restore := f.under(summary.Concurrent, nil)
		f.callbackInstruction(instruction.Common())
		restore()
	case *ssa.Defer:
		if state.visits == 1 {
			f.deferred = append(f.deferred, instruction)
		}
	case *ssa.Panic:
		if instruction.Pos().IsValid() { // not one that the compiler adds
			f.note(model.Panics)
		}
	case *ssa.If:
		f.branch(instruction)
	case *ssa.Jump:
		state.exits[0] = edge{f.memory.heap, true}
	case *ssa.Return:
		state.exits[0], state.fails = edge{f.memory.heap, true}, failsForCertain(instruction)
		state.results = f.valuesOf(instruction.Results)
		f.returned(state, instruction)
	}
}

func (f *frame) returned(state *block, ret *ssa.Return) {
	args := make([]domain.Value, 2*len(ret.Results))
	watched := false
	for i, result := range ret.Results {
		state.results[i] = state.results[i].FallbackFor(f.onlyIfZero(state.conditions, ret.Block(), nil))
		args[i] = state.results[i]
		if name := f.analyzer.types.typeName(result.Type()); name != "" && !isBoxed(result.Type()) && f.analyzer.library.WatchesField(name, "") {
			args[len(ret.Results)+i] = f.memory.load(args[i])
		}
		watched = watched || f.analyzer.types.follows(result.Type()) && !isScalar(result.Type())
	}
	if watched && !state.fails {
		f.emit(&summary.Event{Kind: model.Return, Args: args})
	}
}

// compute interprets an instruction that has a value.
func (f *frame) compute(v ssa.Value) domain.Value {
	switch v := v.(type) {
	case *ssa.Alloc:
		site := f.allocate("")
		if !isInterface(pointee(v.Type())) {
			site.NoteType(f.analyzer.types.typeName(v.Type()))
		}
		return domain.Only(site)
	case *ssa.MakeMap, *ssa.MakeSlice:
		return domain.Only(f.allocate(""))
	case *ssa.MakeChan:
		label, _ := f.watchesChannel(v.Type())
		return domain.Only(f.allocate(label))
	case *ssa.MakeClosure:
		return f.closure(v)
	case *ssa.MakeInterface:
		return f.box(v)
	case *ssa.TypeAssert:
		return f.assert(v)
	case *ssa.Phi:
		return f.phi(v)
	case *ssa.FieldAddr:
		info := f.analyzer.types.fieldOf(v.X.Type(), v.Field)
		address := f.universe.Address(f.value(v.X), info.key)
		domain.NoteOwner(address, info.key, info.owner)
		return address
	case *ssa.Field:
		info := f.analyzer.types.fieldOf(v.X.Type(), v.Field)
		field := f.universe.Field(f.value(v.X), info.key)
		domain.NoteOwner(field, info.key, info.owner)
		return field
	case *ssa.IndexAddr:
		return f.universe.Address(f.value(v.X), model.Element)
	case *ssa.Index:
		if code.IsBasic(code.CoreType(v.X.Type()), types.IsString) {
			return f.universe.Anything
		}
		return f.universe.Field(f.value(v.X), model.Element)
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.Range:
		return f.value(v.X)
	case *ssa.Next:
		if v.IsString {
			return f.universe.Anything
		}
		return f.tuple([]domain.Value{f.universe.Anything, f.universe.Anything, f.memory.elements(f.value(v.Iter))})
	case *ssa.Extract:
		return f.universe.Field(f.value(v.Tuple), strconv.Itoa(v.Index))
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.Slice:
		if code.IsBasic(v.Type(), types.IsString) {
			return f.derived(f.value(v.X))
		}
		return f.reslice(v)
	case *ssa.Convert:
		if isScalar(v.Type()) != isScalar(v.X.Type()) || code.IsBasic(v.Type(), types.IsString) != code.IsBasic(v.X.Type(), types.IsString) {
			return f.derived(f.value(v.X))
		}
		return f.value(v.X)
	default: // the other conversions
		if operands := v.(ssa.Instruction).Operands(nil); len(operands) == 1 {
			return f.value(*operands[0])
		}
		return f.universe.Anything
	}
}

func (f *frame) allocate(label model.Label) *domain.Atom {
	site := f.made(domain.Alloc, label, 0)
	if _, exists := f.memory.written(f.memory.heap, site); exists {
		f.renew(site)
	}
	f.memory.setContent(site, f.memory.initial(site))
	if label != "" {
		f.emit(&summary.Event{Kind: model.Born, Args: []domain.Value{domain.Only(site)}})
	}
	return site
}

func (f *frame) tuple(values []domain.Value) domain.Value {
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
func (f *frame) closure(v *ssa.MakeClosure) domain.Value {
	fn := v.Fn.(*ssa.Function)
	if fn.Synthetic == "" {
		f.pos = domain.Pos(fn.Pos())
	}
	site := f.allocate("")
	site.Name = f.analyzer.nameOf(fn)
	// A method value that does nothing with its receiver does not hand it to whoever calls it.
	lent := fn.Synthetic != "" && f.analyzer.summaryNamed(site.Name).IsPure()
	for i, binding := range v.Bindings {
		bound := f.universe.Anything
		if !lent {
			bound = f.value(binding)
		}
		f.memory.put(f.universe.Step(site, domain.FieldAddr, strconv.Itoa(i)), bound)
	}
	return domain.Only(site)
}

func (f *frame) box(conversion *ssa.MakeInterface) domain.Value {
	x := conversion.X
	v, name := f.value(x), f.analyzer.types.typeName(x.Type())
	if !f.analyzer.types.follows(x.Type()) {
		return f.opaqueOfType(name, conversion.Type())
	}
	if name != "" {
		f.analyzer.types.byName[name] = x.Type()
	}
	if isBoxed(x.Type()) {
		site := f.made(domain.Alloc, "", 0)
		f.memory.setContent(site, f.universe.Join(v, domain.Value{}))
		v = domain.Only(site)
	}
	for _, r := range v.Refs {
		r.NoteType(name)
	}
	return v
}

// opaqueOfType stands for a value that is not followed, in an interface. Its type still tells which model a call of
// the interface's methods has, as when a library's logger lies behind the program's own interface.
func (f *frame) opaqueOfType(name string, holder types.Type) domain.Value {
	if methods, ok := holder.Underlying().(*types.Interface); !ok || methods.NumMethods() == 0 {
		return f.universe.Anything
	}
	opaque := f.made(domain.Unknown, "", 0)
	opaque.NoteType(name)
	return domain.Only(opaque)
}

func (f *frame) assert(v *ssa.TypeAssert) domain.Value {
	x, ok := f.value(v.X), f.universe.Anything
	if !isInterface(v.AssertedType) {
		name := f.analyzer.types.typeName(v.AssertedType)
		if name != "" {
			ok = f.universe.HasType(x, domain.HasTypeKey+name)
		}
		x = x.Edit(func(r *domain.Ref) bool {
			if r.TypeName == "" && r.Kind != domain.Alloc {
				r.NoteType(domain.AmbiguousType) // the other branches have other types
			}
			return r.TypeName == "" || r.TypeName == domain.AmbiguousType || r.TypeName == name
		})
		if isBoxed(v.AssertedType) {
			x = f.memory.load(x)
		}
	}
	if v.CommaOk {
		return f.tuple([]domain.Value{x, ok})
	}
	return x
}

func isInterface(t types.Type) bool { return types.IsInterface(t) }

func (f *frame) unary(v *ssa.UnOp) domain.Value {
	switch {
	case v.Op == token.MUL:
		return f.read(v)
	case v.Op == token.NOT && f.value(v.X).IsZero():
		return domain.Only(f.universe.Named(domain.Const, "true", f.pos))
	case v.Op == token.NOT && f.value(v.X).IsSet():
		return domain.Only(f.universe.Zero)
	case v.Op == token.NOT:
		return f.derived(f.value(v.X))
	}
	return f.universe.Anything
}

func (f *frame) binary(v *ssa.BinOp) domain.Value {
	if subject, zero := code.ZeroTest(v); subject != nil && !zero && !isScalar(subject.Type()) {
		return f.value(subject) // it is zero just when its subject is, and so can stand for it in guards
	}
	x, y := f.value(v.X), f.value(v.Y)
	if folded, ok := fold(v, x.Only(), y.Only()); ok {
		return domain.Only(f.universe.Named(domain.Const, folded, f.pos))
	}
	if code.IsBasic(v.Type(), types.IsString) {
		return f.derived(x, y)
	}
	return f.universe.Anything
}

// fold joins two constant strings or multiplies two constant integers. Sums of integers are left
// alone: they count loops.
func fold(v *ssa.BinOp, x, y *domain.Atom) (string, bool) {
	const maxText = 256
	if x == nil || y == nil || x.Kind != domain.Const || y.Kind != domain.Const {
		return "", false
	}
	if v.Op == token.ADD && code.IsBasic(v.Type(), types.IsString) {
		return x.Name + y.Name, len(x.Name)+len(y.Name) <= maxText
	}
	a, errA := strconv.ParseInt(x.Name, 10, 64)
	b, errB := strconv.ParseInt(y.Name, 10, 64)
	return strconv.FormatInt(a*b, 10), v.Op == token.MUL && errA == nil && errB == nil
}

func (f *frame) watchesChannel(t types.Type) (model.Label, bool) {
	channel, ok := code.CoreType(t).(*types.Chan)
	if !ok {
		return "", false
	}
	if code.IsTypeParam(channel.Elem()) {
		return "", true // a generic helper may be given a watched channel
	}
	return f.analyzer.library.WatchesChannel(channel.Elem())
}

func (f *frame) send(channel, x ssa.Value, among domain.Value) {
	if _, watched := f.watchesChannel(channel.Type()); watched {
		f.emit(&summary.Event{Kind: model.Send, Args: []domain.Value{f.value(channel), among}})
	}
	f.note(model.Sends)
	f.escapeTyped(x)
}

func (f *frame) receive(channel ssa.Value, among domain.Value) {
	if _, watched := f.watchesChannel(channel.Type()); watched {
		f.emit(&summary.Event{Kind: model.Receive, Args: []domain.Value{f.value(channel), among}})
	}
}

func (f *frame) selects(instruction *ssa.Select) {
	var among domain.Value
	for _, state := range instruction.States {
		among = f.universe.Join(among, f.value(state.Chan))
	}
	for _, state := range instruction.States {
		f.pos = domain.Pos(state.Pos)
		if state.Dir == types.SendOnly {
			f.send(state.Chan, state.Send, among)
		} else {
			f.receive(state.Chan, among)
		}
	}
	if instruction.Blocking {
		f.waitFor(among)
	}
}

// waitFor notes a wait for any of some channels. It can last for any time if other code has one of them.
func (f *frame) waitFor(channels domain.Value) {
	traits := model.Waits
	for _, r := range channels.Refs {
		if _, escaped := f.escaped.at[r.Atom]; escaped || r.IsSymbolic() {
			traits |= model.Lingers
		}
	}
	f.note(traits)
}
