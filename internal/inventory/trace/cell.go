package trace

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the scalars in variables and fields. The linker knows no order among stores. So what a variable
// starts with is never ruled out by a later store: it is only put in doubt where that store is made.

func (t *Tracer) loaded(frame *link.Frame, address graph.Reg) (alts []Alt) {
	cells := frame.Objects(address)
	if len(cells) == 0 || len(cells) > maxSources {
		return Unknown
	}
	if argument := argumentAt(frame.At(address), cells[0]); argument != nil && len(cells) == 1 {
		return argument
	} else if len(cells) == 1 {
		alts = slices.Clip(t.Cell(cells[0]))
	} else {
		for _, o := range cells {
			alts = union(alts, Under(t.Cell(o), t.Holds(frame, address, o)), o.Parent)
		}
	}
	in := frame.At(address)
	if in.Op == graph.Element && len(in.Args) > 1 && slices.ContainsFunc(cells, t.isKeyedBySetting) {
		alts = t.lookedUp(frame, address, cells)
	}
	// A map may lack the key.
	isSure := len(cells) == 1 && cells[0].Name == in.Text && hasInitial(cells[0])
	if in.Op == graph.Element && len(in.Args) > 1 && !isSure {
		alts = union(slices.Clone(alts), Under(zero, t.lacks(frame, in.Arg(0), in.Arg(1))), nil)
	}
	return loosenedAt(frame.At(address), alts)
}

// isKeyedBySetting reports whether a cell is the entry of a map whose keys all come from settings, as in enabled[*name] = true.
func (t *Tracer) isKeyedBySetting(cell *link.Object) bool {
	if !cell.IsElement() || cell.Parent == nil || cell.Parent.Own(graph.Keys) == nil {
		return false
	}
	keys := t.Cell(cell.Parent.Own(graph.Keys))
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key Alt) bool { return !key.Source.IsSetting() })
}

// lookedUp returns the values of a lookup. An entry under a setting's text is found only if the setting is the key.
// Where the settings choose such a map, it has taken the place of the others.
func (t *Tracer) lookedUp(frame *link.Frame, address graph.Reg, cells []*link.Object) (alts []Alt) {
	var chosen cond.Cond
	for _, o := range cells {
		if t.isKeyedBySetting(o) {
			isKey := equal(t.Cell(o.Parent.Own(graph.Keys)), t.Values(frame, frame.At(address).Arg(1)), false)
			held := t.Holds(frame, address, o)
			alts, chosen = union(alts, Under(t.Cell(o), held.And(isKey)), o.Parent), chosen.Or(held)
		}
	}
	for _, o := range cells {
		if !t.isKeyedBySetting(o) {
			alts = union(alts, Under(t.Cell(o), t.Holds(frame, address, o).And(absence(chosen))), o.Parent)
		}
	}
	return alts
}

// lacks returns the condition under which a map has no such key.
func (t *Tracer) lacks(frame *link.Frame, container, key graph.Reg) cond.Cond {
	var keys []Alt
	for _, o := range frame.Objects(container) {
		keys = union(keys, t.Cell(t.Field(o, graph.Keys)), nil)
	}
	return absence(equal(keys, t.Values(frame, key), false))
}

// absence returns the condition under which something is missing, given one under which it may be there.
func absence(present cond.Cond) cond.Cond {
	if hasSetting(present) {
		return present.Not().Or(cond.On(cond.Doubt, overwritten))
	}
	return cond.Sometimes
}

func hasInitial(o *link.Object) bool {
	return slices.ContainsFunc(o.Writers, func(w link.Site) bool { return w.Flags&graph.Initial != 0 })
}

const overwritten = "a variable is read before it is set"

// Cell returns the scalars that a variable or a field may hold.
func (t *Tracer) Cell(o *link.Object) []Alt {
	if o.Class == link.Outside {
		return outside(o.Instr)
	}
	return remember(t, t.cells, o, Unknown, func() []Alt { return loosened(o, t.findCell(o)) })
}

// A write is a store to a cell, or of a struct that it is in.
type write struct {
	link.Site
	// base is what it copies, for a struct.
	base *link.Object
}

func (t *Tracer) written(w write) []Alt {
	if w.base != nil {
		return t.Cell(w.base)
	}
	return t.Values(w.Frame, w.Arg(1))
}

