package flow

// A numbering gives atoms the numbers 0, 1, 2 and so on. Few atoms are in more than one numbering of
// a sort, so each atom carries its first number of that sort, which spares most look-ups a map.
type numbering struct {
	sort   numberingSort
	count  int
	others map[*Atom]int
}

type numberingSort uint8

const (
	heapSlots      numberingSort = iota // the objects that one function writes to
	summaryAtoms                        // the atoms of one summary that calls have translated
	numberingSorts                      // how many sorts there are
)

// A number is an atom's place in a numbering.
type number struct {
	in    *numbering
	value int
}

func (n *numbering) find(a *Atom) (value int, found bool) {
	if first := a.numbers[n.sort]; first.in == n || first.in == nil {
		return first.value, first.in == n
	}
	value, found = n.others[a]
	return value, found
}

// of returns a's number, which is the next one if it had none.
func (n *numbering) of(a *Atom) int {
	if value, found := n.find(a); found {
		return value
	}
	if first := &a.numbers[n.sort]; first.in == nil {
		*first = number{n, n.count}
	} else {
		if n.others == nil {
			n.others = map[*Atom]int{}
		}
		n.others[a] = n.count
	}
	n.count++
	return n.count - 1
}
