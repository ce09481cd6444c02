package interp

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
)

// runHooks applies the library's models of a store to a field, and of the literal that it completes.
func (it *interpreter) runHooks(store *ssa.Store, field *ssa.FieldAddr, stored domain.Value) {
	info := it.Program.Types.FieldOf(field.X.Type(), field.Field)
	if effects := it.Program.Library.Assignment(info.Owner, info.Name); effects != nil {
		it.runModel(effects, &frame.Call{
			Callee: model.Callee{Name: "an assignment to " + info.Name}, ReceiverValue: it.Value(field.X), Args: []domain.Value{stored},
			InLiteral: it.Program.Source.LiteralFields()[store.Pos()] != nil,
		})
	}
	literalModel := it.Program.Library.Literal(info.Owner)
	if literalModel == nil {
		return
	}
	literal := it.Program.Source.LiteralFields()[store.Pos()]
	if literal == nil || ssabuild.ColonOf(literal.Elts[len(literal.Elts)-1]) != store.Pos() {
		return
	}
	record, names := it.literalValue(literal, field.X)
	defer func(pos domain.Pos) { it.Pos = pos }(it.Pos)
	it.Pos = domain.Pos(literal.Lbrace)
	it.runModel(literalModel(names), &frame.Call{Callee: model.Callee{Name: info.Owner}, ReceiverValue: it.Value(field.X), Args: []domain.Value{record}})
}

// literalValue gathers a literal from its stores. Loading it would mix it with its neighbours in a slice.
func (it *interpreter) literalValue(literal *ast.CompositeLit, holder ssa.Value) (record domain.Value, names []string) {
	record = domain.Only(it.Universe.Zero)
	last := it.Func.Blocks[it.Point.Block].Instrs[:it.Point.Instruction+1]
	for _, instruction := range slices.Backward(last) {
		store, ok := instruction.(*ssa.Store)
		if !ok || it.Program.Source.LiteralFields()[store.Pos()] != literal {
			continue
		}
		if field, ok := store.Addr.(*ssa.FieldAddr); ok && field.X == holder {
			info := it.Program.Types.FieldOf(holder.Type(), field.Field)
			record = record.With(info.Key, it.Value(store.Val))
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
