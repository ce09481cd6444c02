package link

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A Class says what an object is.
type Class uint8

// The classes.
const (
	// A Variable is made by a New, and a Part is a field or an element of its Parent.
	Variable Class = iota
	Global
	Part
	// A Box is an interface's value.
	Box
	Closure
	Stub
	// A Foreign object is a result of an unread Call, or what unread code passes to a function that escaped to it.
	Foreign
	// An Outside object stands for all of something that is not followed, with its parts.
	Outside
)

// An Object is all the values that one instruction makes in one frame, or one part of those.
type Object struct {
	Class Class
	// Site is where it is made. A part and a global have none.
	Site
	Type graph.TypeRef
	// Name is that of a global or of a part.
	Name   string
	Parent *Object
	// Call and Result say which result a foreign object is.
	Call   *Call
	Result int
	// IsForeign says that unread code made it, or what it is a part of.
	IsForeign bool
	// HasEscaped says that unread code has been given this box.
	HasEscaped bool
	// Writers are the stores to it, Bases the structs that are copied to it or to what it is a part of, and Uses the unread calls that it is given to.
	Writers []Site
	Bases   []*Object
	Uses    []Use

	id      int32
	depth   uint8
	baseIDs idSet // see isAmong
	parts   []*Object
	runs    []*Frame // see FramesOf
	// isChanged and onChange are as in change.
	isChanged bool
	onChange  []func()
	// byName repeats parts that are too many to search.
	byName                  map[string]*Object
	self, content, elements *node
}

// A Site is an instruction in a frame.
type Site struct {
	Frame *Frame
	*graph.Instr
}

// A Use is one argument of a call.
type Use struct {
	*Call
	Position int
}

// The bounds on how deep parts lie. They matter only where types are confused, or lead back to themselves.
const (
	maxDepth        = 10
	maxForeignDepth = 4
)

func (p *Program) newObject(class Class, frame *Frame, in *graph.Instr) *Object {
	p.objects++
	return &Object{Class: class, Site: Site{frame, in}, id: int32(p.objects), IsForeign: class == Foreign || class == Outside}
}

// Global returns a package variable.
func (p *Program) Global(name string) *Object {
	if p.globals[name] == nil {
		o := p.newObject(Global, nil, nil)
		o.Name, o.IsForeign = name, model.Qualifier(name) != "" && !p.IsRead(model.Qualifier(name))
		p.globals[name] = o
	}
	return p.globals[name]
}

// Root returns the object that this is a part of, or itself.
func (o *Object) Root() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

// IsFetched reports whether a read from the server fills it.
func (o *Object) IsFetched() bool {
	return slices.ContainsFunc(o.Uses, func(use Use) bool {
		return use.Callee != nil && use.Callee.Op.Via == api.ViaRead && use.Position == use.Callee.Op.Object
	})
}

// IsElement reports whether it is one of a list, a map or a channel.
func (o *Object) IsElement() bool { return o.Class == Part && strings.HasPrefix(o.Name, "[") }

// Own returns a field that code has named, or nil.
func (o *Object) Own(name string) *Object {
	if o.byName != nil {
		return o.byName[name]
	}
	if i := slices.IndexFunc(o.parts, func(part *Object) bool { return part.Name == name }); i >= 0 {
		return o.parts[i]
	}
	return nil
}

func (o *Object) isDeepest() bool {
	return o.depth >= maxDepth || o.IsForeign && o.depth >= maxForeignDepth
}

// part returns a field or an element. It inherits from that of each base.
func (p *Program) part(o *Object, name string) *Object {
	if o.Class == Outside || o.isDeepest() {
		return o
	}
	part := o.Own(name)
	if part != nil {
		return part
	}
	part = p.newObject(Part, nil, nil)
	part.Name, part.Parent, part.depth, part.IsForeign = name, o, o.depth+1, o.IsForeign && name != graph.OwnClient
	if o.parts = append(o.parts, part); o.byName != nil {
		o.byName[name] = part
	} else if len(o.parts) > maxSearched {
		o.byName = map[string]*Object{}
		for _, part := range o.parts {
			o.byName[part.Name] = part
		}
	}
	if o.elements != nil && part.IsElement() {
		p.add(o.elements, part)
	}
	for _, base := range o.Bases {
		p.inherit(part, p.part(base, name))
	}
	return part
}

