package leaselost

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/wiring"
)

// lacks reports whether a callback is known, and has none of these traits.
func lacks(pass *wiring.Pass, callback domain.Value, traits model.Traits) bool {
	if callback.Only() == nil {
		return false
	}
	s := pass.Flow.Summary(callback.Only())
	return s != nil && s.Traits&traits == 0
}

// usesContext reports whether OnStartedLeading may do anything with the leader's context: keep it, hand it to unknown
// code, or put it in an event.
func usesContext(pass *wiring.Pass, started *domain.Atom) bool {
	s := pass.Flow.Summary(started)
	return s == nil || mentionsContext(s)
}

func mentionsContext(s *summary.Function) bool {
	used := slices.ContainsFunc(s.Escapes, isOfContext)
	visit := func(r domain.Ref) { used = used || isLeaderContext(r) }
	for _, stored := range s.Stores {
		stored.Content.Each(visit)
	}
	for _, e := range slices.Concat(s.Events, s.Calls) {
		for _, arg := range e.Args {
			arg.Each(visit)
		}
	}
	return used
}

func isLeaderContext(r domain.Ref) bool {
	return isOfContext(r.Atom) || slices.ContainsFunc(r.Root.From, isOfContext)
}

// isOfContext matches OnStartedLeading's one parameter, and what lies in it.
func isOfContext(a *domain.Atom) bool { return a.Root.Kind == domain.Param && a.Root.ParamIndex() == 0 }

// mayStop reports whether OnNewLeader may stop the work. It often labels the pod or sets a metric, so
// an unknown call is not enough.
func mayStop(pass *wiring.Pass, callback domain.Value) bool {
	return !callback.IsZero() && (!lacks(pass, callback, stops) || signals(pass, declaration(pass, callback.Only())))
}

// signals reports whether the function at pos uses a cancel function or an atomic flag.
func signals(pass *wiring.Pass, pos domain.Pos) bool {
	function, _ := code.InnermostFunction(pass.Syntax(pass.Flow.Local(pos)))
	if function == nil {
		return false
	}
	for node := range ast.Preorder(function) {
		if namesStopSignal(pass, node) {
			return true
		}
	}
	return false
}

func namesStopSignal(pass *wiring.Pass, node ast.Node) bool {
	name, ok := node.(*ast.Ident)
	return ok && pass.TypesInfo.Uses[name] != nil && isStopSignal(pass.TypesInfo.TypeOf(name))
}

// declaration returns where a function or method of this package is written, or 0.
func declaration(pass *wiring.Pass, function *domain.Atom) domain.Pos {
	for _, body := range pass.Flow.Funcs {
		if body.Name == strings.TrimSuffix(function.Name, "$bound") {
			return body.Pos
		}
	}
	return 0
}

// waitsForSignal reports whether the statement at pos can end only with the process: it is an empty
// select, or a receive in a function that has no means to cancel a context but by defer.
func waitsForSignal(pass *wiring.Pass, pos domain.Pos) bool {
	path := pass.Syntax(pass.Flow.Local(pos))
	function, _ := code.InnermostFunction(path)
	if function == nil {
		return false
	}
	if wait, ok := path[0].(*ast.SelectStmt); ok {
		return len(wait.Body.List) == 0
	}
	receive, ok := path[0].(*ast.UnaryExpr)
	if !ok || !strings.HasSuffix(types.ExprString(receive.X), ".Done()") {
		return false
	}
	cancels := false
	ast.Inspect(function, func(node ast.Node) bool {
		cancels = cancels || namesStopSignal(pass, node)
		deferral, isDeferred := node.(*ast.DeferStmt)
		return !isDeferred || !slices.Contains(code.Statements(path[slices.Index(path, function)-1]), ast.Stmt(deferral))
	})
	return !cancels
}
