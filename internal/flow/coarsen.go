package flow

import "slices"

const (
	maxSummarySize = 600 // alternatives in all the objects of a summary, before it is coarsened
	maxCoarseAtoms = 8   // alternatives in one value of a coarsened summary
)

// coarsen shrinks what callers would see of a function that builds much data, since each call pays
// for all of it. It reports whether it had to.
func (f *frame) coarsen(shared *reach) bool {
	size := 0
	for _, object := range shared.objects {
		content, _ := f.memory.written(f.memory.heap, object)
		content.each(func(Ref) { size++ })
	}
	if size <= maxSummarySize {
		return false
	}
	var dropped []*Atom
	coarse := make([]Value, len(shared.objects))
	for i, object := range shared.objects {
		content, _ := f.memory.written(f.memory.heap, object)
		coarse[i] = f.coarse(content, &dropped)
	}
	for _, a := range dropped {
		f.lose(only(a))
	}
	for i, object := range shared.objects {
		if !coarse[i].isEmpty() {
			f.memory.setContent(object, coarse[i])
		}
	}
	return len(dropped) > 0
}

// coarse replaces a crowd of alternatives with unknown, but for those that a library has labelled.
func (f *frame) coarse(v Value, dropped *[]*Atom) Value {
	if len(v.Refs) > maxCoarseAtoms {
		v = v.edit(func(r *Ref) bool {
			keep := r.root.Label != "" && r.Kind != Const || r.Kind == Const && f.analyzer.library.WatchesConstant(r.Name) || r.isClosure() || r.Kind == Func
			if !keep {
				*dropped = append(*dropped, r.Atom)
			}
			return keep
		})
		v.Refs = f.universe.union(f.universe.anything.Refs, v.Refs)
	}
	v.fields = slices.Clone(v.fields)
	for i, m := range v.fields {
		v.fields[i].value = f.coarse(m.value, dropped)
	}
	return v
}
