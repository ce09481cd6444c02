package domain

// A Numbering gives atoms the numbers 0, 1, 2 and so on. Few atoms are in more than one numbering of
// a kind, so each atom carries its first number of that kind, which spares most look-ups a map.
type Numbering struct {
	Kind   numberingKind
	Count  int
	others map[*Atom]int
}

type numberingKind uint8

const (
	HeapSlots      numberingKind = iota // the objects that one function writes to
	SummaryAtoms                        // the atoms of one summary that calls have translated
	numberingKinds                      // how many kinds there are
)

// A number is an atom's place in a numbering.
type number struct {
	in    *Numbering
	value int
}

func (n *Numbering) Find(a *Atom) (value int, found bool) {
	if first := a.numbers[n.Kind]; first.in == n || first.in == nil {
		return first.value, first.in == n
	}
	value, found = n.others[a]
	return value, found
}

// Of returns a's number, which is the next one if it had none.
func (n *Numbering) Of(a *Atom) int {
	if value, found := n.Find(a); found {
		return value
	}
	if first := &a.numbers[n.Kind]; first.in == nil {
		*first = number{n, n.Count}
	} else {
		if n.others == nil {
			n.others = map[*Atom]int{}
		}
		n.others[a] = n.Count
	}
	n.Count++
	return n.Count - 1
}
