package flow

import (
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"
)

// value returns what an SSA value may be at the cursor.
func (f *frame) value(v ssa.Value) Value {
	value := f.unrefined(v)
	if phi, ok := v.(*ssa.Phi); ok && int(f.point.block) < len(f.fn.Blocks) {
		value = f.withoutEarlierTurns(phi, f.correlated(phi, value))
	}
	return f.refine(f.blocks[f.point.block].conditions, v, value)
}

func (f *frame) unrefined(v ssa.Value) Value {
	switch v := v.(type) {
	case *ssa.Const:
		return f.analyzer.constant(v, f.pos)
	case *ssa.Global:
		return only(f.analyzer.global(v))
	case *ssa.Function:
		return only(f.universe.named(Func, f.analyzer.nameOf(v), 0))
	}
	if value, ok := f.values[v]; ok {
		return value
	}
	return f.universe.anything
}

func (f *frame) valuesOf(operands []ssa.Value) []Value {
	values := make([]Value, len(operands))
	for i, operand := range operands {
		values[i] = f.value(operand)
	}
	return values
}

func (f *frame) moveTo(instruction ssa.Instruction, index int) {
	b := instruction.Block()
	f.point = point{block: int32(b.Index), instruction: int32(index)}
	f.serial = f.point.block<<12 ^ f.point.instruction
	if pos := instruction.Pos(); pos.IsValid() {
		f.pos = Pos(pos)
	}
}

func (f *frame) interpret(b *ssa.BasicBlock) {
	f.pos = Pos(f.fn.Pos())
	if b.Index == 0 && f.memory.atRoot {
		f.point = point{instruction: -1}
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
			if f.stops(instruction.Common()) {
				return
			}
		case *ssa.Select:
			f.selects(instruction)
		case *ssa.UnOp:
			if instruction.Op == token.ARROW {
				f.receive(instruction.X, f.value(instruction.X))
				f.note(Waits)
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
			f.values[v] = f.universe.join(f.analyzer.screened(f.values[v]), f.universe.anything)
		}
	}
}

