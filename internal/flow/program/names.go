package program

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// sourceFunctions names the functions that have bodies, and returns them in the order of the source.
func (p *Package) sourceFunctions() []*ssa.Function {
	var declared []*ssa.Function
	for _, member := range p.SSA.Members {
		switch member := member.(type) {
		case *ssa.Function:
			declared = append(declared, member)
		case *ssa.Type:
			if named, ok := member.Type().(*types.Named); ok {
				for method := range named.Methods() {
					declared = append(declared, p.SSA.Prog.FuncValue(method))
				}
			}
		}
	}
	declared = slices.DeleteFunc(declared, func(fn *ssa.Function) bool { return fn == nil || fn.Blocks == nil })
	// Files are added to a file set in any order, so positions alone are not the same on each run.
	slices.SortFunc(declared, func(f, g *ssa.Function) int {
		first, second := p.Source.Fset.File(f.Pos()), p.Source.Fset.File(g.Pos())
		if first != nil && second != nil && first != second {
			return strings.Compare(first.Name(), second.Name())
		}
		return cmp.Compare(f.Pos(), g.Pos())
	})
	var functions []*ssa.Function
	var add func(*ssa.Function)
	add = func(fn *ssa.Function) {
		p.NameOf(fn)
		functions = append(functions, fn)
		for _, literal := range fn.AnonFuncs {
			add(literal)
		}
	}
	for _, fn := range declared {
		add(fn)
	}
	return functions
}

func (p *Package) objectName(fn *types.Func) string {
	name, ok := p.objectNames[fn]
	if !ok {
		name = model.FuncName(fn)
		p.objectNames[fn] = name
	}
	return name
}

// NameOf returns the name by which summaries know a function, a literal or a wrapper.
func (p *Package) NameOf(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	name, ok := p.names[fn]
	if ok {
		return name
	}
	object, _ := fn.Object().(*types.Func)
	switch {
	case fn.Parent() != nil:
		name = p.NameOf(fn.Parent()) + strings.TrimPrefix(fn.Name(), fn.Parent().Name())
	case object == nil || fn.Signature.Recv() == nil && strings.HasPrefix(fn.Name(), "init#"):
		name = fn.Pkg.Pkg.Path() + "." + fn.Name()
	case fn.Synthetic == "" || fn.Blocks == nil:
		name = p.objectName(object)
	case strings.HasSuffix(fn.Name(), "$bound"):
		name = p.objectName(object) + "$bound"
	case fn.Signature.Recv() == nil:
		name = model.TypeName(fn.Params[0].Type()) + "." + object.Name() + "$thunk"
	default: // a wrapper, for a promoted method or a pointer receiver
		name = model.TypeName(fn.Signature.Recv().Type()) + "." + object.Name() + "$wrapper"
	}
	p.names[fn] = name
	if fn.Blocks != nil && p.Functions[name] == nil {
		p.Functions[name] = fn
	}
	return name
}

// StaticCallee names the function or interface method that a call spells out.
func (p *Package) StaticCallee(common *ssa.CallCommon) (model.Callee, bool) {
	if common.IsInvoke() {
		return model.Callee{
			Name: p.objectName(common.Method), Package: model.PackagePath(common.Method),
			Signature: common.Signature(), Receiver: common.Value.Type(),
		}, true
	}
	fn, ok := common.Value.(*ssa.Function)
	if !ok {
		return model.Callee{}, false
	}
	callee := model.Callee{Name: p.NameOf(fn), Signature: fn.Signature}
	if fn.Object() != nil {
		callee.Package = model.PackagePath(fn.Object())
	}
	if recv := fn.Signature.Recv(); recv != nil {
		callee.Receiver = recv.Type()
	}
	return callee, true
}
