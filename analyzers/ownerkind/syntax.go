package ownerkind

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// syntax returns the literal or call that builds the reference, or nil if that is in a callee.
func (r reference) syntax() ast.Node {
	pos := r.pass.Flow.Local(r.event.Pos)
	if r.event.Inherited {
		return nil
	}
	for _, node := range r.pass.Syntax(pos) {
		if literal, ok := node.(*ast.CompositeLit); ok && literal.Lbrace == pos {
			return literal
		}
		if call, ok := node.(*ast.CallExpr); ok && call.Lparen == pos {
			return call
		}
	}
	return nil
}

// writtenField returns a field of the reference's literal, or nil.
func (r reference) writtenField(name string) *ast.KeyValueExpr { return fieldOf(r.syntax(), name) }

func fieldOf(node ast.Node, name string) *ast.KeyValueExpr {
	if literal, ok := node.(*ast.CompositeLit); ok {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == name {
				return pair
			}
		}
	}
	return nil
}

// replaceKind offers the owner's kind where the wrong one is a string literal in the reference
// itself. A constant or a variable may have other users.
func (r reference) replaceKind(owners []kinds.Kind) []analysis.SuggestedFix {
	node := r.syntax()
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 2 {
		node = call.Args[1]
	}
	if pair := fieldOf(node, "Kind"); pair != nil {
		node = pair.Value
	} else if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 1 {
		node = call.Args[0]
	}
	text, ok := node.(*ast.BasicLit)
	isString := ok && text.Kind == token.STRING
	if !isString || len(owners) != 1 || text.Value != strconv.Quote(r.kind().Refs[0].Name) {
		return nil
	}
	// With the group wrong too, the mistake may be the owner and not the Kind.
	if said, _, known := r.spelledAPIVersion(); known && owners[0].APIVersion() != "" && said != owners[0].APIVersion() {
		return nil
	}
	right := strconv.Quote(owners[0].Name)
	return []analysis.SuggestedFix{{
		Message:   "Set Kind to " + right,
		TextEdits: []analysis.TextEdit{{Pos: text.Pos(), End: text.End(), NewText: []byte(right)}},
	}}
}
