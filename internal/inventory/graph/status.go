package graph

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the writes that may change the status of an API object, for which CreateOrPatch sends a second patch.

func (b *builder) isStatus(field *ssa.FieldAddr) bool {
	return b.table.Category(field.X.Type()) == api.TypedObject && fieldOf(field.X, field.Field).Name() == "Status"
}

// noteReplacedStatus notes an instruction that writes to all of an API object, or to the status of an unstructured one.
func (b *builder) noteReplacedStatus(instruction ssa.Instruction) {
	note := func(t TypeRef) { b.pure(Instr{Op: ReplacesStatus, Type: t}) }
	if writesStatusKey(instruction) {
		note(anyUnstructured)
	}
	for _, target := range b.replacedBy(instruction) {
		if box, isBoxed := target.(*ssa.MakeInterface); isBoxed {
			target = box.X
		}
		if _, isLocal := target.(*ssa.Alloc); !isLocal && b.mayHaveStatus(target.Type()) {
			note(b.typeRef(target.Type()))
		}
	}
}

const unstructuredType = api.Unstructured + ".Unstructured"

// anyUnstructured is the Type of a ReplacesStatus that is for a map, which may be the content of any unstructured object.
const anyUnstructured TypeRef = ""

// Replaces reports whether an instruction is a ReplacesStatus for objects of a type.
func (in *Instr) Replaces(t TypeRef) bool {
	if in.Type == anyUnstructured {
		return in.Op == ReplacesStatus && t.Name() == unstructuredType
	}
	return in.Op == ReplacesStatus && t.Is(in.Type)
}

func (b *builder) mayHaveStatus(t types.Type) bool {
	if b.table.Category(t) != api.TypedObject {
		return model.TypeName(t) == unstructuredType
	}
	status, _, _ := types.LookupFieldOrMethod(t, true, nil, "Status")
	return status != nil
}

// replacedBy returns the pointers whose whole target an instruction may write to.
func (b *builder) replacedBy(instruction ssa.Instruction) []ssa.Value {
	switch in := instruction.(type) {
	case *ssa.Store:
		if field, isField := in.Addr.(*ssa.FieldAddr); isField && model.TypeName(field.X.Type()) == unstructuredType {
			return []ssa.Value{field.X}
		} else if _, isStruct := in.Val.Type().Underlying().(*types.Struct); isStruct {
			return []ssa.Value{in.Addr}
		}
	case *ssa.Call:
		if _, isBuiltin := in.Call.Value.(*ssa.Builtin); isBuiltin {
			return nil
		}
		switch c, args := b.describeCall(in.Common()), in.Call.Args; {
		case c.op == Apply || len(args) == 0:
		case model.BareName(c.target.Name) == "DeepCopyInto":
			return args[len(args)-1:]
		case c.target.Name == unstructuredType+".SetUnstructuredContent":
			return args[:1]
		case b.isRead(c.target.Package):
		case b.callee(c.target).Op.Step == api.Decodes, b.callee(c.target).Op.Step == api.Overwrites:
			return args
		}
	}
	return nil
}

// writesStatusKey reports whether an instruction may write below the key "status" of an unstructured object's content.
func writesStatusKey(instruction ssa.Instruction) bool {
	mayBeStatus := func(content, key ssa.Value) bool {
		text, isConstant := code.StringConstant(key)
		return text == "status" || !isConstant && isContent(content)
	}
	switch in := instruction.(type) {
	case *ssa.MapUpdate:
		return isTree(in.Map.Type()) && mayBeStatus(in.Map, in.Key) || isBelowStatus(in.Map)
	case *ssa.Call:
		callee := in.Call.StaticCallee()
		if callee == nil || !strings.HasPrefix(callee.Name(), "SetNested") && callee.Name() != "RemoveNestedField" {
			return false
		}
		if callee.Object() == nil || model.PackagePath(callee.Object()) != api.Unstructured {
			return false
		}
		keys, _ := elementsOf(in.Call.Args[len(in.Call.Args)-1])
		return len(keys) == 0 || mayBeStatus(in.Call.Args[0], keys[0]) || isBelowStatus(in.Call.Args[0])
	}
	return false
}

func isTree(t types.Type) bool {
	table, isMap := t.Underlying().(*types.Map)
	return isMap && api.IsAny(table.Elem())
}

// isContent reports whether a map is taken straight from an unstructured object.
func isContent(tree ssa.Value) bool {
	if call, isCall := code.CallOf(tree); isCall {
		return call.Method == "UnstructuredContent"
	}
	address, _ := code.Step(tree)
	holder, _ := code.Step(address)
	return holder != nil && model.TypeName(holder.Type()) == unstructuredType
}

// isBelowStatus reports whether a map is looked up under the key "status" of another, or under any key of an object's content.
func isBelowStatus(tree ssa.Value) bool {
	if part, isPart := code.Resolve(tree).(*ssa.Extract); isPart {
		tree = part.Tuple
	}
	lookup, isLookup := code.Resolve(tree).(*ssa.Lookup)
	if !isLookup || !isTree(lookup.X.Type()) {
		return false
	}
	key, _ := code.StringConstant(lookup.Index)
	return key == "status" || isContent(lookup.X) && key == ""
}
