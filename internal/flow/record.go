package flow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// This file turns the loads and stores inside records into events. An address is followed back through the function's
// own selections to the nearest record, so the record's content need not be known. From there on the engine's values
// say which record that is.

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
func (tt *typeTable) pathTo(v ssa.Value) (path recordPath, found bool) {
	var walked recordPath
	for {
		walked.start = v
		role := tt.roleOf(v.Type())
		if walked.isWhole = role == model.WholeRecord; walked.isWhole {
			return walked, true
		}
		if role == model.PartOfRecord {
			path, found = walked, true
		}
		from, field := selection(v)
		switch {
		case from == nil && !found:
			return walked, walked.fields == nil && tt.mayLieInRecord(v.Type())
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
		return code.CoreType(pointee(holder.Type())).(*types.Struct).Field(i)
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
func (tt *typeTable) mayLieInRecord(t types.Type) bool {
	var element types.Type
	switch container := pointee(t).Underlying().(type) {
	case *types.Map:
		element = container.Elem()
	case *types.Slice:
		element = container.Elem()
	default:
		return false
	}
	return code.IsBasic(element, types.IsString) || tt.roleOf(element) == model.PartOfRecord
}

func (f *frame) noteStore(store *ssa.Store) {
	if isVariable(store.Addr) && code.IsReference(store.Val.Type()) {
		return
	}
	path, found := f.analyzer.types.pathTo(store.Addr)
	if !found {
		return
	}
	kind := model.Change
	_, isElement := store.Addr.(*ssa.IndexAddr)
	switch isOutermost := path.isWhole && path.depth == 0 && path.through == nil && !isElement; {
	case isEmptyMap(store.Val), isOutermost && code.IsZero(store.Val):
		kind = model.Clear
	case isOutermost && lastField(store.Val) == lastField(store.Addr):
		kind = model.Carry
	}
	f.accessAt(kind, path, "")
}

func isVariable(address ssa.Value) bool {
	switch address.(type) {
	case *ssa.Alloc, *ssa.FreeVar, *ssa.Global:
		return true
	}
	return false
}

func isEmptyMap(v ssa.Value) bool {
	made, ok := code.Resolve(v).(*ssa.MakeMap)
	return ok && len(*made.Referrers()) == 1
}

// lastField returns the name of the field that v is the address or the content of, or "".
func lastField(v ssa.Value) string {
	if load, ok := v.(*ssa.UnOp); ok {
		v = load.X
	}
	if _, field := selection(v); field != nil {
		return field.Name()
	}
	return ""
}

// noteLoad emits one event for the first load on a way into a record, and all that follows from it.
func (f *frame) noteLoad(load *ssa.UnOp) {
	if isVariable(load.X) && code.IsReference(load.Type()) {
		return
	}
	path, found := f.analyzer.types.pathTo(load.X)
	if !found || path.through != nil {
		return
	}
	kind := readOf(load)
	if kind == "" || kind == model.Look && len(path.fields) > 1 {
		return
	}
	if !path.isWhole {
		path.fields = nil // callers tell only the parts of a whole record apart
	}
	f.accessAt(kind, path, "")
}

// readOf returns how a value that is loaded from a record is used: Take, Look, or "" if it is only written through.
func readOf(v ssa.Value) (kind model.EventKind) {
	if isScalar(v.Type()) {
		return model.Look
	}
	for _, use := range *v.Referrers() {
		switch next := useOf(v, use); next {
		case model.Take:
			return next
		case model.Look:
			kind = next
		}
	}
	return kind
}

func useOf(v ssa.Value, use ssa.Instruction) model.EventKind {
	switch use := use.(type) {
	case *ssa.Store:
		if use.Val != v {
			return ""
		}
	case *ssa.MapUpdate:
		if use.Value != v {
			return ""
		}
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Slice, *ssa.UnOp:
		return readOf(use.(ssa.Value))
	case *ssa.Lookup, *ssa.Range, *ssa.BinOp:
		return model.Look
	case *ssa.Call:
		if builtin, ok := use.Call.Value.(*ssa.Builtin); ok && (builtin.Name() == "len" || use.Call.Args[0] == v) {
			return model.Look
		}
	}
	return model.Take
}

// noteAccess emits an access to what an operand leads to, or to a field of that.
func (f *frame) noteAccess(kind model.EventKind, operand ssa.Value, field string) {
	if box, ok := operand.(*ssa.MakeInterface); ok {
		operand = box.X
	}
	path, found := f.analyzer.types.pathTo(operand)
	if isInterface(operand.Type()) {
		path, found = recordPath{start: operand, isWhole: true}, true
	}
	if found {
		f.accessAt(kind, path, field)
	}
}

func (f *frame) accessAt(kind model.EventKind, path recordPath, field string) {
	start := f.value(path.start)
	memory := start
	if path.through != nil {
		memory = f.value(path.through)
	}
	if !path.isWhole && start.All(isScratch) && (!kind.IsWrite() || memory.All(isScratch)) {
		return
	}
	if field != "" && !path.isNamed {
		path.fields = append(slices.Clip(path.fields), field)
	}
	e := &summary.Event{Kind: kind, Name: strings.Join(path.fields, "."), Args: []domain.Value{{Refs: start.Refs}}}
	if path.isWhole && !isInterface(path.start.Type()) {
		e.Owner = f.analyzer.types.typeName(path.start.Type())
	}
	f.emitAccess(e, memory)
}

// isScratch reports whether r can lie in no record: it is a variable or container of its own, or nothing is known of it.
func isScratch(r domain.Ref) bool {
	a := r.Atom
	if a.Kind == domain.FieldAddr && a.Name == model.Element {
		a = a.Parent
	}
	isNameless := a.IsOutOfSight() && a.Root.Kind == domain.Unknown && a.Root.Label == ""
	return a.Kind == domain.Alloc || a.IsZero() || isNameless
}

// emitAccess emits an access, unless it repeats the last event.
func (f *frame) emitAccess(e *summary.Event, memory domain.Value) {
	if e.Kind.IsWrite() {
		e.Args = append(e.Args, domain.Value{Refs: memory.Refs})
	}
	if earlier := f.recording().events; len(earlier) > 0 && f.timing == summary.Now {
		last := earlier[len(earlier)-1]
		isAlike := last.Kind == e.Kind && last.Name == e.Name && !last.Inherited
		if isAlike && slices.EqualFunc(last.Args, e.Args, domain.Value.Equal) {
			return
		}
	}
	f.emit(e)
}
