package link

// A node is the set of objects that one reference may point to. It only grows.
type node struct {
	objects []*Object
	members idSet // see isAmong
	// passed counts the objects that the successors and the watchers have had.
	passed     int32
	isChanged  bool
	successors []*node
	watchers   []func(*Object)
}

func (n *node) has(o *Object) bool { return isAmong(o, n.objects, n.members) }

func (p *Program) add(n *node, o *Object) {
	if p.work++; n.has(o) {
		return
	}
	n.objects = append(n.objects, o)
	n.members.track(n.objects)
	if len(n.successors)+len(n.watchers) == 0 {
		n.passed = int32(len(n.objects))
	} else if !n.isChanged {
		n.isChanged, p.changed = true, append(p.changed, n)
	}
}

// single returns the node that has one object alone.
func (p *Program) single(o *Object) *node {
	if o.self == nil {
		o.self = &node{objects: []*Object{o}, passed: 1}
	}
	return o.self
}

func (n *node) isSingle() bool { return len(n.objects) == 1 && n.objects[0].self == n }

// connect makes all that is in one node flow to another. Either may be nil, for a value that is not followed.
func (p *Program) connect(from, to *node) {
	if from == nil || to == nil || from == to {
		return
	}
	if !from.isSingle() {
		from.successors = append(from.successors, to)
	}
	for _, o := range from.objects[:from.passed] {
		p.add(to, o)
	}
}

// watch calls a function once with each object that a node has or gets.
func (p *Program) watch(n *node, watcher func(*Object)) {
	if n == nil {
		return
	}
	if !n.isSingle() {
		n.watchers = append(n.watchers, watcher)
	}
	for _, o := range n.objects[:n.passed] {
		p.work++
		watcher(o)
	}
}

// derive returns a node that each object of another adds to.
func (p *Program) derive(from *node, step func(o *Object, to *node)) *node {
	to := &node{}
	p.watch(from, func(o *Object) { step(o, to) })
	return to
}

func (p *Program) propagate(n *node) {
	// Whoever joins from here on is given these objects as it joins.
	fresh, successors, watchers := n.objects[n.passed:], n.successors, n.watchers
	n.passed, n.isChanged = int32(len(n.objects)), false
	for _, to := range successors {
		for _, o := range fresh {
			p.add(to, o)
		}
	}
	for _, watcher := range watchers {
		for _, o := range fresh {
			p.work++
			watcher(o)
		}
	}
}

func (n *node) list() []*Object {
	if n == nil {
		return nil
	}
	return n.objects
}
