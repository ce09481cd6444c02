package graph

import (
	"go/constant"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// computed returns a result of a pure call, which is mostly one on strings.
func (b *builder) computed(common *ssa.CallCommon, index int, t types.Type) Reg {
	if b.shapeOf(t) == Untracked {
		return 0
	}
	if common.IsInvoke() || len(common.Args) == 0 || code.IsError(t) {
		return b.outside(t, cond.Data, "")
	}
	args := common.Args
	if isProgramName(common) {
		return b.outside(t, cond.Command, cond.Program)
	}
	if cutsListSuffix(common) {
		return b.pure(Instr{Op: Derived, Shape: Scalar, Args: []Reg{b.value(args[0])}, Text: ListSuffix})
	}
	switch b.callee(b.describeCall(common).target).Op.Step {
	case api.Converts:
		if code.IsBasic(t, types.IsBoolean) {
			return b.pure(Instr{Op: Parsed, Shape: Scalar, Args: []Reg{b.value(args[0])}, Text: "false"})
		} else if code.IsBasic(t, types.IsNumeric) {
			return b.pure(Instr{Op: Parsed, Shape: Scalar, Args: []Reg{b.value(args[0])}, Text: "0"})
		}
		return b.scalar(Trim, b.value(args[0]))
	case api.Lowers:
		return b.scalar(Lower, b.value(args[0]))
	case api.Compares:
		return b.scalar(Equal, b.scalar(Lower, b.value(args[0])), b.scalar(Lower, b.value(args[1])))
	case api.Formats:
		return b.format(args[0], args[1])
	case api.JoinsPath:
		return b.joinPath(args[0])
	case api.Joins:
		list := b.value(args[0])
		return b.scalar(Joined, list, b.derived(b.load(b.elements(list), t), b.value(args[1])))
	case api.Scans:
		return b.scalar(HasText, b.value(args[0]), b.value(args[1]))
	case api.Splits:
		if isFunc(t) {
			sequence := b.emit(Instr{Op: Stub, Shape: Reference})
			b.apply(b.load(b.field(sequence, "$1"), t), b.scalar(Part, b.value(args[0])))
			return sequence
		}
		list := b.new(t)
		b.store(b.field(list, AnyKey), operand{b.scalar(Part, b.value(args[0])), args[0].Type()}, Initial)
		return list
	case api.PointsTo:
		variable := b.new(args[0].Type())
		b.store(variable, b.operand(args[0]), Initial)
		return variable
	case api.Searches:
		members := b.elements(b.value(args[0]))
		if _, isSet := args[0].Type().Underlying().(*types.Map); isSet {
			members = b.field(b.value(args[0]), Keys)
		}
		if b.shapeOf(args[1].Type()) == Scalar {
			return b.scalar(Contains, members, b.value(args[1]))
		}
	}
	if b.shapeOf(t) != Scalar || index > 0 {
		return b.outside(t, cond.Data, "")
	}
	var scalars []Reg
	for _, arg := range args {
		list, isList := arg.Type().Underlying().(*types.Slice)
		switch {
		case b.shapeOf(arg.Type()) == Scalar:
			scalars = append(scalars, b.value(arg))
		case isList && b.shapeOf(list.Elem()) == Scalar:
			scalars = append(scalars, b.load(b.elements(b.value(arg)), list.Elem()))
		default:
			return b.data()
		}
	}
	return b.derived(scalars...)
}

// isProgramName reports whether a call asks under which name the binary was started, as one that has several does.
func isProgramName(call *ssa.CallCommon) bool {
	address, _ := code.Step(call.Args[0])
	first, isElement := address.(*ssa.IndexAddr)
	if callee := call.StaticCallee(); callee == nil || callee.Name() != "Base" || !isElement {
		return false
	}
	return code.IsZero(first.Index) && isArguments(first.X)
}

// text returns a value of a list of arguments as it would be printed.
func (b *builder) text(v ssa.Value) Reg {
	if box, ok := v.(*ssa.MakeInterface); ok {
		v = box.X
	}
	if b.shapeOf(v.Type()) != Scalar || api.HasMethod(v.Type(), "String") {
		return b.data()
	}
	return b.value(v)
}

var verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (b *builder) format(layout, list ssa.Value) Reg {
	fixed, isConstant := layout.(*ssa.Const)
	values, known := elementsOf(list)
	if !isConstant || !known || len(constant.StringVal(fixed.Value)) > maxConstant {
		return b.data()
	}
	text, end := constant.StringVal(fixed.Value), 0
	var parts []Reg
	for i, at := range verb.FindAllStringIndex(text, -1) {
		isPlain := slices.Contains([]string{"%s", "%v", "%d"}, text[at[0]:at[1]])
		if i >= len(values) || !isPlain {
			return b.data()
		}
		parts, end = append(parts, b.constant(text[end:at[0]]), b.text(values[i])), at[1]
	}
	return b.scalar(Concat, append(parts, b.constant(text[end:]))...)
}

func (b *builder) joinPath(list ssa.Value) Reg {
	values, known := elementsOf(list)
	if !known || len(values) == 0 {
		return b.data()
	}
	var parts []Reg
	for _, value := range values {
		parts = append(parts, b.constant("/"), b.text(value))
	}
	return b.scalar(Concat, parts[1:]...)
}

// candidatesOf returns the strings of which a call gives the first that is not empty, if it is such a call.
func candidatesOf(v *ssa.Call) []ssa.Value {
	if !code.IsBasic(v.Type(), types.IsString) || !v.Call.Signature().Variadic() || !api.PicksFirstSet(code.Describe(v).Name) {
		return nil
	}
	if values, known := elementsOf(v.Call.Args[0]); known {
		return values
	}
	return nil
}

func (b *builder) firstNotEmpty(candidates []ssa.Value) Reg {
	first := b.value(candidates[0])
	if len(candidates) == 1 {
		return first
	}
	isEmpty := b.scalar(Equal, first, b.constant(""))
	return b.scalar(Merge, first, b.scalar(Not, isEmpty), b.firstNotEmpty(candidates[1:]), isEmpty)
}

// ListSuffix ends the kind of a list. It is the Text of a Derived that only takes that away.
const ListSuffix = "List"

func cutsListSuffix(common *ssa.CallCommon) bool {
	if callee := common.StaticCallee(); callee == nil || callee.Name() != "TrimSuffix" || len(common.Args) != 2 {
		return false
	}
	suffix, _ := code.StringConstant(common.Args[1])
	return suffix == ListSuffix
}
