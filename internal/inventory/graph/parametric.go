package graph

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A generic function can make no value of a type that it does not know. So whatever it gives of a type parameter, it
// has been given: its signature is enough to follow values through slices.Map, a set, a queue or an iterator.

// A pool has the values of each type parameter of one call, as a Merge that grows.
type pool struct {
	*builder
	merges map[int]Reg
	// isReceiver is set while the receiver is taken, which is the library's own.
	isReceiver bool
}

// maxNesting bounds the depth to which a signature is followed.
const maxNesting = 5

func (b *builder) parametric(c *call) {
	p := pool{builder: b, merges: map[int]Reg{}}
	if receiver := c.generic.Recv(); receiver != nil {
		pool{b, p.merges, true}.take(c.args[0], receiver.Type(), 0)
		p.refill(c.args[0], receiver.Type())
		if !kube.IsStandard(c.target.Package) { // as a queue, which the library fills too
			p.addOutside()
		}
	}
	for i, arg := range c.args[1:] {
		if declared := c.generic.Params().At(i).Type(); mentionsParam(declared, 0) {
			if p.take(arg, declared, 0); c.generic.Recv() == nil && i == 0 && c.generic.Results().Len() == 0 {
				p.refill(arg, declared) // as maps.Copy does
			}
		} else {
			b.escape(arg, Instr{})
		}
	}
	for i := range c.generic.Results().Len() {
		if declared := c.generic.Results().At(i).Type(); mentionsParam(declared, 0) && len(p.merges) > 0 {
			b.gives(i, p.make(c.target.Signature.Results().At(i).Type(), declared, 0))
		}
	}
	for _, merge := range p.merges {
		if len(b.code[merge].Args) == 0 {
			b.code[merge] = Instr{Op: Outside, Shape: min(b.code[merge].Shape, Reference), Type: TypeRef(cond.Data)}
		}
	}
}

func mentionsParam(t types.Type, depth int) bool {
	return code.IsTypeParam(t) || depth < maxNesting && slices.ContainsFunc(partsOf(t), func(part part) bool { return mentionsParam(part.typ, depth+1) })
}

// A part is what a type holds, in the field of this name.
type part struct {
	name string
	typ  types.Type
}

// partsOf takes a type apart. A generic struct or interface is taken to hold its type arguments.
func partsOf(t types.Type) (parts []part) {
	if pointer, ok := t.(*types.Pointer); ok && isOpaque(pointer.Elem()) {
		t = pointer.Elem()
	}
	if isOpaque(t) {
		named := types.Unalias(t).(*types.Named)
		for i := range named.TypeParams().Len() {
			argument := types.Type(named.TypeParams().At(i)) // as in the receiver of an interface's method
			if named.TypeArgs().Len() > 0 {
				argument = named.TypeArgs().At(i)
			}
			parts = append(parts, part{"$T" + strconv.Itoa(i), argument})
		}
		return parts
	}
	switch t := code.CoreType(t).(type) {
	case *types.Pointer:
		return []part{{"", t.Elem()}}
	case *types.Map:
		return []part{{Keys, t.Key()}, {AnyKey, t.Elem()}}
	case interface{ Elem() types.Type }:
		return []part{{AnyKey, t.Elem()}}
	case *types.Signature:
		for param := range t.Params().Variables() {
			parts = append(parts, part{"$" + strconv.Itoa(len(parts)+1), param.Type()})
		}
		for i := range t.Results().Len() {
			parts = append(parts, part{StubResult(i), t.Results().At(i).Type()})
		}
	}
	return parts
}

const resultPrefix = "$result"

// StubResult returns the name of the field that holds one of a Stub's results.
func StubResult(index int) string { return resultPrefix + strconv.Itoa(index) }

func resultNamed(field string) (index int, isResult bool) {
	index, err := strconv.Atoi(strings.TrimPrefix(field, resultPrefix))
	return index, err == nil
}

func isOpaque(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.TypeParams().Len() == 0 {
		return false
	}
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct || types.IsInterface(t)
}

// eachPart visits the parts of a type that have a type parameter in the declared one.
func eachPart(actual, declared types.Type, depth int, visit func(name string, actual, declared types.Type)) {
	have, want := partsOf(actual), partsOf(declared)
	for i := range min(len(have), len(want)) {
		if depth < maxNesting && mentionsParam(want[i].typ, 0) {
			visit(want[i].name, have[i].typ, want[i].typ)
		}
	}
}

