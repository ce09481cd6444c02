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

// This file translates addresses, loads and stores.

func (b *builder) memory(v ssa.Value) Reg {
	switch v := v.(type) {
	case *ssa.Global:
		in := Instr{Op: Global, Shape: Reference, Text: v.Pkg.Pkg.Path() + "." + v.Name()}
		if types.Identical(code.Pointee(v.Type()), types.Typ[types.String]) {
			in.Flags = HoldsText
		}
		return b.pure(in)
	case *ssa.Alloc:
		if copied := b.copiedInto(v); copied != nil {
			return b.value(copied)
		}
		return b.new(code.Pointee(v.Type()))
	case *ssa.MakeMap, *ssa.MakeChan, *ssa.MakeSlice:
		if b.shapeOf(v.Type()) == Scalar {
			return b.data()
		}
		return b.new(v.Type())
	case *ssa.Slice:
		if b.shapeOf(v.Type()) == Scalar {
			return b.derived(b.value(v.X))
		} else if isArguments(v.X) && v.Low != nil && keyOf(v.Low) == "[1]" {
			return b.field(b.value(v.X), Rest)
		}
		return b.value(v.X)
	case *ssa.FieldAddr:
		return b.member(v, v.X, v.Field)
	case *ssa.Field:
		return b.loadFrom(v, b.member(v, v.X, v.Field))
	case *ssa.IndexAddr:
		return b.element(v)
	case *ssa.Index:
		return b.loadFrom(v, b.elements(b.value(v.X)))
	case *ssa.Lookup:
		return b.lookup(v)
	case *ssa.UnOp:
		return b.unary(v)
	}
	return b.outside(v.Type(), cond.Data, "")
}

func (b *builder) new(t types.Type) Reg {
	return b.placed(Instr{Op: New, Shape: Reference, Type: b.typeRef(t)})
}

// copiedInto returns the one struct that a variable is given, if it is only read from then on. The two need not be told apart.
func (b *builder) copiedInto(variable *ssa.Alloc) ssa.Value {
	if b.shapeOf(code.Pointee(variable.Type())) != Struct {
		return nil
	}
	uses := *variable.Referrers()
	first := slices.IndexFunc(uses, func(use ssa.Instruction) bool { return !isRead(use) })
	if first < 0 {
		return nil
	}
	store, isStore := uses[first].(*ssa.Store)
	if !isStore || store.Addr != variable {
		return nil
	}
	for i, use := range uses {
		// The uses in one block are listed in order.
		isLater := i > first
		if use.Block() != store.Block() {
			isLater = store.Block().Dominates(use.Block())
		}
		if i != first && (!isRead(use) || !isLater) {
			return nil
		}
	}
	return store.Val
}

func isRead(use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.UnOp, *ssa.DebugRef:
		return true
	case *ssa.FieldAddr:
		return isOnlyRead(use)
	case *ssa.IndexAddr:
		return isOnlyRead(use)
	}
	return false
}

func isOnlyRead(address ssa.Value) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool { return !isRead(use) })
}

func fieldOf(record ssa.Value, index int) *types.Var {
	t := code.CoreType(record.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = code.CoreType(pointer.Elem())
	}
	return t.(*types.Struct).Field(index)
}

// isFilled reports whether the server fills in a field of a struct, as it does all of an API object but its name and kind.
func (b *builder) isFilled(record types.Type, field *types.Var) bool {
	name := model.TypeName(field.Type())
	switch b.table.Category(record) {
	case api.TypedObject:
		if model.PackagePath(field) == api.RBAC && slices.Contains([]string{"Rules", "RoleRef", "AggregationRule"}, field.Name()) {
			return false // the server checks these against the writer's own rights
		}
		return name != api.ObjectMeta && name != api.TypeMeta && !strings.HasSuffix(name, "MetaApplyConfiguration")
	case api.Content:
		return b.isBuiltinContent(code.Pointee(record))
	}
	return api.IsDiscovered(record) && b.table.Category(record) != api.KindName
}

// isMetadataRead reports whether code reads an object's metadata, which is the server's to change.
func (b *builder) isMetadataRead(v, record ssa.Value) bool {
	if name := model.TypeName(record.Type()); name != api.ObjectMeta && name != api.TypeMeta {
		return false
	}
	if holder, field := code.Step(record); field != "" && b.table.Category(holder.Type()) == api.Unrelated {
		return false // a struct of the program's own has it
	}
	_, isAddress := v.(*ssa.FieldAddr)
	return !isAddress || isOnlyRead(v)
}

func (b *builder) member(v, record ssa.Value, index int) Reg {
	field := fieldOf(record, index)
	if b.isFilled(record.Type(), field) || b.isMetadataRead(v, record) || b.value(record) == 0 || b.code[b.value(record)].Op == Outside {
		source, name := b.sourceOf(v)
		return b.pure(Instr{Op: Outside, Shape: Reference, Type: TypeRef(source), Text: name})
	}
	return b.field(b.value(record), field.Name())
}

