package records

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

// A recordPath is the way from a record, a part of one, or a container that may lie in one, to a place inside.
type recordPath struct {
	start   ssa.Value
	isWhole bool
	// through is the last pointer, map or slice that is loaded on the way, or nil.
	through ssa.Value
	// fields leads from start to the first field that is not embedded, and depth counts the steps after that.
	fields  []string
	depth   int
	isNamed bool // the last of the fields is not embedded
}

// pathTo returns the way to an address, a map or a slice.
func pathTo(tt *typetable.Table, v ssa.Value) (path recordPath, found bool) {
	var walked recordPath
	for {
		walked.start = v
		role := tt.RoleOf(v.Type())
		if walked.isWhole = role == model.WholeRecord; walked.isWhole {
			return walked, true
		}
		if role == model.PartOfRecord {
			path, found = walked, true
		}
		from, field := selection(v)
		switch {
		case from == nil && !found:
			return walked, walked.fields == nil && mayLieInRecord(tt, v.Type())
		case from == nil:
			return path, found
		}
		walked.stepBack(v, field)
		v = from
	}
}

// stepBack adds to the path the step that gives v.
func (p *recordPath) stepBack(v ssa.Value, field *types.Var) {
	switch v.(type) {
	case *ssa.UnOp, *ssa.Field, *ssa.Lookup, *ssa.Index:
		if p.through == nil && code.IsReference(v.Type()) {
			p.through = v
		}
	}
	switch {
	case field == nil:
	case field.Embedded():
		p.fields = append([]string{field.Name()}, p.fields...)
	default:
		p.fields, p.depth, p.isNamed = []string{field.Name()}, p.depth+len(p.fields), true
	}
}

// selection returns the value from which v is selected or loaded, and the field if it is one. A variable ends the way.
func selection(v ssa.Value) (from ssa.Value, field *types.Var) {
	fieldOf := func(holder ssa.Value, i int) *types.Var {
		return code.CoreType(code.Pointee(holder.Type())).(*types.Struct).Field(i)
	}
	switch at := v.(type) {
	case *ssa.FieldAddr:
		return at.X, fieldOf(at.X, at.Field)
	case *ssa.Field:
		return at.X, fieldOf(at.X, at.Field)
	case *ssa.IndexAddr, *ssa.Index, *ssa.Lookup, *ssa.Slice, *ssa.ChangeType:
		return *v.(ssa.Instruction).Operands(nil)[0], nil
	case *ssa.UnOp:
		switch at.X.(type) {
		case *ssa.Alloc, *ssa.FreeVar, *ssa.Global:
		default:
			if at.Op == token.MUL {
				return at.X, nil
			}
		}
	}
	return nil, nil
}

// mayLieInRecord reports whether t is a map or a slice of strings or parts, or points to one.
func mayLieInRecord(tt *typetable.Table, t types.Type) bool {
	var element types.Type
	switch container := code.Pointee(t).Underlying().(type) {
	case *types.Map:
		element = container.Elem()
	case *types.Slice:
		element = container.Elem()
	default:
		return false
	}
	return code.IsBasic(element, types.IsString) || tt.RoleOf(element) == model.PartOfRecord
}
