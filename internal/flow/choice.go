package flow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// onlyIfZero returns an input that must be zero for control to pass from one block to another, or
// with no second block to reach the first. It is nil if there is none.
func (f *frame) onlyIfZero(conditions *condition, from, to *ssa.BasicBlock) *domain.Atom {
	if a := conditions.missing(); a != nil {
		return a
	}
	var input *domain.Atom
	var excluded []string
	for n := 0; from != nil && n < maxConditions; n++ {
		subject, constant, equal := f.comparisonOn(from, to)
		switch {
		case subject == nil || input != nil && subject != input:
		case equal:
			return f.universe.Compare(domain.Only(subject), domain.NoneOfKey+constant).Only()
		default:
			input, excluded = subject, append(excluded, constant)
		}
		if to = nil; len(from.Preds) == 1 {
			to = from
		}
		from = from.Idom()
	}
	if input == nil {
		return nil
	}
	return f.universe.Compare(domain.Only(input), domain.OneOfKey+strings.Join(excluded, domain.Separator)).Only()
}

// comparisonOn returns the input that an edge has shown to equal a constant, or to differ from it.
func (f *frame) comparisonOn(from, to *ssa.BasicBlock) (input *domain.Atom, constant string, equal bool) {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || to == nil || from.Succs[0] == from.Succs[1] {
		return nil, "", false
	}
	subject, equal := branch.Cond, to != from.Succs[0] // a flag is compared with false
	if test, ok := subject.(*ssa.BinOp); ok {
		other, isConstant := test.Y.(*ssa.Const)
		if !isConstant || !isScalar(other.Type()) || test.Op != token.EQL && test.Op != token.NEQ {
			return nil, "", false
		}
		subject, equal = test.X, equal == (test.Op == token.NEQ)
		if a := f.unrefined(other).Only(); a.Kind == domain.Const {
			constant = a.Name
		} else if !a.IsZero() {
			return nil, "", false
		}
	}
	if a := f.unrefined(subject).Only(); a != nil && a.IsInput() && isScalar(subject.Type()) {
		return a, constant, equal
	}
	return nil, "", false
}

// isFiltered reports whether a string is a field of a loop's element, and is read only where another
// of its fields has passed a test. The elements of a list are merged, so which of them pass is not known.
func (f *frame) isFiltered(field ssa.Value) bool {
	element, ok := structOf(field).(ssa.Instruction)
	if !ok || !code.IsBasic(field.Type(), types.IsString) || structOf(field) == field || f.loops[element.Block().Index] == nil {
		return false
	}
	return slices.ContainsFunc(controlDependences(f.fn.Blocks[f.point.Block]), func(cond ssa.Value) bool {
		operands := []*ssa.Value{&cond}
		if test, ok := cond.(ssa.Instruction); ok {
			operands = test.Operands(operands)
		}
		return slices.ContainsFunc(operands, func(operand *ssa.Value) bool {
			v := *operand
			return v != nil && isScalar(v.Type()) && structOf(v) == structOf(field) && !f.values[v].Equal(f.values[field])
		})
	})
}

// refineFiltered does the same for an event in a loop, wherever its arguments were read: a watched
// constant that is one of several is no witness where another merged string has been compared.
func (f *frame) refineFiltered(e *summary.Event) {
	if int(f.point.Block) >= len(f.loops) || f.loops[f.point.Block] == nil {
		return
	}
	for i, arg := range e.Args {
		if len(arg.Refs) < 2 || !slices.ContainsFunc(arg.Refs, f.analyzer.isWatchedRef) {
			continue
		}
		if slices.ContainsFunc(controlDependences(f.fn.Blocks[f.point.Block]), func(cond ssa.Value) bool {
			test, ok := cond.(*ssa.BinOp)
			return ok && code.IsBasic(test.X.Type(), types.IsString) && len(f.values[test.X].Refs) > 1 && !f.values[test.X].Overlaps(arg)
		}) {
			e.Args[i] = f.universe.Join(f.analyzer.notEqual(arg), f.universe.Anything)
		}
	}
}

// structOf returns the struct, or the pointer to it, of which v is a field. For any other value it is v.
func structOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Field:
		return v.X
	case *ssa.UnOp:
		if address, ok := v.X.(*ssa.FieldAddr); ok {
			return address.X
		}
	}
	return v
}