// sourceOf says, by the types on the way to it, where a part of an API object comes from.
func (b *builder) sourceOf(v ssa.Value) (cond.Source, string) {
	var path []string
	for v != nil {
		from, field := code.Step(v)
		if field != "" && field != code.Element {
			path = slices.Insert(path, 0, field)
		}
		if api.IsDiscovered(v.Type()) || from != nil && api.IsDiscovered(from.Type()) {
			return cond.CRD, ""
		}
		if v = from; field == "Spec" && b.table.Category(from.Type()) == api.TypedObject && !api.IsLibrary(model.Qualifier(model.TypeName(from.Type()))) {
			return cond.Field, model.BareName(model.TypeName(from.Type())) + "." + strings.Join(path, ".")
		}
	}
	return cond.Data, ""
}

func (b *builder) field(record Reg, name string) Reg {
	if record == 0 || b.code[record].Op == Outside {
		return record
	}
	return b.pure(Instr{Op: Field, Shape: Reference, Args: []Reg{record}, Text: name})
}

// elements adds the address of any element of a container.
func (b *builder) elements(container Reg) Reg {
	if container == 0 || b.code[container].Shape == Scalar {
		return 0
	}
	return b.pure(Instr{Op: Element, Shape: Reference, Args: []Reg{container}})
}

// keyOf returns the name of the element that a store under a key goes to.
func keyOf(key ssa.Value) string {
	if c, ok := key.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return "[" + constant.StringVal(c.Value) + "]"
	} else if ok && c.Value != nil {
		return "[" + c.Value.String() + "]"
	}
	return AnyKey
}

// element keeps the rows of a literal apart. Any other address may be that of any element, also of one that nothing has named yet.
func (b *builder) element(v *ssa.IndexAddr) Reg {
	container := b.value(v.X)
	if _, isFresh := v.X.(*ssa.Alloc); isOnlyRead(v) {
		return b.elementAt(container, v.Index)
	} else if isFresh && keyOf(v.Index) != AnyKey {
		return b.field(container, keyOf(v.Index))
	}
	_, isMade := v.X.(*ssa.MakeSlice)
	if isMade || slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool { _, ok := use.(*ssa.Store); return ok }) {
		return b.field(container, AnyKey)
	}
	if container == 0 || b.code[container].Shape == Scalar {
		return 0
	}
	return b.pure(Instr{Op: Element, Shape: Reference, Flags: Written, Args: []Reg{container}})
}

// elementAt is elements for a read, and notes its index if that is fixed.
func (b *builder) elementAt(container Reg, index ssa.Value) Reg {
	fixed, isFixed := index.(*ssa.Const)
	if !isFixed || b.elements(container) == 0 {
		return b.elements(container)
	}
	return b.pure(Instr{Op: Element, Shape: Reference, Args: []Reg{container}, Index: int32(fixed.Int64()) + 1})
}

func (b *builder) lookup(v *ssa.Lookup) Reg {
	table, isMap := code.CoreType(v.X.Type()).(*types.Map)
	if !isMap || b.value(v.X) == 0 {
		return b.data()
	}
	in := Instr{Op: Element, Shape: Reference, Args: []Reg{b.value(v.X)}}
	if in.Text = keyOf(v.Index); in.Text == AnyKey {
		in.Text = ""
	}
	if b.shapeOf(table.Key()) == Scalar {
		in.Args = append(in.Args, b.value(v.Index))
	}
	return b.load(b.pure(in), table.Elem())
}

func (b *builder) unary(v *ssa.UnOp) Reg {
	switch v.Op {
	case token.NOT:
		return b.scalar(Not, b.value(v.X))
	case token.ARROW:
		return b.load(b.elements(b.value(v.X)), v.Type())
	case token.MUL:
		if callee, ok := b.variableCallee(v); ok {
			return b.placed(Instr{Op: Func, Shape: Reference, Text: b.wrap(callee, callee.Name)})
		} else if isJump(v.X) {
			return b.data()
		}
		return b.loadFrom(v, b.value(v.X))
	}
	return b.derived(b.value(v.X))
}

// isJump reports whether a variable is the one in which SSA notes how the body of a loop over a function ended.
func isJump(address ssa.Value) bool {
	variable, isLocal := address.(*ssa.Alloc)
	return isLocal && strings.HasPrefix(variable.Comment, "jump$") || strings.HasPrefix(address.Name(), "jump$")
}

func (b *builder) loadFrom(v ssa.Value, address Reg) Reg {
	if isAccountOfPod(v) { // which may be the program's own
		return b.outside(v.Type(), cond.Opaque, "another pod's account")
	}
	if address == 0 {
		source, name := b.sourceOf(v)
		return b.outside(v.Type(), source, name)
	}
	return b.load(address, v.Type())
}

func (b *builder) load(address Reg, t types.Type) Reg {
	in := b.typed(t, Instr{Op: Load, Args: []Reg{address}})
	switch {
	case in.Shape == Untracked:
		return 0
	case address == 0:
		return b.outside(t, cond.Data, "")
	case b.code[address].Op == Outside:
		return b.outside(t, cond.Source(b.code[address].Type), b.code[address].Text)
	case b.tellsKind(t, 1) && !api.IsAny(t):
		in.Flags = TellsKind
	case in.Shape == Struct:
		return address
	}
	return b.pure(in)
}

