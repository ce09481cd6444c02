package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// runHooks applies the library's models of a store to a field, and of the literal that it completes.
func (f *frame) runHooks(store *ssa.Store, field *ssa.FieldAddr, stored Value) {
	info := f.analyzer.types.fieldOf(field.X.Type(), field.Field)
	if effects := f.analyzer.library.Assignment(info.owner, info.name); effects != nil {
		f.runModel(effects, &call{
			Callee: Callee{Name: "an assignment to " + info.name}, receiver: f.value(field.X), args: []Value{stored},
			inLiteral: f.analyzer.source.literalFields()[store.Pos()] != nil,
		})
	}
	model := f.analyzer.library.Literal(info.owner)
	if model == nil {
		return
	}
	literal := f.analyzer.source.literalFields()[store.Pos()]
	if literal == nil || colonOf(literal.Elts[len(literal.Elts)-1]) != store.Pos() {
		return
	}
	record, names := f.literalValue(literal, field.X)
	defer func(pos Pos) { f.pos = pos }(f.pos)
	f.pos = Pos(literal.Lbrace)
	f.runModel(model(names), &call{Callee: Callee{Name: info.owner}, receiver: f.value(field.X), args: []Value{record}})
}

// literalValue gathers a literal from its stores. Loading it would mix it with its neighbours in a slice.
func (f *frame) literalValue(literal *ast.CompositeLit, holder ssa.Value) (record Value, names []string) {
	record = only(f.universe.zero)
	last := f.fn.Blocks[f.point.block].Instrs[:f.point.instruction+1]
	for _, instruction := range slices.Backward(last) {
		store, ok := instruction.(*ssa.Store)
		if !ok || f.analyzer.source.literalFields()[store.Pos()] != literal {
			continue
		}
		if field, ok := store.Addr.(*ssa.FieldAddr); ok && field.X == holder {
			info := f.analyzer.types.fieldOf(holder.Type(), field.Field)
			record = record.with(info.key, f.value(store.Val))
		}
		if colonOf(literal.Elts[0]) == store.Pos() {
			break
		}
	}
	for _, element := range literal.Elts {
		if name, ok := element.(*ast.KeyValueExpr).Key.(*ast.Ident); ok {
			names = append(names, name.Name)
		}
	}
	return record, names
}

func colonOf(element ast.Expr) token.Pos {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Colon
	}
	return token.NoPos
}