// writesTo sorts the writes to a cell. Flags are the definitions that bind it.
func writesTo(o *link.Object) (initial, later []write, flags []*link.Object) {
	for _, base := range o.Bases {
		switch w, maker := (write{copyOf(o, base), base}), base.Root().Call; {
		case base.Root().IsDecoded() && maker.Step() == api.DefinesFlag:
			flags = append(flags, base)
		case base.Root().IsDecoded() && maker.Callee != nil && maker.Callee.Op.Refills && hasInitial(o):
			// The reply to a request has the name that was asked for.
		case w.Frame != nil && w.Flags&graph.Initial != 0:
			initial = append(initial, w)
		default:
			later = append(later, w)
		}
	}
	for _, w := range o.Writers {
		switch {
		case w.Flags&graph.Initial == 0:
			later = append(later, write{Site: w})
		case len(initial) == 0 || initial[0].base != nil || isBefore(initial[0].Pos, w.Pos):
			initial = []write{{Site: w}}
		case initial[0].Pos == w.Pos:
			initial = append(initial, write{Site: w})
		}
	}
	return initial, later, flags
}

func isBefore(a, b graph.Pos) bool {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column)) < 0
}

// copyOf returns the store by which a struct that o is in becomes a copy of one that base is in, if there is one.
func copyOf(o, base *link.Object) link.Site {
	for ; o != nil && base != nil; o, base = o.Parent, base.Parent {
		if i := slices.IndexFunc(o.Writers, func(w link.Site) bool { return w.Frame.Has(w.Arg(1), base) }); i >= 0 {
			return o.Writers[i]
		}
	}
	return link.Site{}
}

func (t *Tracer) findCell(o *link.Object) []Alt {
	if len(o.Writers)+len(o.Bases) > maxSources {
		return Unknown
	}
	initial, later, flags := writesTo(o)
	first := t.firstValues(o, initial, len(later) > 0)
	if len(flags) > 0 {
		first, later = t.bound(o, flags, first, later)
	}
	var alts []Alt
	var changed cond.Cond
	for _, w := range later {
		var reached, guard cond.Cond
		if w.Frame == nil {
			reached, guard = t.earlier(w.base.Root().Site), cond.Always
		} else {
			reached, guard = t.earlier(link.Site{Frame: w.Frame, Instr: &graph.Instr{}}), t.guardOfWrite(w, first, len(later) == 1)
		}
		alts = union(alts, Under(t.written(w), reached.And(guard)), nil)
		// The tests of data on the way to its function are mostly on the way to the readers too, and so is whatever it
		// takes to make the variable. Neither those nor a doubt show that the first value is read.
		if reached = cond.Without(reached, cond.Data, cond.Doubt); reached.Covers(cond.Without(t.earlier(o.Root().Site), cond.Data, cond.Doubt)) {
			reached = cond.Always
		}
		changed = changed.Or(reached.And(cond.Without(guard, cond.Doubt)))
	}
	if !changed.IsNever() {
		first = Under(first, changed.Not().Or(cond.On(cond.Doubt, overwritten)))
	}
	if isHandedOver(o) {
		alts = union(alts, Under(Unknown, cond.On(cond.Doubt, "code that is not read changes a variable")), nil)
	}
	return union(alts, first, nil)
}

func (t *Tracer) firstValues(o *link.Object, initial []write, isWrittenLater bool) (alts []Alt) {
	for _, w := range initial {
		values := t.written(w)
		if w.base != nil && len(initial) > 1 {
			values = Under(values, t.earlier(w.base.Root().Site))
		}
		alts = union(alts, values, nil)
	}
	switch {
	case len(initial) > 0:
		return alts
	case o.IsForeign:
		return t.foreignCell(o)
	case isWrittenLater && isInElement(o), o.Name == graph.Keys:
		return nil // an element is there only once it is stored
	}
	return t.zeroIn(o)
}

func isInElement(o *link.Object) bool {
	if o == nil {
		return false
	}
	return o.IsElement() || o.Name == graph.Keys || o.Class == link.Stub || isInElement(o.Parent)
}

// isHandedOver reports whether unread code that no row describes may write to a cell.
func isHandedOver(o *link.Object) bool {
	if o == nil || o.IsForeign {
		return false
	}
	return isHandedOver(o.Parent) || slices.ContainsFunc(o.Uses, func(use link.Use) bool {
		if use.Callee == nil {
			return true
		}
		isThirdPartys := use.Step() != api.Decodes && !api.IsLibrary(use.Callee.Package)
		return use.Callee.Op.Class == api.Unknown && (isThirdPartys || use.Position == 0)
	})
}

