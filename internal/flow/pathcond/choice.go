package pathcond

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// onlyIfZero returns an input that must be zero for control to pass from one block to another, or
// with no second block to reach the first. It is nil if there is none.
func (tr *Tracker) onlyIfZero(conditions *condition, from, to *ssa.BasicBlock) *domain.Atom {
	if a := conditions.missing(); a != nil {
		return a
	}
	var input *domain.Atom
	var excluded []string
	for n := 0; from != nil && n < ssaquery.MaxTests; n++ {
		subject, constant, equal := tr.comparisonOn(from, to)
		switch {
		case subject == nil || input != nil && subject != input:
		case equal:
			return tr.program.Universe.Compare(domain.Only(subject), domain.NoneOfKey+constant).Only()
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
	return tr.program.Universe.Compare(domain.Only(input), domain.OneOfKey+strings.Join(excluded, domain.Separator)).Only()
}

// comparisonOn returns the input that an edge has shown to equal a constant, or to differ from it.
func (tr *Tracker) comparisonOn(from, to *ssa.BasicBlock) (input *domain.Atom, constant string, equal bool) {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || to == nil || from.Succs[0] == from.Succs[1] {
		return nil, "", false
	}
	subject, equal := branch.Cond, to != from.Succs[0] // a flag is compared with false
	if test, ok := subject.(*ssa.BinOp); ok {
		other, isConstant := test.Y.(*ssa.Const)
		if !isConstant || !code.IsScalar(other.Type()) || !code.IsEquality(test) {
			return nil, "", false
		}
		subject, equal = test.X, equal == (test.Op == token.NEQ)
		if a := tr.at.Unrefined(other).Only(); a.Kind == domain.Const {
			constant = a.Name
		} else if !a.IsZero() {
			return nil, "", false
		}
	}
	if a := tr.at.Unrefined(subject).Only(); a != nil && a.IsInput() && code.IsScalar(subject.Type()) {
		return a, constant, equal
	}
	return nil, "", false
}

// IsFiltered reports whether a string is a field of a loop's element, and is read only where another
// of its fields has passed a test. The elements of a list are merged, so which of them pass is not known.
func (tr *Tracker) IsFiltered(field ssa.Value) bool {
	element, ok := ssaquery.StructOf(field).(ssa.Instruction)
	isStringField := code.IsBasic(field.Type(), types.IsString) && ssaquery.StructOf(field) != field
	if !ok || !isStringField || tr.loops[element.Block().Index] == nil {
		return false
	}
	return slices.ContainsFunc(ssaquery.ControlDependences(tr.at.CurrentBlock()), func(cond ssa.Value) bool {
		operands := []*ssa.Value{&cond}
		if test, ok := cond.(ssa.Instruction); ok {
			operands = test.Operands(operands)
		}
		return slices.ContainsFunc(operands, func(operand *ssa.Value) bool {
			v := *operand
			isOfSameElement := v != nil && code.IsScalar(v.Type()) && ssaquery.StructOf(v) == ssaquery.StructOf(field)
			return isOfSameElement && !tr.at.Computed(v).Equal(tr.at.Computed(field))
		})
	})
}

// refineFiltered does the same for an event in a loop, wherever its arguments were read: a watched
// constant that is one of several is no witness where another merged string has been compared.
func (tr *Tracker) refineFiltered(e *summary.Event) {
	if b := tr.at.CurrentBlock(); b == nil || tr.loops[b.Index] == nil {
		return
	}
	for i, arg := range e.Args {
		if len(arg.Refs) < 2 || !slices.ContainsFunc(arg.Refs, tr.program.IsWatchedRef) {
			continue
		}
		if slices.ContainsFunc(ssaquery.ControlDependences(tr.at.CurrentBlock()), func(cond ssa.Value) bool {
			test, ok := cond.(*ssa.BinOp)
			if !ok || !code.IsBasic(test.X.Type(), types.IsString) {
				return false
			}
			compared := tr.at.Computed(test.X)
			return len(compared.Refs) > 1 && !compared.Overlaps(arg)
		}) {
			e.Args[i] = tr.program.Universe.Join(tr.program.NotEqual(arg), tr.program.Universe.Anything)
		}
	}
}
