package code

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Nilness says whether a value is zero: nil, false, "" or 0.
type Nilness uint8

// The three answers.
const (
	MaybeZero Nilness = iota
	Zero
	NotZero
)

// An Assumption finds the paths of one function that are not taken if some calls give what they are assumed to. It is
// conditional constant propagation over Nilness, on demand. A value that comes round a loop is MaybeZero.
type Assumption struct {
	// Result says what is assumed of one of a call's results.
	Result func(call *ssa.Call, index int) Nilness
	// Comparison says the same of a comparison. It may be nil.
	Comparison func(*ssa.BinOp) Nilness

	ruledOut map[*ssa.BasicBlock]bool
	values   map[ssa.Value]Nilness
}

// RulesOut reports whether control never comes to a block.
func (a *Assumption) RulesOut(b *ssa.BasicBlock) bool {
	if answer, known := a.ruledOut[b]; known {
		return answer
	}
	if a.ruledOut == nil {
		a.ruledOut = map[*ssa.BasicBlock]bool{}
	}
	a.ruledOut[b] = false // gotos can make a loop that no block dominates
	enters := func(from *ssa.BasicBlock) bool { return !b.Dominates(from) && !a.RulesOutEdge(from, b) }
	a.ruledOut[b] = len(b.Preds) > 0 && !slices.ContainsFunc(b.Preds, enters)
	return a.ruledOut[b]
}

// RulesOutEdge reports whether control never passes from a block to one of its successors.
func (a *Assumption) RulesOutEdge(from, to *ssa.BasicBlock) bool {
	branch, isBranch := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if isBranch && from.Succs[0] != from.Succs[1] && a.Of(branch.Cond) == NilnessOf(to == from.Succs[0]) {
		return true
	}
	return a.RulesOut(from)
}

// Of returns what follows for a value.
func (a *Assumption) Of(v ssa.Value) Nilness {
	if answer, known := a.values[v]; known {
		return answer
	}
	if a.values == nil {
		a.values = map[ssa.Value]Nilness{}
	}
	a.values[v] = MaybeZero // a variable may be set to something that is made of itself
	a.values[v] = a.evaluate(v)
	return a.values[v]
}

func (a *Assumption) evaluate(v ssa.Value) Nilness {
	switch v := Resolve(Unspilled(v)).(type) {
	case *ssa.Const:
		return NilnessOf(IsZero(v))
	case *ssa.Convert:
		return a.Of(v.X)
	case *ssa.Call:
		return cmp.Or(a.ofResult(v, 0), a.ofSource(v))
	case *ssa.Field:
		return a.ofSource(v)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return a.ofResult(call, v.Index)
		}
	case *ssa.Phi:
		return a.ofPhi(v)
	case *ssa.UnOp:
		return cmp.Or(a.ofTest(v), a.ofSource(v))
	case *ssa.BinOp:
		if a.Comparison != nil {
			return cmp.Or(a.Comparison(v), a.ofTest(v))
		}
		return a.ofTest(v)
	}
	return MaybeZero
}

// Common returns the Nilness that all these values have.
func (a *Assumption) Common(values []ssa.Value) Nilness {
	common := MaybeZero
	for i, v := range values {
		next := a.Of(v)
		if next == MaybeZero || i > 0 && next != common {
			return MaybeZero
		}
		common = next
	}
	return common
}

func (a *Assumption) ofResult(call *ssa.Call, index int) Nilness {
	described := Describe(call)
	if described.AsksOfError() && a.Of(described.Arg(1)) == Zero {
		return Zero
	}
	return a.Result(call, index)
}

// ofSource extends the assumption to a value that functions make of another of the same type, as when they wrap an error
// or trim a string: it is taken to be zero just when that one is.
func (a *Assumption) ofSource(v ssa.Value) Nilness {
	for source := firstOperand(v); source != nil; source = firstOperand(source) {
		if _, isConstant := source.(*ssa.Const); !isConstant && types.Identical(source.Type(), v.Type()) {
			return a.Of(source)
		}
	}
	return MaybeZero
}

// firstOperand returns the struct of a field, the first argument of a call, or the function of a call that has none.
func firstOperand(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Field:
		return v.X
	case *ssa.UnOp:
		if field, ok := v.X.(*ssa.FieldAddr); ok && v.Op == token.MUL {
			return field.X
		}
	case *ssa.Call:
		if len(v.Call.Args) > 0 {
			return v.Call.Args[0]
		}
		return v.Call.Value
	}
	return nil
}

func (a *Assumption) ofPhi(phi *ssa.Phi) Nilness {
	b := phi.Block()
	if slices.ContainsFunc(b.Preds, b.Dominates) {
		return MaybeZero
	}
	var operands []ssa.Value
	for i, operand := range phi.Edges {
		if !a.RulesOutEdge(b.Preds[i], b) {
			operands = append(operands, operand)
		}
	}
	return a.Common(operands)
}

func (a *Assumption) ofTest(test ssa.Value) Nilness {
	subject, trueIfZero := ZeroTest(test)
	if not, ok := test.(*ssa.UnOp); ok && not.Op == token.NOT {
		subject, trueIfZero = not.X, true
	}
	if subject == nil || subject == test {
		return MaybeZero
	}
	switch a.Of(subject) {
	case Zero:
		return NilnessOf(!trueIfZero)
	case NotZero:
		return NilnessOf(trueIfZero)
	}
	return MaybeZero
}

// NilnessOf returns Zero or NotZero.
func NilnessOf(isZero bool) Nilness {
	if isZero {
		return Zero
	}
	return NotZero
}
