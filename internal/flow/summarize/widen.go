package summarize

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
)

const (
	maxSummarySize  = 600 // alternatives in all the objects of a summary, before it is widened
	maxWidenedAtoms = 8   // alternatives in one value of a widened summary
)

// widen shrinks what callers would see of a function that builds much data, since each call pays
// for all of it. It reports whether it had to.
func (z *summarizer) widen(shared *memory.Reach) bool {
	size := 0
	for _, object := range shared.Objects {
		content, _ := z.Memory.Written(z.Memory.Heap, object)
		content.Each(func(domain.Ref) { size++ })
	}
	if size <= maxSummarySize {
		return false
	}
	var dropped []*domain.Atom
	coarse := make([]domain.Value, len(shared.Objects))
	for i, object := range shared.Objects {
		content, _ := z.Memory.Written(z.Memory.Heap, object)
		coarse[i] = z.widened(content, &dropped)
	}
	for _, a := range dropped {
		z.Lose(domain.Only(a))
	}
	for i, object := range shared.Objects {
		if !coarse[i].IsEmpty() {
			z.Memory.SetContent(object, coarse[i])
		}
	}
	return len(dropped) > 0
}

// widened replaces a crowd of alternatives with unknown, but for those that a library has labelled.
func (z *summarizer) widened(v domain.Value, dropped *[]*domain.Atom) domain.Value {
	if len(v.Refs) > maxWidenedAtoms {
		v = v.Edit(func(r *domain.Ref) bool {
			isLabelled, isFunction := r.Root.Label != "" && r.Kind != domain.Const, r.IsClosure() || r.Kind == domain.Func
			keep := isLabelled || isFunction || z.Program.IsWatchedRef(*r)
			if !keep {
				*dropped = append(*dropped, r.Atom)
			}
			return keep
		})
		v.Refs = z.Universe.Union(z.Universe.Anything.Refs, v.Refs)
	}
	v.Fields = slices.Clone(v.Fields)
	for i, m := range v.Fields {
		v.Fields[i].Value = z.widened(m.Value, dropped)
	}
	return v
}
