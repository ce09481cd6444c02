package domain

// A Heap maps the objects of one function, by slot, to their contents. It is a persistent trie,
// so that each block can keep its own, and a join costs only as much as the two sides differ.
type Heap struct {
	root   *heapNode
	levels uint // below the root
}

const (
	heapBits  = 3
	heapWidth = 1 << heapBits
)

// A heapNode has children, or at the lowest level a content.
type heapNode struct {
	children *[heapWidth]*heapNode
	content  Value
}

func (n *heapNode) child(i int) *heapNode {
	if n == nil {
		return nil
	}
	return n.children[i]
}

// branch makes a node and its children in one allocation.
func branch(children [heapWidth]*heapNode) *heapNode {
	both := &struct {
		heapNode
		array [heapWidth]*heapNode
	}{array: children}
	both.children = &both.array
	return &both.heapNode
}

func (h Heap) Get(slot int) (Value, bool) {
	if slot>>(h.levels*heapBits) != 0 {
		return Value{}, false
	}
	n := h.root
	for level := h.levels; level > 0; level-- {
		n = n.child(slot >> ((level - 1) * heapBits) % heapWidth)
	}
	if n == nil {
		return Value{}, false
	}
	return n.content, true
}

func (h Heap) deeper() Heap {
	if h.root != nil {
		h.root = branch([heapWidth]*heapNode{h.root})
	}
	h.levels++
	return h
}

func (h Heap) Set(slot int, content Value) Heap {
	for slot>>(h.levels*heapBits) != 0 {
		h = h.deeper()
	}
	h.root = h.root.set(h.levels, slot, content)
	return h
}

func (n *heapNode) set(level uint, slot int, content Value) *heapNode {
	if level == 0 {
		return &heapNode{content: content}
	}
	var children [heapWidth]*heapNode
	if n != nil {
		children = *n.children
	}
	i := slot >> ((level - 1) * heapBits) % heapWidth
	children[i] = children[i].set(level-1, slot, content)
	return branch(children)
}

// Merge combines two heaps slot by slot; a missing content is passed as an empty one. It reports
// whether the result differs from h.
func (h Heap) Merge(other Heap, combine func(slot int, a, b Value) Value) (Heap, bool) {
	for h.levels < other.levels {
		h = h.deeper()
	}
	for other.levels < h.levels {
		other = other.deeper()
	}
	root := h.root.merge(other.root, h.levels, 0, combine)
	return Heap{root, h.levels}, root != h.root
}

func (n *heapNode) merge(other *heapNode, level uint, slot int, combine func(int, Value, Value) Value) *heapNode {
	if n == other {
		return n
	}
	if level == 0 {
		var a, b Value
		if n != nil {
			a = n.content
		}
		if other != nil {
			b = other.content
		}
		switch content := combine(slot, a, b); {
		case content.Equal(a):
			return n
		case other != nil && content.Equal(b):
			return other
		default:
			return &heapNode{content: content}
		}
	}
	var children [heapWidth]*heapNode
	isN, isOther := n != nil, other != nil
	for i := range children {
		children[i] = n.child(i).merge(other.child(i), level-1, slot<<heapBits|i, combine)
		isN = isN && children[i] == n.child(i)
		isOther = isOther && children[i] == other.child(i)
	}
	switch {
	case isN:
		return n
	case isOther:
		return other
	}
	return branch(children)
}
