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
)

// value returns what an SSA value may be, if its type can carry anything that a request is made with or on.
func (b *builder) value(v ssa.Value) Value {
	if v == nil || !b.carries(v.Type()) {
		return nil
	}
	walk := valueWalk{builder: b, seen: map[ssa.Value]bool{}}
	walk.add(v)
	return walk.terms
}

type valueWalk struct {
	*builder
	seen  map[ssa.Value]bool
	terms Value
}

func (w *valueWalk) found(terms ...Term) { w.terms = AppendNew(w.terms, terms...) }

func (w *valueWalk) add(v ssa.Value) {
	if w.seen[v] {
		return
	}
	w.seen[v] = true
	_, isParameter := v.(*ssa.Parameter)
	switch {
	case isAnyType(v.Type()) && isParameter:
	case isAnyType(v.Type()):
		w.found(Term{Kind: Unknown})
		return
	case isTypedObject(v.Type()) || code.IsTypeParam(code.Pointee(v.Type())) && !isClientType(v.Type()) && v.Parent() != nil:
		w.found(w.typeValue(v.Type(), v.Parent())...)
		return
	}
	w.addUntyped(v)
	switch v := v.(type) {
	case *ssa.Const:
	case *ssa.Parameter:
		w.found(Term{Param, code.NameOf(v.Parent()), code.IndexOf(v)})
	case *ssa.Function:
		w.found(Term{Kind: Func, Name: code.NameOf(v)})
	case *ssa.MakeClosure:
		w.add(v.Fn)
	case *ssa.MakeInterface:
		w.addBoxed(v)
	case *ssa.Phi:
		for _, edge := range v.Edges {
			w.add(edge)
		}
	case *ssa.Call:
		w.addResult(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			w.addResult(call, v.Index)
		} else {
			w.add(v.Tuple)
		}
	case *ssa.Next:
		w.add(v.Iter)
	case *ssa.FieldAddr, *ssa.Field, *ssa.Global, *ssa.Alloc, *ssa.FreeVar, *ssa.MakeMap, *ssa.MakeSlice:
		w.addStored(v)
	case *ssa.UnOp:
		if v.Op != token.MUL {
			w.found(Term{Kind: Unknown})
		} else {
			w.add(v.X)
		}
	case *ssa.Lookup:
		if w.add(v.X); slices.Contains(kindNames, model.TypeName(v.Type())) {
			w.found(Term{Kind: Picked})
		}
	case *ssa.TypeAssert, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.Slice, *ssa.IndexAddr, *ssa.Index, *ssa.Range:
		w.add(*v.(ssa.Instruction).Operands(nil)[0])
	default:
		w.found(Term{Kind: Unknown})
	}
}

func (w *valueWalk) addResult(call *ssa.Call, index int) {
	if _, isBuiltin := call.Call.Value.(*ssa.Builtin); isBuiltin {
		for _, arg := range call.Call.Args {
			w.add(arg)
		}
	} else if site := w.siteOf(call); site >= 0 && index < ResultsPerSite {
		w.found(Term{Result, code.NameOf(call.Parent()), site*ResultsPerSite + index})
	} else {
		w.found(Term{Kind: Unknown})
	}
}

// addBoxed adds what an interface is made of. A struct that embeds a client stands for that client.
func (w *valueWalk) addBoxed(box *ssa.MakeInterface) {
	if w.carries(box.X.Type()) {
		w.add(box.X)
		return
	}
	if strings.HasPrefix(model.TypeName(box.Type()), RuntimePkg+"reconcile.") {
		w.found(Term{Kind: Func, Name: model.TypeName(box.X.Type()) + ".Reconcile"})
		return
	}
	record, ok := code.Pointee(box.X.Type()).Underlying().(*types.Struct)
	for i := 0; ok && i < record.NumFields(); i++ {
		if field := record.Field(i); field.Embedded() && w.carries(field.Type()) {
			w.found(Term{Kind: Node, Name: model.TypeName(box.X.Type()) + "." + field.Name()})
			return
		}
	}
	w.found(Term{Kind: Unknown})
}

