package memory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// A Reach is the set of objects found so far by following pointers, in the order they were found.
type Reach struct {
	Has     map[*domain.Atom]bool
	Objects []*domain.Atom
}

// Follow adds to r the objects that v leads to.
func (m *Memory) Follow(r *Reach, v domain.Value) {
	if r.Has == nil {
		r.Has = map[*domain.Atom]bool{}
	}
	add := func(ref domain.Ref) {
		if object := ref.Object(); object.IsPointer() && !r.Has[object] {
			r.Has[object] = true
			r.Objects = append(r.Objects, object)
		}
	}
	next := len(r.Objects)
	for v.Each(add); next < len(r.Objects); next++ {
		if content, ok := m.Written(m.Heap, r.Objects[next]); ok {
			content.Each(add)
		}
	}
}

// WrittenObjects returns the objects in the heap whose roots are of these kinds.
func (m *Memory) WrittenObjects(kinds ...domain.AtomKind) []*domain.Atom {
	var objects []*domain.Atom
	for slot, object := range m.Objects {
		if _, ok := m.Heap.Get(slot); ok && slices.Contains(kinds, object.Root.Kind) {
			objects = append(objects, object)
		}
	}
	return objects
}

// WrittenInputs returns the objects in the heap that belong to callers.
func (m *Memory) WrittenInputs() []*domain.Atom {
	return slices.DeleteFunc(m.WrittenObjects(domain.Param, domain.Global, domain.Unknown, domain.Havoc), (*domain.Atom).IsOutOfSight)
}