// isBare reports whether a type is a type parameter whose constraint says nothing of its parts.
func isBare(t types.Type) bool { return code.IsTypeParam(t) && len(partsOf(t)) == 0 }

func (p pool) merge(param, actual types.Type) Reg {
	index := types.Unalias(param).(*types.TypeParam).Index()
	if p.merges[index] == 0 {
		p.merges[index] = p.emit(p.typed(actual, Instr{Op: Merge}))
	}
	return p.merges[index]
}

func (p pool) addOutside() {
	data := p.data()
	for _, merge := range p.merges {
		if p.code[merge].Shape == Scalar {
			p.code[merge].Args = append(p.code[merge].Args, data, 0)
		}
	}
}

func (p pool) address(container Reg, name string) Reg {
	if name == "" {
		return container
	}
	return p.field(container, name)
}

// take adds what is in a value to the pool.
func (p pool) take(value operand, declared types.Type, depth int) {
	switch {
	case value.reg == 0:
	case isBare(declared):
		merge := p.merge(declared, value.typ)
		p.code[merge].Args = append(p.code[merge].Args, value.reg, 0)
		if methods := methodsOf(declared); methods != "" && !api.IsObject(declared) { // which the library may call
			p.effect(Instr{Op: Escape, Args: []Reg{p.box(value)}, Text: methods})
		}
	case isFunc(code.CoreType(value.typ)):
		args := make([]Reg, code.CoreType(value.typ).(*types.Signature).Params().Len())
		for i := range args {
			args[i] = p.outside(partsOf(value.typ)[i].typ, cond.Data, "")
		}
		eachPart(value.typ, declared, depth, func(name string, actual, declared types.Type) {
			if number, err := strconv.Atoi(name[1:]); err == nil {
				args[number-1] = p.make(actual, declared, depth+1)
			}
		})
		call := p.apply(value.reg, args...)
		eachPart(value.typ, declared, depth, func(name string, actual, declared types.Type) {
			if index, isResult := resultNamed(name); isResult {
				p.take(operand{p.resultOf(call, index, actual), actual}, declared, depth+1)
			}
		})
	default:
		if isInterface(value.typ) && !p.isReceiver {
			p.escape(value, Instr{})
		}
		eachPart(value.typ, declared, depth, func(name string, actual, declared types.Type) {
			address := p.address(value.reg, name)
			if name == AnyKey {
				address = p.elements(value.reg)
			}
			p.take(operand{p.load(address, actual), actual}, declared, depth+1)
		})
	}
}

// refill lets a call put values of the pool in a container.
func (p pool) refill(container operand, declared types.Type) {
	if _, isList := code.CoreType(container.typ).(*types.Slice); isList || isBare(declared) || isFunc(code.CoreType(container.typ)) {
		return
	}
	eachPart(container.typ, declared, 0, func(name string, actual, declared types.Type) {
		p.store(p.address(container.reg, name), operand{p.make(actual, declared, 1), actual}, 0)
	})
}

// make returns a value of a type with the pool's values in it.
func (p pool) make(actual, declared types.Type, depth int) Reg {
	switch {
	case p.shapeOf(actual) == Untracked:
		return 0
	case isBare(declared):
		return p.merge(declared, actual)
	case isFunc(code.CoreType(actual)):
		stub := p.emit(Instr{Op: Stub, Shape: Reference, Index: int32(code.CoreType(actual).(*types.Signature).Results().Len())})
		eachPart(actual, declared, depth, func(name string, actual, declared types.Type) {
			if _, isResult := resultNamed(name); isResult {
				p.store(p.field(stub, name), operand{p.make(actual, declared, depth+1), actual}, Initial)
			} else {
				p.take(operand{p.load(p.field(stub, name), actual), actual}, declared, depth+1)
			}
		})
		return stub
	}
	made := p.new(actual)
	eachPart(actual, declared, depth, func(name string, actual, declared types.Type) {
		p.store(p.address(made, name), operand{p.make(actual, declared, depth+1), actual}, Initial)
	})
	return made
}