// execute interprets an instruction that has no value.
func (f *frame) execute(instruction ssa.Instruction) {
	state := &f.blocks[f.point.block]
	switch instruction := instruction.(type) {
	case *ssa.Store:
		f.assign(instruction)
	case *ssa.MapUpdate:
		f.update(instruction)
	case *ssa.Send:
		f.send(instruction.Chan, instruction.X)
	case *ssa.Go:
		f.note(Spawns)
		restore := f.under(Concurrent, nil)
		f.callbackInstruction(instruction.Common())
		restore()
	case *ssa.Defer:
		if state.visits == 1 {
			f.deferred = append(f.deferred, instruction)
		}
	case *ssa.Panic:
		if instruction.Pos().IsValid() { // not one that the compiler adds
			f.note(Panics)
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
	args := make([]Value, 2*len(ret.Results))
	watched := false
	for i, result := range ret.Results {
		state.results[i] = state.results[i].fallbackFor(f.onlyIfZero(state.conditions, ret.Block(), nil))
		args[i] = state.results[i]
		if name := f.analyzer.types.typeName(result.Type()); name != "" && !isBoxed(result.Type()) && f.analyzer.library.WatchesField(name, "") {
			args[len(ret.Results)+i] = f.memory.load(args[i])
		}
		watched = watched || f.analyzer.types.follows(result.Type()) && !isScalar(result.Type())
	}
	if watched && !state.fails {
		f.emit(&Event{Kind: Return, Args: args})
	}
}

// compute interprets an instruction that has a value.
func (f *frame) compute(v ssa.Value) Value {
	switch v := v.(type) {
	case *ssa.Alloc:
		site := f.allocate("")
		site.noteType(f.analyzer.types.typeName(v.Type()))
		return only(site)
	case *ssa.MakeMap, *ssa.MakeSlice:
		return only(f.allocate(""))
	case *ssa.MakeChan:
		label, _ := f.watchesChannel(v.Type())
		site := f.allocate(label)
		for c := range f.blocks[f.point.block].conditions.nearest {
			_, isChannel := coreType(c.subject.Type()).(*types.Chan)
			site.fallback = site.fallback || c.Zero && isChannel
		}
		return only(site)
	case *ssa.MakeClosure:
		return f.closure(v)
	case *ssa.MakeInterface:
		return f.box(v.X)
	case *ssa.TypeAssert:
		return f.assert(v)
	case *ssa.Phi:
		return f.phi(v)
	case *ssa.FieldAddr:
		info := f.analyzer.types.fieldOf(v.X.Type(), v.Field)
		address := f.universe.address(f.value(v.X), info.key)
		noteOwner(address, info.key, info.owner)
		return address
	case *ssa.Field:
		info := f.analyzer.types.fieldOf(v.X.Type(), v.Field)
		field := f.universe.field(f.value(v.X), info.key)
		noteOwner(field, info.key, info.owner)
		return field
	case *ssa.IndexAddr:
		return f.universe.address(f.value(v.X), Element)
	case *ssa.Index:
		if isBasic(coreType(v.X.Type()), types.IsString) {
			return f.universe.anything
		}
		return f.universe.field(f.value(v.X), Element)
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.Range:
		return f.value(v.X)
	case *ssa.Next:
		if v.IsString {
			return f.universe.anything
		}
		return f.tuple([]Value{f.universe.anything, f.universe.anything, f.memory.elements(f.value(v.Iter))})
	case *ssa.Extract:
		return f.universe.field(f.value(v.Tuple), strconv.Itoa(v.Index))
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.Slice:
		if isBasic(v.Type(), types.IsString) {
			return f.derived(f.value(v.X))
		}
		return f.reslice(v)
	case *ssa.Convert:
		if isScalar(v.Type()) != isScalar(v.X.Type()) || isBasic(v.Type(), types.IsString) != isBasic(v.X.Type(), types.IsString) {
			return f.derived(f.value(v.X))
		}
		return f.value(v.X)
	default: // the other conversions
		if operands := v.(ssa.Instruction).Operands(nil); len(operands) == 1 {
			return f.value(*operands[0])
		}
		return f.universe.anything
	}
}

func (f *frame) allocate(label Label) *Atom {
	site := f.made(Site, label, 0)
	if _, exists := f.memory.written(f.memory.heap, site); exists {
		f.renew(site)
	}
	f.memory.setContent(site, f.memory.initial(site))
	if label != "" {
		f.emit(&Event{Kind: born, Args: []Value{only(site)}})
	}
	return site
}

func (f *frame) tuple(values []Value) Value {
	if len(values) == 1 {
		return values[0]
	}
	var tuple Value
	for i, v := range values {
		tuple = tuple.with(strconv.Itoa(i), v)
	}
	return tuple
}

// closure makes an object whose fields are the bindings, by number.
func (f *frame) closure(v *ssa.MakeClosure) Value {
	fn := v.Fn.(*ssa.Function)
	if fn.Synthetic == "" {
		f.pos = Pos(fn.Pos())
	}
	site := f.allocate("")
	site.Name = f.analyzer.nameOf(fn)
	// A method value that does nothing with its receiver does not hand it to whoever calls it.
	lent := fn.Synthetic != "" && f.analyzer.summaryNamed(site.Name).isInert()
	for i, binding := range v.Bindings {
		bound := f.universe.anything
		if !lent {
			bound = f.value(binding)
		}
		f.memory.put(f.universe.step(site, Address, strconv.Itoa(i)), bound)
	}
	return only(site)
}

func (f *frame) box(x ssa.Value) Value {
	v := f.value(x)
	if !f.analyzer.types.follows(x.Type()) {
		return f.universe.anything
	}
	name := f.analyzer.types.typeName(x.Type())
	if name != "" {
		f.analyzer.types.byName[name] = x.Type()
	}
	if isBoxed(x.Type()) {
		site := f.made(Site, "", 0)
		f.memory.setContent(site, f.universe.join(v, Value{}))
		v = only(site)
	}
	for _, r := range v.Refs {
		r.noteType(name)
	}
	return v
}

func (f *frame) assert(v *ssa.TypeAssert) Value {
	x, ok := f.value(v.X), f.universe.anything
	if !isInterface(v.AssertedType) {
		name := f.analyzer.types.typeName(v.AssertedType)
		if name != "" {
			ok = f.universe.hasType(x, hasTypeKey+name)
		}
		x = x.edit(func(r *Ref) bool {
			if r.typeName == "" && r.Kind != Site {
				r.noteType(ambiguousType) // the other branches have other types
			}
			return r.typeName == "" || r.typeName == ambiguousType || r.typeName == name
		})
		if isBoxed(v.AssertedType) {
			x = f.memory.load(x)
		}
	}
	if v.CommaOk {
		return f.tuple([]Value{x, ok})
	}
	return x
}

func isInterface(t types.Type) bool { return types.IsInterface(t) }

func (f *frame) unary(v *ssa.UnOp) Value {
	switch {
	case v.Op == token.MUL:
		return f.read(v)
	case v.Op == token.NOT && f.value(v.X).IsZero():
		return only(f.universe.named(Const, "true", f.pos))
	case v.Op == token.NOT && f.value(v.X).IsSet():
		return only(f.universe.zero)
	case v.Op == token.NOT:
		return f.derived(f.value(v.X))
	}
	return f.universe.anything
}

func (f *frame) binary(v *ssa.BinOp) Value {
	if subject, zero := zeroTest(v); subject != nil && !zero && !isScalar(subject.Type()) {
		return f.value(subject) // it is zero just when its subject is, and so can stand for it in guards
	}
	x, y := f.value(v.X), f.value(v.Y)
	if folded, ok := fold(v, x.Only(), y.Only()); ok {
		return only(f.universe.named(Const, folded, f.pos))
	}
	if isBasic(v.Type(), types.IsString) {
		return f.derived(x, y)
	}
	return f.universe.anything
}

// fold joins two constant strings or multiplies two constant integers. Sums of integers are left
// alone: they count loops.
func fold(v *ssa.BinOp, x, y *Atom) (string, bool) {
	const maxText = 256
	if x == nil || y == nil || x.Kind != Const || y.Kind != Const {
		return "", false
	}
	if v.Op == token.ADD && isBasic(v.Type(), types.IsString) {
		return x.Name + y.Name, len(x.Name)+len(y.Name) <= maxText
	}
	a, errA := strconv.ParseInt(x.Name, 10, 64)
	b, errB := strconv.ParseInt(y.Name, 10, 64)
	return strconv.FormatInt(a*b, 10), v.Op == token.MUL && errA == nil && errB == nil
}

func (f *frame) watchesChannel(t types.Type) (Label, bool) {
	channel, ok := coreType(t).(*types.Chan)
	if !ok {
		return "", false
	}
	if isTypeParam(channel.Elem()) {
		return "", true // a generic helper may be given a watched channel
	}
	return f.analyzer.library.WatchesChannel(channel.Elem())
}

func (f *frame) send(channel, x ssa.Value) {
	if _, watched := f.watchesChannel(channel.Type()); watched {
		f.emit(&Event{Kind: Send, Args: []Value{f.value(channel)}})
	}
	f.note(Sends)
	f.escapeTyped(x)
}

func (f *frame) receive(channel ssa.Value, among Value) {
	if _, watched := f.watchesChannel(channel.Type()); watched {
		f.emit(&Event{Kind: Receive, Args: []Value{f.value(channel), among}})
	}
}

func (f *frame) selects(instruction *ssa.Select) {
	var among Value
	for _, state := range instruction.States {
		among = f.universe.join(among, f.value(state.Chan))
	}
	for _, state := range instruction.States {
		f.pos = Pos(state.Pos)
		if state.Dir == types.SendOnly {
			f.send(state.Chan, state.Send)
		} else {
			f.receive(state.Chan, among)
		}
	}
	if instruction.Blocking {
		f.note(Waits)
	}
}
