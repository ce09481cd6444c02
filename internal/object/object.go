package object

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/wiring"
)

// An Object is an API object that a function reads from the server, writes to it, or gives an owner.
type Object struct {
	// Type is its Go type, as "import/path.Type", or "" if that is not known.
	Type string
	// Steps has the requests and accesses in the order of the function's blocks, and then the escapes.
	Steps Steps
	Func  *flow.FuncInfo
	Atom  *domain.Atom

	pass *wiring.Pass
}

// All visits the objects of each function. One that is handed from function to function is visited in each.
func All(pass *wiring.Pass) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, body := range pass.Flow.Funcs {
			for _, o := range In(pass, body) {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// In returns the objects of one function.
func In(pass *wiring.Pass, body *flow.FuncInfo) (objects []*Object) {
	known := index{}
	for e := range body.Of(objectEvents...) {
		a := onlyObject(e.Subject())
		if a != nil && a.Kind == domain.FieldAddr && a.FieldName() == "ObjectMeta" {
			a = a.Parent
		}
		if a != nil && known[a] == nil {
			known[a] = &Object{Type: a.Type(), Func: body, Atom: a, pass: pass}
			objects = append(objects, known[a])
		}
	}
	if objects == nil {
		return nil
	}
	for _, e := range body.Events {
		known.add(e)
	}
	for a := range body.Exposed() {
		if o, path := known.around(a); o != nil && path != "" {
			o.addEscapes(a, path)
		}
	}
	for _, o := range objects {
		for a := o.Atom; a != nil; a = a.Parent {
			o.addEscapes(a, "")
		}
	}
	return objects
}

// onlyObject returns the one thing that a value is known to be, beside nil and what unknown code may have put there.
func onlyObject(v domain.Value) *domain.Atom {
	set := v.Edit(func(r *domain.Ref) bool { return r.IsPointer() && !r.IsLost() })
	if len(set.Refs) > 1 {
		set = set.Edit(func(r *domain.Ref) bool { return r.Root.Kind != domain.Havoc })
	}
	return set.Only()
}

type index map[*domain.Atom]*Object

// around returns the object that a pointer points to or into, and the path to that place.
func (known index) around(pointer *domain.Atom) (o *Object, path string) {
	for ; known[pointer] == nil && pointer.Kind == domain.FieldAddr; pointer = pointer.Parent {
		path = pointer.FieldName() + "." + path
	}
	return known[pointer], strings.TrimSuffix(path, ".")
}

func (known index) add(e *summary.Event) {
	if !e.Kind.IsAccess() && !slices.Contains(objectEvents, e.Kind) {
		return
	}
	for _, r := range e.Subject().Refs {
		o, path := known.around(r.Atom)
		if o == nil {
			continue
		}
		var s Step
		if !e.Kind.IsAccess() {
			s = objectStep(e)
		} else {
			s, o.Type = accessStep(e, path), cmp.Or(o.Type, o.typeAround(r.Atom, e))
		}
		s.Event, s.Pos, s.IsSure = e, statementOf(o.Func, e), !r.Copied && onlyObject(e.Subject()) == r.Atom
		o.Steps = append(o.Steps, s)
	}
}

// typeAround returns the object's type as an access shows it, whose subject points to the object or into it.
func (o *Object) typeAround(subject *domain.Atom, access *summary.Event) string {
	goType := access.Owner
	for ; subject != o.Atom; subject = subject.Parent {
		goType = subject.Owner
	}
	return goType
}

func (o *Object) addEscapes(a *domain.Atom, path string) {
	field, part := fieldAt(path)
	for _, at := range o.Func.Exposures(a) {
		o.Steps = append(o.Steps, Step{Action: Escape, Part: part, Field: field, Event: &summary.Event{Point: at.Point, Timing: at.Timing}})
	}
}

// Builtin returns the object's kind, if it is one of client-go's own.
func (o *Object) Builtin() (kinds.Kind, bool) { return kinds.BuiltinKind(o.Type) }

// HasStatus reports whether its kind is known to have the status subresource. Each built-in one with such a field has.
func (o *Object) HasStatus() bool {
	kind, known := o.pass.Kind(o.Type)
	_, isBuiltin := o.Builtin()
	return known && (kind.HasStatus || isBuiltin)
}

// IsElement reports whether the object stands for any element of a list, so that two steps may be about different ones.
func (o *Object) IsElement() bool { return slices.Contains(o.Atom.Keys(), model.Element) }

// Fetched returns where the content of an object that the function makes is read from the server or a cache, or 0.
func (o *Object) Fetched() domain.Pos {
	for _, content := range o.Func.Final(domain.Only(o.Atom)).Refs {
		if events.IsFetched(content.Atom) {
			return content.Pos
		}
	}
	return 0
}

// IsCopy reports whether the object was made as a deep copy of another.
func (o *Object) IsCopy() bool {
	content := o.Func.Final(domain.Only(o.Atom))
	return o.Atom.Kind == domain.Alloc && slices.ContainsFunc(content.Refs, func(r domain.Ref) bool { return r.Copied })
}

// Outlives reports whether anything may still have the object when the function returns.
func (o *Object) Outlives() bool {
	a := o.Atom
	for ; a.Parent != nil; a = a.Parent {
		if o.Func.Outlives(a) {
			return true
		}
	}
	return a.Kind != domain.Alloc || !o.Func.Holds(a) || o.Func.Outlives(a)
}

// MayBeGenerated reports whether the function, or one of the package that calls it, draws random values.
func (o *Object) MayBeGenerated() bool {
	return slices.ContainsFunc(o.pass.Flow.Funcs, func(body *flow.FuncInfo) bool {
		if body.Traits()&kube.Generates == 0 {
			return false
		}
		for call := range code.Calls(body.Func) {
			if call.Callee == o.Func.Func {
				return true
			}
		}
		return body == o.Func
	})
}
