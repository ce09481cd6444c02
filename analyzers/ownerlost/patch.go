package ownerlost

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkEmpty reports a patch that should carry owners, and compares the object with itself.
func checkEmpty(pass *wiring.Pass, o *object.Object, set, patch object.Step) {
	base := o.BaseOf(patch)
	// A callee that does both has been reported, if it knew that the two objects are one.
	isReported := base.IsSelfInCallee && set.IsWith(patch)
	isCarried := set.Event.InCallback || o.MayPrecede(set, patch)
	isEmpty := base.IsSelf && isCarried
	if !isEmpty || isReported || !isOneObject(pass, o, patch, base) || hasFallback(o, patch) {
		return
	}
	pos := pass.Flow.SitePos(base.Patch)
	finding := report.Finding{
		Pos: pos,
		Message: "the patch is empty, since its base is the object itself, so the owner reference set at " + pass.Where(set.Event.Origin) +
			" never reaches the server; take a DeepCopy as the base, before the change",
		Trace: pass.Trace(wiring.At(base.Patch.Pos, "the live object is taken as the base"), set.Event.Calls(), wiring.At(set.Event.Origin, "its owner is set"),
			patch.Event.Calls(), wiring.At(patch.Event.Origin, "it is compared with itself")),
	}
	// A copy made after the change would hold the change too.
	if base.Patch.Arrival() == base.Patch.Pos && pos < pass.Flow.Local(set.Event.Pos) {
		finding.Fixes = copyBase(pass, callAt(pass, base.Patch.Pos))
	}
	pass.Report(finding)
}

// hasFallback reports whether the statement that patches may also send the whole object, as for one that is not found.
func hasFallback(o *object.Object, patch object.Step) bool {
	isObject := func(base domain.Ref) bool { return base.Atom == o.Atom }
	return slices.ContainsFunc(o.Steps, func(other object.Step) bool {
		return other.Event.Kind == kube.Save && other.IsWith(patch) && !events.SaveOf(other.Event).Base.All(isObject)
	})
}

// checkLateBase reports a patch whose base is a copy that was taken after the owner was set.
func checkLateBase(pass *wiring.Pass, o *object.Object, set, patch object.Step) {
	base := o.BaseOf(patch)
	isOwnPatchOfCopy := !patch.Event.Inherited && !base.IsSelf
	if !isOwnPatchOfCopy || o.Func.Outlives(o.Atom) || isSent(o, patch.Event.Pos) {
		return
	}
	if owners := base.Owners.Only(); owners != nil && events.OwnersOf(set.Event).List.Only() == owners && addsOwner(set.Event) {
		pass.Report(report.Finding{
			Pos: pass.Flow.SitePos(base.Patch),
			Message: "the patch's base is copied after the owner reference is set at " + pass.Where(set.Event.Origin) +
				", so the reference is no change and never reaches the server; take the copy before",
			Trace: pass.Trace(set.Event.Calls(), wiring.At(set.Event.Origin, "its owner is set"),
				wiring.At(patch.Event.Origin, "it is compared with a copy that has the owner too")),
		})
	}
}

// isOneObject reports whether what is both the base and the patched object is one object. It may stand for many, as
// the elements of a slice do: then both calls must name it alike.
func isOneObject(pass *wiring.Pass, o *object.Object, patch object.Step, base object.Base) bool {
	if !o.Atom.IsUnknown() && !o.IsElement() {
		return true
	}
	made, used := callAt(pass, base.Patch.Pos), callAt(pass, patch.Event.Origin)
	isInSight := made != nil && used != nil && len(used.Args) > 1
	return isInSight && types.ExprString(unaliased(pass, made.Args[0])) == types.ExprString(unaliased(pass, used.Args[1]))
}

// unaliased returns y for a variable that is declared as x := y, where y is another variable.
func unaliased(pass *wiring.Pass, expr ast.Expr) ast.Expr {
	name, ok := expr.(*ast.Ident)
	if !ok || pass.TypesInfo.Uses[name] == nil {
		return expr
	}
	for _, node := range pass.Syntax(pass.TypesInfo.Uses[name].Pos()) {
		if declaration, ok := node.(*ast.AssignStmt); ok {
			if original, ok := declaration.Rhs[0].(*ast.Ident); ok && len(declaration.Rhs) == 1 {
				return original
			}
			break
		}
	}
	return expr
}

func callAt(pass *wiring.Pass, pos domain.Pos) *ast.CallExpr {
	lparen := pass.Flow.Local(pos)
	for _, node := range pass.Syntax(lparen) {
		if call, ok := node.(*ast.CallExpr); ok && call.Lparen == lparen && len(call.Args) > 0 {
			return call
		}
	}
	return nil
}

// copyBase makes the argument of a MergeFrom a deep copy.
func copyBase(pass *wiring.Pass, call *ast.CallExpr) []analysis.SuggestedFix {
	if call == nil {
		return nil
	}
	arg := call.Args[0]
	var edits []analysis.TextEdit
	if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND {
		if _, isLiteral := address.X.(*ast.CompositeLit); isLiteral {
			return nil
		}
		edits = append(edits, analysis.TextEdit{Pos: address.Pos(), End: address.X.Pos()})
	}
	suffix := ".DeepCopy()"
	if !copiesItself(pass.TypesInfo.TypeOf(arg)) {
		function, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || !takesClientObject(pass, function) {
			return nil
		}
		suffix = ".DeepCopyObject().(" + types.ExprString(function.X) + ".Object)"
	}
	edits = append(edits, analysis.TextEdit{Pos: arg.End(), End: arg.End(), NewText: []byte(suffix)})
	return []analysis.SuggestedFix{{Message: "Patch against a copy", TextEdits: edits}}
}

// copiesItself reports whether t has its own DeepCopy, and not just that of an embedded struct.
func copiesItself(t types.Type) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, "DeepCopy")
	method, ok := member.(*types.Func)
	return ok && method.Signature().Results().Len() == 1 && types.Identical(method.Signature().Results().At(0).Type(), t)
}

// takesClientObject reports whether a function's first parameter is the Object of its own package.
func takesClientObject(pass *wiring.Pass, name *ast.SelectorExpr) bool {
	function, ok := pass.TypesInfo.Uses[name.Sel].(*types.Func)
	if !ok {
		return false
	}
	object := function.Pkg().Scope().Lookup("Object")
	return object != nil && types.Identical(function.Signature().Params().At(0).Type(), object.Type())
}
