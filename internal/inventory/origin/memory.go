package origin

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file says which assignments go to which variable.

// A holder is a whole variable: one of the linker's objects, or else the Allocation of one that the linker leaves out.
type holder struct {
	object *link.Object
	local  Value
}

// A store is an Assignment to a path in a holder.
type store struct {
	Value
	path string
}

// isReplacedBy reports whether another store goes to the same field, or to a struct that it is in.
func (s store) isReplacedBy(other store) bool {
	return other.Value != s.Value && strings.HasPrefix(s.path, other.path) && !strings.Contains(other.path, graph.AnyElement)
}

// holderOf returns the variable that an object is a part of, and the path to it.
func holderOf(o *link.Object) (in holder, path string) {
	for ; o.Parent != nil; o = o.Parent {
		switch {
		case o.IsElement() || o.Name == graph.Keys:
			path = graph.AnyElement + "." + path
		case !graph.HoldsName(o.Name):
			path = o.Name + "." + path
		}
	}
	return holder{object: o}, path
}

func (f *Finder) allocationOf(in holder) (Value, bool) {
	if in.object == nil {
		return in.local, true
	}
	made, ok := f.At(in.object.Site)
	if !ok || made.Term().Form != graph.Allocation {
		return Value{}, false
	}
	return made, true
}

// maxObjects bounds those of one value that are looked into. A value with more is followed through its terms alone.
const maxObjects = 64

// objects returns what the linker knows a value to point to, and whether the project's own code makes all that it can.
func (f *Finder) objects(v Value) (objects []*link.Object, areAll bool) {
	var pointees []*link.Object
	switch term := v.Term(); {
	case term.Form == graph.PackageVariable:
		pointees = []*link.Object{f.program.Global(term.Text)}
	case term.Reg != 0 && term.Form != graph.Invocation:
		pointees = v.Frame.Objects(term.Reg)
	}
	if len(pointees) == 0 || len(pointees) > maxObjects {
		return nil, false
	}
	areAll = true
	for _, pointee := range pointees {
		inside := []*link.Object{pointee}
		if pointee.Class == link.Box {
			inside = f.program.Content(pointee)
		}
		areAll = areAll && len(inside) > 0
		for _, o := range inside {
			root := o.Root()
			_, isAllocated := f.allocationOf(holder{object: root})
			isOwnVariable := root.Class == link.Global && !root.IsForeign
			areAll = areAll && (isAllocated || isOwnVariable)
			if root.Class != link.Outside && root.Class != link.Closure && !slices.Contains(objects, o) {
				objects = append(objects, o)
			}
		}
	}
	return objects, areAll
}

// bindings returns the variables that a Captured one stands for.
func (f *Finder) bindings(captured Value) (bindings []Value, areAll bool) {
	areAll = len(captured.Frame.Closures) > 0
	for _, closure := range captured.Frame.Closures {
		if made, ok := f.At(closure.Site); ok {
			bindings = append(bindings, made.Arg(int(captured.Term().Index)))
		} else {
			areAll = false
		}
	}
	return bindings, areAll
}

func (f *Finder) storesTo(in holder) []store {
	if f.stores == nil {
		f.stores = map[holder][]store{}
		for _, frame := range f.program.Frames {
			for assignment := range Values(frame, graph.Assignment) {
				f.addresses(assignment.Arg(0), func(in holder, path string) {
					if s := (store{assignment, path}); len(f.stores[in]) == 0 || f.stores[in][len(f.stores[in])-1] != s {
						f.stores[in] = append(f.stores[in], s)
					}
				})
			}
		}
	}
	return f.stores[in]
}

// maxWays bounds the steps back from an address to its variables.
const maxWays = 200

// addresses visits the places that an address may stand for.
func (f *Finder) addresses(address Value, visit func(in holder, path string)) {
	var seen []store
	var back func(v Value, path string)
	back = func(v Value, path string) {
		if v.ID == 0 || len(seen) > maxWays || slices.Contains(seen, store{v, path}) {
			return
		}
		seen = append(seen, store{v, path})
		objects, areAll := f.objects(v)
		for _, o := range objects {
			in, prefix := holderOf(o)
			visit(in, prefix+path)
		}
		switch term := v.Term(); {
		case areAll:
		case term.Form == graph.Allocation:
			visit(holder{local: v}, path)
		case term.Form == graph.Selection:
			back(v.Arg(0), term.Text+"."+path)
		default:
			// What a library returns may be filled afterwards, as a hash is.
			if term.Form == graph.Outcome && objects == nil {
				visit(holder{local: v}, path)
			}
			for _, source := range f.sources(v) {
				back(source, path)
			}
		}
	}
	back(address, "")
}

// sources returns the values that one is a copy of, for any caller.
func (f *Finder) sources(v Value) (sources []Value) {
	switch term := v.Term(); term.Form {
	case graph.Alias, graph.Choice, graph.Union:
		sources = v.operands()
	case graph.Captured:
		sources, _ = f.bindings(v)
	case graph.Parameter:
		for _, edge := range v.Frame.Callers {
			if call, ok := f.At(edge.Site); ok {
				sources = append(sources, call.Arg(int(term.Index)))
			}
		}
	case graph.Outcome:
		targets, _ := Targets(v.Arg(0))
		for _, target := range targets {
			for exit := range Values(target, graph.Exit) {
				sources = append(sources, exit.Arg(int(term.Index)))
			}
		}
	}
	return sources
}

// A Change is an Assignment to a Path of fields in a variable.
type Change struct {
	Value
	Path string
}

// Changes returns those to a variable, but for what a library may or may not make. Their paths are spelled as an Origin's.
func (f *Finder) Changes(variable *link.Object) (changes []Change) {
	for _, s := range f.storesTo(holder{object: variable}) {
		if s.Term().Index == 0 {
			changes = append(changes, Change{s.Value, spelled(s.path)})
		}
	}
	return changes
}
