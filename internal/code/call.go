// Package code answers small questions about functions in SSA form, for the engine and for the rules that read
// them directly. It knows nothing of Kubernetes.
package code

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Call is a call instruction, with its callee named as in model.Callee.
type Call struct {
	ssa.CallInstruction
	// Name is empty for a function value, unless that is a package variable. For a builtin it has no dot.
	Name, Package string
	// Owner is the type of the receiver, and Method the last part of the Name.
	Owner, Method string
	// Args start with the receiver, which is nil for a function.
	Args []ssa.Value
	// Callee is the function that runs, if that is known. For a generic one, it is the one that was written.
	Callee *ssa.Function
}

// CallOf describes an instruction, if it is a call.
func CallOf(instruction any) (Call, bool) {
	call, ok := instruction.(ssa.CallInstruction)
	if !ok {
		return Call{}, false
	}
	return Describe(call), true
}

// Describe is CallOf for what is known to be a call.
func Describe(call ssa.CallInstruction) Call {
	common := call.Common()
	c := Call{CallInstruction: call, Args: append([]ssa.Value{nil}, common.Args...)}
	switch target := Resolve(common.Value).(type) {
	case *ssa.Builtin:
		c.Name = target.Name()
	case *ssa.UnOp:
		if variable, ok := target.X.(*ssa.Global); ok {
			c.Package = variable.Pkg.Pkg.Path()
			c.Name = c.Package + "." + variable.Name()
		}
	}
	if common.IsInvoke() {
		c.Name, c.Owner, c.Args[0] = model.FuncName(common.Method), model.TypeName(common.Value.Type()), common.Value
		if c.Package = ""; common.Method.Pkg() != nil {
			c.Package = common.Method.Pkg().Path()
		}
	} else if c.Callee = FunctionOf(common.Value); c.Callee != nil {
		c.Name, c.Package = NameOf(c.Callee), PackageOf(c.Callee)
		if receiver := c.Callee.Signature.Recv(); receiver != nil {
			if c.Owner = model.TypeName(receiver.Type()); len(common.Args) > c.Callee.Signature.Params().Len() {
				c.Args = common.Args
			}
		}
	}
	c.Method = model.BareName(c.Name)
	return c
}

// IsVariable reports whether the callee is what a package variable holds.
func (c Call) IsVariable() bool { return c.Package != "" && c.Callee == nil && !c.Common().IsInvoke() }

// Arg returns an argument, or nil. The receiver is number 0.
func (c Call) Arg(i int) ssa.Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return nil
}

// Last returns the last argument, which for a variadic function is a slice.
func (c Call) Last() ssa.Value { return c.Args[len(c.Args)-1] }

// Is reports whether the callee is one of these functions or methods of a package.
func (c Call) Is(pkg string, names ...string) bool {
	return c.Package == pkg && slices.Contains(names, c.Method)
}

// reporters are the last parts of the import paths of the packages that log, format or make errors.
var reporters = strings.Fields("fmt errors log slog logr klog klog/v2 glog logrus zap zerolog logger logging")

// AsksOfError reports whether the callee tests an error for a cause, which nil never has.
func (c Call) AsksOfError() bool {
	return c.Is("os", "IsNotExist", "IsPermission") || c.Is("errors", "Is")
}

// OnlyReports reports whether the callee logs, formats or makes an error.
func (c Call) OnlyReports() bool {
	name := c.Package[strings.LastIndexByte(strings.TrimSuffix(c.Package, "/v2"), '/')+1:]
	return slices.Contains(reporters, name) || strings.HasPrefix(c.Method, "HandleError") || c.Name == "reflect.TypeOf"
}

// FunctionOf returns the function, closure or bound method that a value is, or nil.
func FunctionOf(v ssa.Value) *ssa.Function {
	v = Resolve(v)
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	fn, _ := v.(*ssa.Function)
	if fn == nil {
		return nil
	}
	if method, ok := fn.Object().(*types.Func); ok && strings.HasPrefix(fn.Synthetic, "bound") {
		return fn.Prog.FuncValue(method.Origin()) // nil for an interface's
	}
	if fn.Origin() != nil {
		return fn.Origin()
	}
	return fn
}

// NameOf names a function as model.Callee does.
func NameOf(fn *ssa.Function) string {
	if fn.Origin() != nil {
		fn = fn.Origin()
	}
	object, _ := fn.Object().(*types.Func)
	switch {
	case fn.Parent() != nil:
		return NameOf(fn.Parent()) + strings.TrimPrefix(fn.Name(), fn.Parent().Name())
	case object != nil && !strings.HasPrefix(fn.Name(), "init#"):
		return model.FuncName(object)
	case fn.Pkg != nil:
		return fn.Pkg.Pkg.Path() + "." + fn.Name()
	}
	return ""
}

// PackageOf returns the import path of a function's package.
func PackageOf(fn *ssa.Function) string {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	switch {
	case fn.Object() != nil && fn.Object().Pkg() != nil:
		return fn.Object().Pkg().Path()
	case fn.Pkg != nil:
		return fn.Pkg.Pkg.Path()
	}
	return ""
}

// IndexOf returns the number of a parameter, as in Call.Args.
func IndexOf(param *ssa.Parameter) int {
	index := slices.Index(param.Parent().Params, param)
	if param.Parent().Signature.Recv() == nil {
		index++
	}
	return index
}

// Instructions visits those of a function.
func Instructions(fn *ssa.Function) func(yield func(ssa.Instruction) bool) {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instruction := range block.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

// Calls visits the calls of a function.
func Calls(fn *ssa.Function) func(yield func(Call) bool) {
	return func(yield func(Call) bool) {
		for instruction := range Instructions(fn) {
			if call, ok := CallOf(instruction); ok && !yield(call) {
				return
			}
		}
	}
}

// Returns returns those of a function, but for the one after a recovered panic.
func Returns(fn *ssa.Function) (exits []*ssa.Return) {
	for _, block := range fn.Blocks {
		if exit, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && block != fn.Recover {
			exits = append(exits, exit)
		}
	}
	return exits
}

// After visits, once each, the instructions that can follow one. A path ends where visit returns false.
func After(start ssa.Instruction, visit func(ssa.Instruction) (goOn bool)) {
	type segment struct {
		block *ssa.BasicBlock
		from  int
	}
	seen := map[*ssa.BasicBlock]bool{}
	for queue := []segment{{start.Block(), slices.Index(start.Block().Instrs, start) + 1}}; len(queue) > 0; queue = queue[1:] {
		if slices.ContainsFunc(queue[0].block.Instrs[queue[0].from:], func(next ssa.Instruction) bool { return next == start || !visit(next) }) {
			continue
		}
		for _, next := range queue[0].block.Succs {
			if !seen[next] {
				seen[next], queue = true, append(queue, segment{next, 0})
			}
		}
	}
}

// Precedes reports whether every path to b passes a first.
func Precedes(a, b ssa.Instruction) bool {
	if a.Block() == b.Block() {
		return slices.Index(a.Block().Instrs, a) < slices.Index(a.Block().Instrs, b)
	}
	return a.Parent() == b.Parent() && a.Block().Dominates(b.Block())
}