func (b *builder) store(address Reg, value operand, flags Flags) {
	in := b.typed(value.typ, Instr{Op: Store, Flags: flags, Args: []Reg{address, value.reg}})
	clearsField := flags&Initial == 0 && b.code[address].Op == Field
	isWorthIt := value.reg != 0 || in.Shape == Scalar || clearsField
	if address != 0 && b.code[address].Op != Outside && in.Shape != Untracked && isWorthIt {
		b.effect(in)
	}
}

// PodAccount names the field that a store of the account of a pod goes to.
const PodAccount = "the pod's account"

// notePodAccount keeps that store, in an object of its own, since a pod's spec is not followed.
func (b *builder) notePodAccount(in *ssa.Store) {
	holder, field := code.Step(in.Addr)
	if field != "ServiceAccountName" || model.TypeName(holder.Type()) != "k8s.io/api/core/v1.PodSpec" {
		return
	}
	b.store(b.field(b.new(code.Pointee(holder.Type())), PodAccount), b.operand(in.Val), 0)
}

// isAccountOfPod reports whether a value is the ServiceAccountName of a PodSpec that is no part of a template or of another resource.
func isAccountOfPod(v ssa.Value) bool {
	if load, isLoad := v.(*ssa.UnOp); isLoad {
		v = load.X
	}
	spec, field := code.Step(v)
	if field != "ServiceAccountName" || model.TypeName(spec.Type()) != "k8s.io/api/core/v1.PodSpec" {
		return false
	}
	holder, field := code.Step(spec)
	return field == "" || model.TypeName(holder.Type()) == "k8s.io/api/core/v1.Pod"
}

func (b *builder) assign(in *ssa.Store) {
	b.notePodAccount(in)
	if b.shapeOf(in.Val.Type()) == Untracked || isJump(in.Addr) {
		b.noteLabelLimit(in)
		return
	}
	if variable, ok := in.Addr.(*ssa.Alloc); ok && b.copiedInto(variable) != nil || b.isOnlyForPureCall(in.Addr) {
		return
	}
	var flags Flags
	if isInitial(in) {
		flags = Initial
	}
	address := b.value(in.Addr)
	if address == 0 || b.code[address].Op == Outside && b.shapeOf(in.Val.Type()) == Scalar {
		return
	}
	value := b.operand(in.Val)
	b.store(address, value, flags)
	switch place := in.Addr.(type) {
	case *ssa.FieldAddr:
		field := fieldOf(place.X, place.Field)
		if field.Name() == "Destination" && strings.HasPrefix(model.PackagePath(field), api.Urfave) {
			b.bindFlag(b.value(place.X), value)
		}
		if name := model.TypeName(place.X.Type()) + "." + field.Name(); !b.isRead(model.PackagePath(field)) && !api.CallsItself(name) {
			b.escape(value, Instr{Args: []Reg{0, b.value(place.X)}, Type: TypeRef(name)})
		}
	case *ssa.Global:
		if !b.isRead(place.Pkg.Pkg.Path()) {
			b.escape(value, Instr{})
		}
	}
}

// isOnlyForPureCall reports whether an address is in the list of arguments of a call that keeps nothing, as one that logs.
func (b *builder) isOnlyForPureCall(address ssa.Value) bool {
	element, ok := address.(*ssa.IndexAddr)
	if !ok {
		return false
	}
	list, ok := element.X.(*ssa.Alloc)
	if !ok || list.Comment != "varargs" {
		return false
	}
	for _, use := range *list.Referrers() {
		if slice, ok := use.(*ssa.Slice); ok && len(*slice.Referrers()) == 1 {
			call, ok := code.CallOf((*slice.Referrers())[0])
			return ok && call.Name != "append" && b.isPure(call.Common())
		}
	}
	return false
}

func (b *builder) updateMap(in *ssa.MapUpdate) {
	container := b.value(in.Map)
	var flags Flags
	if isInitialEntry(in) {
		flags = Initial
	}
	b.store(b.field(container, Keys), b.operand(in.Key), 0)
	b.handOver(in.Value, in.Map)
	if value := b.operand(in.Value); container != 0 && b.shapeOf(value.typ) != Untracked {
		b.store(b.field(container, keyOf(in.Key)), value, flags)
		// The key goes with the store, so that a lookup can be matched to it.
		if last := &b.code[len(b.code)-1]; last.Op == Store {
			last.Args = append(last.Args, b.value(in.Key))
		}
	}
}

// elementsOf returns the values of a list of arguments, in order.
func elementsOf(list ssa.Value) (values []ssa.Value, known bool) {
	slice, ok := list.(*ssa.Slice)
	if !ok {
		return nil, code.IsZero(list)
	}
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" {
		return nil, false
	}
	for _, use := range *array.Referrers() {
		if element, ok := use.(*ssa.IndexAddr); ok {
			for _, store := range *element.Referrers() {
				values = append(values, store.(*ssa.Store).Val)
			}
		}
	}
	return values, true
}
