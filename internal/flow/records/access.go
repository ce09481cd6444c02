package records

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// NoteStore emits the access of a store, if it lies in a record.
func NoteStore(f *frame.Frame, store *ssa.Store) {
	if isVariable(store.Addr) && code.IsReference(store.Val.Type()) {
		return
	}
	path, found := pathTo(f.Program.Types, store.Addr)
	if !found {
		return
	}
	kind := model.Change
	_, isElement := store.Addr.(*ssa.IndexAddr)
	isNested := path.depth > 0 || path.through != nil || isElement
	switch isOutermost := path.isWhole && !isNested; {
	case isEmptyMap(store.Val), isOutermost && code.IsZero(store.Val):
		kind = model.Clear
	case isOutermost && lastField(store.Val) == lastField(store.Addr):
		kind = model.Carry
	}
	accessAt(f, kind, path, "")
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

// NoteLoad emits one event for the first load on a way into a record, and all that follows from it.
func NoteLoad(f *frame.Frame, load *ssa.UnOp) {
	if isVariable(load.X) && code.IsReference(load.Type()) {
		return
	}
	path, found := pathTo(f.Program.Types, load.X)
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
	accessAt(f, kind, path, "")
}

// readOf returns how a value that is loaded from a record is used: Take, Look, or "" if it is only written through.
func readOf(v ssa.Value) (kind model.EventKind) {
	if code.IsScalar(v.Type()) {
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

// NoteAccess emits an access to what an operand leads to, or to a field of that.
func NoteAccess(f *frame.Frame, kind model.EventKind, operand ssa.Value, field string) {
	if box, ok := operand.(*ssa.MakeInterface); ok {
		operand = box.X
	}
	path, found := pathTo(f.Program.Types, operand)
	if types.IsInterface(operand.Type()) {
		path, found = recordPath{start: operand, isWhole: true}, true
	}
	if found {
		accessAt(f, kind, path, field)
	}
}

func accessAt(f *frame.Frame, kind model.EventKind, path recordPath, field string) {
	start := f.Value(path.start)
	written := start
	if path.through != nil {
		written = f.Value(path.through)
	}
	startsInScratch := !path.isWhole && start.All(isScratch)
	mayWriteRecord := kind.IsWrite() && !written.All(isScratch)
	if startsInScratch && !mayWriteRecord {
		return
	}
	if field != "" && !path.isNamed {
		path.fields = append(slices.Clip(path.fields), field)
	}
	e := &summary.Event{Kind: kind, Name: strings.Join(path.fields, "."), Args: []domain.Value{{Refs: start.Refs}}}
	if path.isWhole && !types.IsInterface(path.start.Type()) {
		e.Owner = f.Program.Types.NameOf(path.start.Type())
	}
	Emit(f, e, written)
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

// Emit emits an access, unless it repeats the last event.
func Emit(f *frame.Frame, e *summary.Event, written domain.Value) {
	if e.Kind.IsWrite() {
		e.Args = append(e.Args, domain.Value{Refs: written.Refs})
	}
	if earlier := f.Recording().Events; len(earlier) > 0 && f.Timing == summary.Now {
		last := earlier[len(earlier)-1]
		isAlike := last.Kind == e.Kind && last.Name == e.Name && !last.Inherited
		if isAlike && slices.EqualFunc(last.Args, e.Args, domain.Value.Equal) {
			return
		}
	}
	f.Emit(e)
}
