package leaseconfig

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

var (
	electionSwitch = regexp.MustCompile(`(?i)^((enable|disable|use|with|no)[-_.]?)?leader[-_.]?elect(ion)?([-_.]?(enabled?|disabled?))?$`)
	retiredUsage   = regexp.MustCompile(`(?i)deprecated|ignored|unused|no[- ]?op\b|no effect|compatib`)
)

// checkSwitch reports an election flag whose variable is never read, but to be logged. A flag can
// guard an election in more ways than the flow shows, so any other read counts as a use.
func checkSwitch(pass *wiring.Pass, e *summary.Event) {
	flag := events.SwitchOf(e)
	name, usage := flag.Name.Only(), flag.Usage.Only()
	isOfElection := name != nil && name.Kind == domain.Const && electionSwitch.MatchString(name.Name)
	isRetired := usage != nil && retiredUsage.MatchString(usage.Name)
	if !isOfElection || isRetired {
		return
	}
	pos := pass.Flow.Local(e.Pos)
	bound := boundName(pass.TypesInfo, pass.Syntax(pos))
	variable, ok := pass.TypesInfo.ObjectOf(bound).(*types.Var)
	if !ok || !isOnlyNamedHere(pass, variable) {
		return
	}
	if isRead(pass, variable, bound) || isConverted(pass, variable) || isLookedUp(pass, name.Name) {
		return
	}
	pass.Report(report.Finding{
		Pos: pos,
		Message: fmt.Sprintf("flag %q neither reaches the LeaderElection option nor guards an election, so setting it does nothing; "+
			"use %s there, or remove the flag",
			name.Name, variable.Name()),
		Trace: pass.Trace(wiring.At(e.Pos, "the flag is stored in "+variable.Name()+", which nothing but logging reads")),
	})
}

// boundName returns the variable or field that the innermost call of path stores its flag in, or nil.
func boundName(info *types.Info, path []ast.Node) *ast.Ident {
	if len(path) < 2 {
		return nil
	}
	call, ok := path[0].(*ast.CallExpr)
	if !ok {
		return nil
	}
	if _, returnsPointer := info.TypeOf(call).(*types.Pointer); !returnsPointer && len(call.Args) > 0 {
		if address, ok := call.Args[0].(*ast.UnaryExpr); ok {
			return lastName(address.X)
		}
		return nil
	}
	switch parent := path[1].(type) {
	case *ast.AssignStmt:
		if len(parent.Lhs) == 1 {
			return lastName(parent.Lhs[0])
		}
	case *ast.ValueSpec:
		if len(parent.Names) == 1 {
			return parent.Names[0]
		}
	case *ast.KeyValueExpr:
		return lastName(parent.Key)
	}
	return nil
}

func lastName(e ast.Expr) *ast.Ident {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := e.(*ast.Ident)
	return name
}

// isOnlyNamedHere reports whether all reads of a variable name it, in this package.
func isOnlyNamedHere(pass *wiring.Pass, v *types.Var) bool {
	isNameable := v.Name() != "_" && v.Kind() != types.ResultVar
	return isNameable && v.Pkg() == pass.Pkg && pass.IsPrivate(v.Name())
}

// isRead reports whether a variable is mentioned other than at its flag, as what is logged, or as
// the argument for a parameter of which the same holds.
func isRead(pass *wiring.Pass, variable *types.Var, bound *ast.Ident) bool {
	holders := []types.Object{variable}
	for i := 0; i < len(holders); i++ {
		for name, object := range pass.TypesInfo.Uses {
			isMention := object == holders[i] && name != bound
			if !isMention || isInTest(pass, name) || isDiscarded(pass, name) {
				continue
			}
			switch callee, arg := passedTo(pass, name); {
			case callee == nil:
				return true
			case kube.IsLogger(callee.Pkg().Path()):
			case callee.Pkg() != pass.Pkg || callee.Signature().Variadic():
				return true
			case !slices.Contains(holders, types.Object(callee.Signature().Params().At(arg))):
				holders = append(holders, callee.Signature().Params().At(arg))
			}
		}
	}
	return false
}

// isConverted reports whether a field's struct is converted to another type, whose field is read instead.
func isConverted(pass *wiring.Pass, field *types.Var) bool {
	for e := range pass.TypesInfo.Types {
		call, ok := e.(*ast.CallExpr)
		if !ok || !pass.TypesInfo.Types[call.Fun].IsType() || len(call.Args) != 1 {
			continue
		}
		if found, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(call.Args[0]), false, pass.Pkg, field.Name()); found == field {
			return true
		}
	}
	return false
}

// isDiscarded reports whether a variable is only assigned to the blank identifier, to please the compiler.
func isDiscarded(pass *wiring.Pass, name *ast.Ident) bool {
	for _, node := range pass.Syntax(name.Pos()) {
		switch node := node.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.StarExpr:
		case *ast.AssignStmt:
			return len(node.Lhs) == 1 && types.ExprString(node.Lhs[0]) == "_"
		default:
			return false
		}
	}
	return false
}

func isInTest(pass *wiring.Pass, node ast.Node) bool {
	return strings.HasSuffix(pass.Fset.File(node.Pos()).Name(), "_test.go")
}

// passedTo returns the function, if it is known, that takes a variable or field as its i'th argument.
func passedTo(pass *wiring.Pass, name *ast.Ident) (callee *types.Func, i int) {
	var arg ast.Expr
	for _, node := range pass.Syntax(name.Pos()) {
		switch node := node.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.StarExpr:
			arg = node.(ast.Expr)
		case *ast.CallExpr:
			callee, _ = typeutil.Callee(pass.TypesInfo, node).(*types.Func)
			i = slices.Index(node.Args, arg)
			if callee == nil || callee.Pkg() == nil || i < 0 {
				return nil, 0
			}
			// An interface method's parameters, or a method expression's, are not the ones that are read.
			isPlain := typeutil.StaticCallee(pass.TypesInfo, node) != nil && len(node.Args) == callee.Signature().Params().Len()
			if isPlain || callee.Pkg() != pass.Pkg {
				return callee.Origin(), i
			}
			return nil, 0
		default:
			return nil, 0
		}
	}
	return nil, 0
}

// isLookedUp reports whether the flag's name is passed to a function that finds flags by name.
func isLookedUp(pass *wiring.Pass, name string) bool {
	for e := range pass.TypesInfo.Types {
		call, ok := e.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || isInTest(pass, call) {
			continue
		}
		v := pass.TypesInfo.Types[call.Args[0]].Value
		if v == nil || v.Kind() != constant.String || constant.StringVal(v) != name {
			continue
		}
		if callee := typeutil.Callee(pass.TypesInfo, call); callee == nil || !declaresFlag(callee.Name()) {
			return true
		}
	}
	return false
}