// inherit notes that a struct may be a copy of another. Fields are copied when they are first asked for.
func (p *Program) inherit(o, base *Object) {
	if p.work += len(o.Bases) / 8; o == base || o.Class == Outside || isAmong(base, o.Bases, o.baseIDs) {
		return
	}
	o.Bases = append(o.Bases, base)
	o.baseIDs.track(o.Bases)
	if o.content != nil {
		p.connect(p.content(base), o.content)
	}
	if o.elements != nil {
		p.connect(p.elements(base), o.elements)
	}
	for _, part := range o.parts {
		p.inherit(part, p.part(base, part.Name))
	}
}

// content returns the references that are stored in an object. A foreign one stands for what it holds too.
func (p *Program) content(o *Object) *node {
	if o.content == nil {
		if o.content = (&node{}); o.IsForeign {
			p.add(o.content, o)
		}
		for _, base := range o.Bases {
			p.connect(p.content(base), o.content)
		}
	}
	return o.content
}

func (p *Program) elements(o *Object) *node {
	if o.elements == nil {
		o.elements = &node{}
		for _, part := range o.parts {
			if part.IsElement() {
				p.add(o.elements, part)
			}
		}
		if o.IsForeign {
			p.add(o.elements, p.part(o, graph.AnyKey))
		}
		for _, base := range o.Bases {
			p.connect(p.elements(base), o.elements)
		}
	}
	return o.elements
}

// Field returns a field of an object, by a path of names. Like the next two, it may be asked after linking.
func (p *Program) Field(o *Object, path ...string) *Object {
	for _, name := range path {
		o = p.part(o, name)
	}
	return o
}

// Content returns what the references in an object, or a box, point to.
func (p *Program) Content(o *Object) []*Object { return p.settled(p.content(o)) }

// Elements returns those of a list or a map.
func (p *Program) Elements(o *Object) []*Object { return p.settled(p.elements(o)) }

func (p *Program) settled(n *node) []*Object {
	if len(p.changed) > 0 {
		p.solve()
	}
	return n.list()
}

// hasMethods reports whether a type may have the methods in a list, and whether that is sure.
func (p *Program) hasMethods(t graph.TypeRef, methods string) (may, sure bool) {
	described := p.types[t.Name()]
	if described == nil {
		return methods == "" || strings.Contains(t.Name(), "."), methods == ""
	}
	for method := range strings.FieldsSeq(methods) {
		if !slices.Contains(described.Methods, method) {
			return false, true
		}
	}
	return true, true
}

// Passes reports whether the test of a Narrow may hold for an object, and whether it may fail.
func (f *Frame) Passes(narrow *graph.Instr, o *Object) (holds, fails bool) {
	wanted := narrow.Type.With(f.TypeArgs)
	switch {
	case o.Class != Box || wanted.IsInterface() || wanted.Shape() == graph.Generic || o.Type.Shape() == graph.Generic:
		return true, true
	case wanted != "":
		return o.Type.Is(wanted), !o.Type.IsExactly(wanted)
	}
	may, sure := f.program.hasMethods(o.Type, narrow.Text)
	// The methods that are listed are those of a pointer.
	mayLackMethods := o.Type.Shape() != graph.Reference && narrow.Text != ""
	return may, !may || !sure || mayLackMethods
}

// Parts returns the fields and the elements that code has named.
func (o *Object) Parts() []*Object { return o.parts }

// IsUnused reports whether nothing is stored in an object or in a part of it.
func (o *Object) IsUnused() bool {
	return len(o.Writers) == 0 && !slices.ContainsFunc(o.parts, func(part *Object) bool { return !part.IsUnused() })
}

// HasContent reports whether an object is among the Content of another.
func (p *Program) HasContent(cell, o *Object) bool {
	return len(p.Content(cell)) > 0 && cell.content.has(o)
}
