package link

import "github.com/kubevet/kubevet/internal/inventory/graph"

// watchRows is watch for the rows of a table. A loop's variable stands for each row that is copied to it, and for itself
// only once something changes it.
func (p *Program) watchRows(rows *node, watcher func(*Object)) {
	expanded := p.derive(rows, func(o *Object, to *node) {
		if !o.isPlainCopy() {
			p.add(to, o)
			return
		}
		source := o.Writers[0]
		p.connect(source.Frame.node(source.Arg(1)), to)
		o.onChange = append(o.onChange, func() { p.add(to, o) })
	})
	p.watch(expanded, watcher)
}

func (o *Object) isPlainCopy() bool {
	if o.Class != Variable || len(o.Writers) != 1 || o.isChanged {
		return false
	}
	source := o.Writers[0]
	return source.Frame.At(source.Arg(1)).Op == graph.Element && source.Shape == graph.Struct
}

// change notes a write to an object, other than the first to a whole variable.
func (o *Object) change() {
	root := o.Root()
	watchers := root.onChange
	root.isChanged, root.onChange = true, nil
	for _, watcher := range watchers {
		watcher()
	}
}