// guardOfWrite returns its test. That of the only write to a cell, as in `if x == "" { x = y }`, is of what the cell starts with.
func (t *Tracer) guardOfWrite(w write, first []Alt, isOnly bool) cond.Cond {
	for reg := w.Guard; isOnly && reg > 0; reg-- {
		in := w.Frame.At(reg)
		if given := (assumption{t, w.Frame, reg, first}); in.Op == graph.Load && in.Arg(0) == w.Arg(0) && given.isTestedIn(w.Guard, 0) {
			return given.truth(w.Guard, true, 0)
		}
	}
	return t.guard(w.Frame, w.Guard)
}

// bound returns what a variable holds once flags are parsed into it, and the writes that may come after that.
func (t *Tracer) bound(o *link.Object, flags []*link.Object, first []Alt, later []write) (parsed []Alt, after []write) {
	// A flag that is given takes the place of what a file says, so what is decoded is one more default.
	var decoded []Alt
	later = slices.DeleteFunc(later, func(w write) bool {
		isDecoded := w.Frame == nil && w.base.Root().IsDecoded() && flags[0].Parent == nil
		if isDecoded {
			decoded = union(decoded, Under(t.written(w), t.earlier(w.base.Root().Site)), nil)
		}
		return isDecoded
	})
	for _, flag := range flags {
		definition := flag.Root().Call
		fallback := definition.Named("value")
		if flag.Parent != nil || fallback == 0 || !isLoadOf(definition.Frame, fallback, o) {
			if parsed = union(parsed, t.Cell(flag), nil); decoded != nil {
				parsed = union(parsed, t.flagWith(t.Flag(definition), decoded), nil)
			}
			continue
		}
		// The variable is its own default, so what sets it whatever the settings does so first.
		later = slices.DeleteFunc(later, func(w write) bool {
			isUnguarded := w.Frame != nil && w.Guard == 0
			isDefault := isUnguarded && (w.Frame == definition.Frame || !hasSetting(t.earlier(w.Site)))
			if isDefault {
				first = t.written(w)
			}
			return isDefault
		})
		var isRead cond.Cond
		for _, alt := range decoded {
			isRead = isRead.Or(alt.When)
		}
		if decoded != nil {
			first = union(Under(first, cond.Unless(isRead, overwritten).Or(cond.On(cond.Doubt, overwritten))), decoded, nil)
		}
		parsed = union(parsed, t.flagWith(t.Flag(definition), first), nil)
	}
	return parsed, later
}

func isLoadOf(frame *link.Frame, value graph.Reg, o *link.Object) bool {
	in := frame.At(value)
	return in.Op == graph.Load && frame.Has(in.Arg(0), o)
}

// foreignCell returns what unread code has put in a cell.
func (t *Tracer) foreignCell(o *link.Object) []Alt {
	root := o.Root()
	switch step := root.Call.Step(); {
	case root.Name == "os.Args":
		return Only(cond.Value{Source: cond.Command, Name: cond.FirstArgument})
	case step == api.GetsArguments:
		return Only(firstWord)
	case step == api.DefinesFlag:
		return t.partOfFlag(o)
	case step == api.GetsFlag && o.Name == "Changed":
		return t.isGiven(root.Call)
	case step == api.GetsFlag, step == api.GetsKey:
		return asParts(t.libraryResult(root.Call, 0))
	case slices.Contains([]string{"Group", "Version", "Kind", "Resource"}, o.Name) && o.Parent != nil && !root.IsDecoded():
		return partsOfNames(t.Names(o.Parent), o.Name)
	case root.IsDecoded() && root.Call.Step() == api.Decodes && t.decodesSettings(root.Call):
		return Only(cond.Value{Source: cond.Opaque, Name: "a setting that it decodes"})
	case root.Call != nil && root.Result >= 0:
		return t.madeOfSettings(root.Call)
	}
	return Unknown
}

// decodesSettings tells a decoder that is run at start-up from one that is run on each object.
func (t *Tracer) decodesSettings(decoder *link.Call) bool {
	for frame, depth := decoder.Frame.Base(), 0; depth < maxSources; depth++ {
		if frame.IsRoot {
			return true
		}
		if len(frame.Callers) == 0 {
			break
		}
		edge := frame.Callers[0]
		if edge.Op == graph.Escape {
			return isCommandField(edge.Type)
		}
		frame = edge.Frame.Base()
	}
	return false
}
