package object

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// IsClaimedBy reports whether a function, or one of the package that it leads to, tests that an object names another as
// its only one: in a field that is no list, or as its controller. Helpers know the two only by their types.
func IsClaimedBy(pass *wiring.Pass, body *flow.FuncInfo, held, holder *domain.Atom) bool {
	if held.Type() == "" || held.Type() == holder.Type() {
		return false
	}
	claims := func(reference, name ssa.Value) bool {
		from, path := partOf(reference)
		isSingle := path != "" && !isIdentity(path) && !strings.Contains(path, code.Element)
		named, field := partOf(name)
		return isSingle && from == held.Type() && named == holder.Type() && isIdentity(field)
	}
	functions := []*ssa.Function{body.Func}
	for i := 0; i < len(functions); i++ {
		for instruction := range code.Instructions(functions[i]) {
			if test, ok := instruction.(*ssa.BinOp); ok && (test.Op == token.EQL || test.Op == token.NEQ) {
				if claims(test.X, test.Y) || claims(test.Y, test.X) {
					return true
				}
			}
			switch call, isCall := code.CallOf(instruction); {
			case !isCall:
			case call.Is(kube.MetaV1, "IsControlledBy"):
				if typeOf(call.Arg(1)) == held.Type() && typeOf(call.Arg(2)) == holder.Type() {
					return true
				}
			case pass.Flow.Info(call.Callee) != nil && !slices.Contains(functions, call.Callee):
				functions = append(functions, call.Callee)
			}
		}
	}
	return false
}

func isIdentity(path string) bool {
	return path == "ObjectMeta.Name." || path == "ObjectMeta.UID."
}

// partOf returns the type of the value that another is read from, and the path to it there.
func partOf(v ssa.Value) (goType, path string) {
	if call, ok := code.CallOf(v); ok && call.Package == kube.MetaV1 && call.Arg(0) != nil {
		holder := code.PathOf(call.Arg(0))
		return typeOf(holder.Root), holder.Fields + strings.TrimPrefix(call.Method, "Get") + "."
	}
	whole := code.PathOf(v)
	return typeOf(whole.Root), whole.Fields
}

func typeOf(v ssa.Value) string {
	if box, ok := v.(*ssa.MakeInterface); ok {
		v = box.X
	}
	return model.TypeName(v.Type())
}