// addStored adds what a variable, a field or a container holds.
func (w *valueWalk) addStored(v ssa.Value) {
	place, local := placeOf(v)
	if place != "" {
		w.found(Term{Kind: Node, Name: place})
		return
	}
	if _, isVariable := local.(*ssa.Alloc); !isVariable && local != v {
		w.add(local)
		return
	}
	for _, stored := range w.written[local] {
		if w.carries(stored.Type()) {
			w.add(stored)
		}
	}
	for _, literal := range w.literals[local] {
		w.found(kindLiteral(literal.X.Type(), w.fields[literal.X]))
	}
	if command, ok := w.commandAt(local); ok {
		w.found(command)
	}
	if model.TypeName(local.Type()) == restConfig && len(w.written[local]) == 0 {
		w.found(Term{Kind: Client, Name: OtherCluster})
	}
}

// placeOf names the field or package variable that an address is, or lies in. If there is none, it
// returns the local variable or container, or the value that brings it.
func placeOf(v ssa.Value) (place string, local ssa.Value) {
	switch v := v.(type) {
	case *ssa.Global:
		return v.Pkg.Pkg.Path() + "." + v.Name(), nil
	case *ssa.FieldAddr:
		return fieldName(v.X.Type(), v.Field), nil
	case *ssa.Field:
		return fieldName(v.X.Type(), v.Field), nil
	case *ssa.IndexAddr:
		return placeOf(v.X)
	case *ssa.Slice:
		return placeOf(v.X)
	case *ssa.UnOp:
		if _, isPointer := v.Type().Underlying().(*types.Pointer); !isPointer && v.Op == token.MUL {
			return placeOf(v.X)
		}
	case *ssa.FreeVar:
		if bound := code.Binding(v); bound != nil {
			return placeOf(bound)
		}
	}
	return "", v
}

func fieldName(owner types.Type, index int) string {
	record, ok := code.Pointee(owner).Underlying().(*types.Struct)
	if !ok {
		return "?"
	}
	return model.TypeName(owner) + "." + record.Field(index).Name()
}

// indexWrites notes what is stored in each local variable and container.
func (b *builder) indexWrites(fn *ssa.Function) {
	note := func(address ssa.Value, stored ...ssa.Value) {
		if place, local := placeOf(address); place == "" {
			b.written[local] = append(b.written[local], stored...)
		}
	}
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			switch instruction := instruction.(type) {
			case *ssa.Store:
				note(instruction.Addr, instruction.Val)
				b.indexKindField(instruction)
			case *ssa.MapUpdate:
				note(instruction.Map, instruction.Key, instruction.Value)
			}
		}
	}
}

// addUntyped adds the kind that an unstructured object is given.
func (w *valueWalk) addUntyped(v ssa.Value) {
	if !slices.Contains(untypedObjects, model.TypeName(v.Type())) || v.Referrers() == nil {
		return
	}
	w.found(Term{Kind: Untyped, Name: model.TypeName(v.Type())})
	var version, kind string
	for _, c := range callsOn(v) {
		switch {
		case len(c.Args) < 2:
		case c.Method == "SetGroupVersionKind":
			w.add(c.Args[1])
		case c.Method == "SetAPIVersion":
			version, _ = constantText(c.Args[1])
		case c.Method == "SetKind":
			kind, _ = constantText(c.Args[1])
		}
	}
	if version != "" && kind != "" {
		w.found(Term{Kind: Named, Name: strings.Repeat("/", 1-min(1, strings.Count(version, "/"))) + version + "/" + kind})
	}
}

// callsOn returns the calls of v's methods, also of those that it has from an embedded struct.
func callsOn(v ssa.Value) (calls []code.Call) {
	for _, use := range *v.Referrers() {
		switch use := use.(type) {
		case ssa.CallInstruction:
			if c := code.Describe(use); len(c.Args) > 0 && c.Args[0] == v {
				calls = append(calls, c)
			}
		case *ssa.FieldAddr:
			calls = append(calls, callsOn(use)...)
		}
	}
	return calls
}

