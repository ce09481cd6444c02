package flow

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
)

// runHooks applies the library's models of a store to a field, and of the literal that it completes.
func (f *frame) runHooks(store *ssa.Store, field *ssa.FieldAddr, stored domain.Value) {
	info := f.analyzer.types.fieldOf(field.X.Type(), field.Field)
	if effects := f.analyzer.library.Assignment(info.owner, info.name); effects != nil {
		f.runModel(effects, &call{
			Callee: model.Callee{Name: "an assignment to " + info.name}, receiver: f.value(field.X), args: []domain.Value{stored},
			inLiteral: f.analyzer.source.LiteralFields()[store.Pos()] != nil,
		})
	}
	literalModel := f.analyzer.library.Literal(info.owner)
	if literalModel == nil {
		return
	}
	literal := f.analyzer.source.LiteralFields()[store.Pos()]
	if literal == nil || ssabuild.ColonOf(literal.Elts[len(literal.Elts)-1]) != store.Pos() {
		return
	}
	record, names := f.literalValue(literal, field.X)
	defer func(pos domain.Pos) { f.pos = pos }(f.pos)
	f.pos = domain.Pos(literal.Lbrace)
	f.runModel(literalModel(names), &call{Callee: model.Callee{Name: info.owner}, receiver: f.value(field.X), args: []domain.Value{record}})
}

// literalValue gathers a literal from its stores. Loading it would mix it with its neighbours in a slice.
func (f *frame) literalValue(literal *ast.CompositeLit, holder ssa.Value) (record domain.Value, names []string) {
	record = domain.Only(f.universe.Zero)
	last := f.fn.Blocks[f.point.Block].Instrs[:f.point.Instruction+1]
	for _, instruction := range slices.Backward(last) {
		store, ok := instruction.(*ssa.Store)
		if !ok || f.analyzer.source.LiteralFields()[store.Pos()] != literal {
			continue
		}
		if field, ok := store.Addr.(*ssa.FieldAddr); ok && field.X == holder {
			info := f.analyzer.types.fieldOf(holder.Type(), field.Field)
			record = record.With(info.key, f.value(store.Val))
		}
		if ssabuild.ColonOf(literal.Elts[0]) == store.Pos() {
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
