package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// This file ties a function's events and objects to its SSA form, for rules that walk that themselves.

// Instruction returns the one at a point, or nil if the point is among the initialisers that come before main, or the
// deferred calls and callbacks at the end.
func (b *FuncInfo) Instruction(p summary.Point) ssa.Instruction {
	if int(p.Block) >= len(b.Func.Blocks) || p.Instruction < 0 {
		return nil
	}
	return b.Func.Blocks[p.Block].Instrs[p.Instruction]
}

// Birth returns where this function makes an Alloc, or is given it by a callee.
func (b *FuncInfo) Birth(site *domain.Atom) (summary.Point, bool) {
	p, born := b.transcript.Births[site]
	return p, born
}

// Takes reports whether control may go from a block to one of its successors, given what is known of the test.
func (b *FuncInfo) Takes(from, to *ssa.BasicBlock) bool {
	return slices.Contains(b.transcript.Successors[from.Index], int32(to.Index))
}

// IsUnusual reports whether a block runs only where the library presumes that the program does not.
func (b *FuncInfo) IsUnusual(block *ssa.BasicBlock) bool {
	return slices.Contains(b.transcript.Unusual, block)
}

// Repeats reports whether control can come to a point again.
func (b *FuncInfo) Repeats(p summary.Point) bool {
	return b.transcript.Reachable(p, nil)(summary.Point{Block: p.Block, Step: -2})
}

// TraitsAt returns what the instruction with this index in a block may do.
func (b *FuncInfo) TraitsAt(block *ssa.BasicBlock, index int) model.Traits {
	return b.transcript.TraitsWhere(summary.Point{Block: int32(block.Index), Instruction: int32(index)}.SameInstruction)
}

// DoesNothing reports whether a call has neither an event nor a trait, such as that of calling unknown code.
func (b *FuncInfo) DoesNothing(call ssa.CallInstruction) bool {
	if _, isBuiltin := call.Common().Value.(*ssa.Builtin); isBuiltin {
		return false
	}
	at := summary.Point{Block: int32(call.Block().Index), Instruction: int32(slices.Index(call.Block().Instrs, ssa.Instruction(call)))}
	isThere := func(e *summary.Event) bool { return at.SameInstruction(e.Point) }
	return b.transcript.TraitsWhere(at.SameInstruction) == 0 && !slices.ContainsFunc(b.Events, isThere)
}

// DeferredTraits returns what the function's deferred calls may do.
func (b *FuncInfo) DeferredTraits() model.Traits {
	return b.transcript.TraitsWhere(func(p summary.Point) bool { return int(p.Block) == len(b.Func.Blocks) })
}

// Value returns all that an SSA value of the function may be.
func (b *FuncInfo) Value(v ssa.Value) domain.Value { return b.transcript.Values[v] }

// Aliases returns the SSA values of the function that are certainly the same object, or the same unknown value, as v.
func (b *FuncInfo) Aliases(v ssa.Value) []ssa.Value {
	if b.aliases == nil {
		b.aliases = map[*domain.Atom][]ssa.Value{}
		for instruction := range code.Instructions(b.Func) {
			if value, ok := instruction.(ssa.Value); ok && identityOf(b.transcript.Values[value]) != nil {
				b.aliases[b.transcript.Values[value].Only()] = append(b.aliases[b.transcript.Values[value].Only()], value)
			}
		}
	}
	return b.aliases[identityOf(b.transcript.Values[v])]
}

// identityOf returns the atom that v must be, if that stands for one thing.
func identityOf(v domain.Value) *domain.Atom {
	a := v.Only()
	isObject := a != nil && a.IsPointer() && !a.IsLost()
	if !isObject || v.Refs[0].Copied {
		return nil
	}
	if slices.ContainsFunc(a.Keys(), func(key string) bool { return key == model.Element || domain.IsIgnored(key) }) {
		return nil
	}
	return a
}

// Callees names the functions that a call of an interface's method or a function value runs, and reports whether
// those are all.
func (b *FuncInfo) Callees(call *ssa.CallCommon) (names []string, areAll bool) {
	names = slices.DeleteFunc(slices.Clone(b.transcript.Callees[call]), func(name string) bool { return name == "" })
	return names, len(names) > 0 && len(names) == len(b.transcript.Callees[call])
}
