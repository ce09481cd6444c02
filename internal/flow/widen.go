package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

const (
	maxSummarySize  = 600 // alternatives in all the objects of a summary, before it is widened
	maxWidenedAtoms = 8   // alternatives in one value of a widened summary
)

// widen shrinks what callers would see of a function that builds much data, since each call pays
// for all of it. It reports whether it had to.
func (f *frame) widen(shared *reach) bool {
	size := 0
	for _, object := range shared.objects {
		content, _ := f.memory.written(f.memory.heap, object)
		content.Each(func(domain.Ref) { size++ })
	}
	if size <= maxSummarySize {
		return false
	}
	var dropped []*domain.Atom
	coarse := make([]domain.Value, len(shared.objects))
	for i, object := range shared.objects {
		content, _ := f.memory.written(f.memory.heap, object)
		coarse[i] = f.widened(content, &dropped)
	}
	for _, a := range dropped {
		f.lose(domain.Only(a))
	}
	for i, object := range shared.objects {
		if !coarse[i].IsEmpty() {
			f.memory.setContent(object, coarse[i])
		}
	}
	return len(dropped) > 0
}

// widened replaces a crowd of alternatives with unknown, but for those that a library has labelled.
func (f *frame) widened(v domain.Value, dropped *[]*domain.Atom) domain.Value {
	if len(v.Refs) > maxWidenedAtoms {
		v = v.Edit(func(r *domain.Ref) bool {
			keep := r.Root.Label != "" && r.Kind != domain.Const || f.analyzer.isWatchedRef(*r) || r.IsClosure() || r.Kind == domain.Func
			if !keep {
				*dropped = append(*dropped, r.Atom)
			}
			return keep
		})
		v.Refs = f.universe.Union(f.universe.Anything.Refs, v.Refs)
	}
	v.Fields = slices.Clone(v.Fields)
	for i, m := range v.Fields {
		v.Fields[i].Value = f.widened(m.Value, dropped)
	}
	return v
}