// indexKindField notes a store to a field of one of the kindNames.
func (b *builder) indexKindField(store *ssa.Store) {
	field, ok := store.Addr.(*ssa.FieldAddr)
	if !ok || !slices.Contains(kindNames, model.TypeName(field.X.Type())) {
		return
	}
	if b.fields[field.X] == nil {
		b.fields[field.X] = map[string]ssa.Value{}
		if place, local := placeOf(field.X); place == "" {
			b.literals[local] = append(b.literals[local], field)
		}
	}
	name := fieldName(field.X.Type(), field.Field)
	b.fields[field.X][model.BareName(name)] = store.Val
}

// kindLiteral reads a literal of one of the kindNames.
func kindLiteral(t types.Type, stored map[string]ssa.Value) Term {
	fields, constant, typeName := map[string]string{}, true, model.TypeName(t)
	for name, v := range stored {
		text, isConstant := constantText(v)
		fields[name], constant = text, constant && (isConstant || name == "Version")
	}
	switch {
	case !constant:
		return Term{Kind: Unknown}
	case strings.HasSuffix(typeName, "Resource"):
		return Term{Kind: Resource, Name: fields["Group"] + "/" + fields["Version"] + "/" + fields["Resource"]}
	}
	return Term{Kind: Named, Name: fields["Group"] + "/" + fields["Version"] + "/" + fields["Kind"]}
}

// constantFields returns the constant strings in a struct's literal.
func constantFields(literal ssa.Value) map[string]string {
	if load, ok := literal.(*ssa.UnOp); ok {
		literal = load.X
	}
	fields := map[string]string{}
	if _, ok := literal.(*ssa.Alloc); !ok {
		return fields
	}
	for _, use := range *literal.Referrers() {
		if field, ok := use.(*ssa.FieldAddr); ok && len(*field.Referrers()) == 1 {
			if store, ok := (*field.Referrers())[0].(*ssa.Store); ok {
				name := fieldName(literal.Type(), field.Field)
				fields[model.BareName(name)], _ = constantText(store.Val)
			}
		}
	}
	return fields
}

func constantText(v ssa.Value) (string, bool) {
	c, ok := v.(*ssa.Const)
	switch {
	case !ok || c.Value == nil:
		return "", false
	case c.Value.Kind() == constant.String:
		return constant.StringVal(c.Value), true
	}
	return c.Value.String(), true
}

// constantOr returns a constant as Text, nothing for a zero, and else other. Only strings count if other is Text too.
func constantOr(v ssa.Value, other Term) Value {
	if basic, ok := v.Type().Underlying().(*types.Basic); other.Kind == Text && (!ok || basic.Info()&types.IsString == 0) {
		return nil
	}
	c, isConstant := v.(*ssa.Const)
	switch text, _ := constantText(v); {
	case !isConstant:
		return Value{other}
	case c.IsNil() || text == "" || text == "false":
		return nil
	default:
		return Value{{Kind: Text, Name: text}}
	}
}

// typeValue returns the object of a type, as fn knows it.
func (b *builder) typeValue(t types.Type, fn *ssa.Function) Value {
	param, isParam := types.Unalias(code.Pointee(t)).(*types.TypeParam)
	switch {
	case isParam:
		for fn.Parent() != nil {
			fn = fn.Parent()
		}
		return Value{{TypeParam, code.NameOf(fn), param.Index()}}
	case isTypedObject(t):
		return Value{{Kind: Type, Name: model.TypeName(t)}}
	}
	return Value{{Kind: Unknown}}
}

// isAnyType reports whether t is a type parameter with no methods. Code for any type serves unrelated
// callers, so what it keeps in a field or a closure is not followed: that would mix them all.
func isAnyType(t types.Type) bool {
	return code.IsTypeParam(t) && t.Underlying().(*types.Interface).Empty()
}
