package leaseconfig

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

var (
	electionSwitch = regexp.MustCompile(`(?i)^((enable|disable|use|with|no)[-_.]?)?leader[-_.]?elect(ion)?([-_.]?(enabled?|disabled?))?$`)
	retiredUsage   = regexp.MustCompile(`(?i)deprecated|ignored|unused|no[- ]?op\b|no effect|compatib`)
)

// checkSwitch reports an election flag whose variable is never read, but to be logged. A flag can
// guard an election in more ways than the flow shows, so any other read counts as a use.
func checkSwitch(pass *wiring.Pass, e *flow.Event) {
	name, usage := e.Args[0].Only(), e.Args[1].Only()
	if e.Inherited || name == nil || name.Kind != flow.Const || !electionSwitch.MatchString(name.Name) ||
		usage != nil && retiredUsage.MatchString(usage.Name) {
		return
	}
	pos := pass.Flow.Local(e.Pos)
	bound := boundName(pass.TypesInfo, pass.Syntax(pos))
	variable, ok := pass.TypesInfo.ObjectOf(bound).(*types.Var)
	if !ok || !isPrivate(pass, variable) || isRead(pass, variable, bound) || isLookedUp(pass, name.Name) {
		return
	}
	pass.Report(report.Finding{
		Pos: pos,
		Message: fmt.Sprintf("flag %q neither reaches the LeaderElection option nor guards an election, so setting it does nothing; use %s there, or remove the flag",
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

// isPrivate reports whether all reads of a variable name it, in this package.
func isPrivate(pass *wiring.Pass, v *types.Var) bool {
	return v.Pkg() == pass.Pkg && v.Name() != "_" && v.Kind() != types.ResultVar && (!v.Exported() || pass.Pkg.Name() == "main")
}

// isRead reports whether the variable is mentioned anywhere but at its flag or as what is logged.
func isRead(pass *wiring.Pass, variable *types.Var, bound *ast.Ident) bool {
	for name, object := range pass.TypesInfo.Uses {
		if object == variable && name != bound && !isInTest(pass, name) && !isLogged(pass, name) {
			return true
		}
	}
	return false
}

func isInTest(pass *wiring.Pass, node ast.Node) bool {
	return strings.HasSuffix(pass.Fset.File(node.Pos()).Name(), "_test.go")
}

func isLogged(pass *wiring.Pass, name *ast.Ident) bool {
	for _, node := range pass.Syntax(name.Pos()) {
		switch node := node.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.StarExpr:
		case *ast.CallExpr:
			callee, ok := typeutil.Callee(pass.TypesInfo, node).(*types.Func)
			return ok && callee.Pkg() != nil && kube.IsLogger(callee.Pkg().Path())
		default:
			return false
		}
	}
	return false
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
		if callee := typeutil.Callee(pass.TypesInfo, call); callee == nil || !kube.DeclaresFlag(callee.Name()) {
			return true
		}
	}
	return false
}
