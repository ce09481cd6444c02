package flow

import (
	"math"
	"strconv"
)

const unknownID = 0

// A universe makes the atoms of one package, and holds those that all its functions share.
type universe struct {
	count   int32
	unknown *Atom // what a value becomes when it passes a bound
	zero    *Atom
	// anything and nothing are those two as values.
	anything, nothing Value
	shared            map[sharedKey]*Atom
	// lost holds the atoms that a bound dropped from a value since it was last emptied.
	lost []*Atom
	// blurred holds the keys of the fields that were read too deep to be followed.
	blurred map[string]bool
	// passed names the last bound that dropped one.
	passed string
	// work counts the alternatives joined in the current function, which may not pass budget.
	work, budget int
	// shortcut is the pending call that counts as made on both sides of the current join.
	shortcut callNumber
	scratch  []Ref // for alternatives that are not yet a value
}

type sharedKey struct {
	kind AtomKind
	name string
	pos  Pos
}

// overBudget is the panic that ends the analysis of a function.
type overBudget struct{}

func (u *universe) spend(work int) {
	if u.work += work; u.work > u.budget {
		panic(overBudget{})
	}
}

func newUniverse() *universe {
	u := &universe{budget: math.MaxInt, shared: map[sharedKey]*Atom{}, blurred: map[string]bool{}}
	u.unknown = u.add(&Atom{Kind: Opaque})
	u.zero = u.add(&Atom{Kind: Zero})
	u.anything, u.nothing = only(u.unknown), only(u.zero)
	return u
}

func (u *universe) add(a *Atom) *Atom {
	a.id = u.count
	u.count++
	a.root, a.alone[0].Atom = a, a
	if a.Parent != nil {
		a.depth = a.Parent.depth + 1
		if a.Kind >= Address {
			a.root = a.Parent.root
		}
	}
	return a
}

// named returns the one Const, Func or Global of that name and position.
func (u *universe) named(kind AtomKind, name string, pos Pos) *Atom {
	key := sharedKey{kind, name, pos}
	a := u.shared[key]
	if a == nil {
		a = u.add(&Atom{Kind: kind, Name: name, Pos: pos})
		u.shared[key] = a
	}
	return a
}

// step returns the one atom of that kind and name whose Parent is parent.
func (u *universe) step(parent *Atom, kind AtomKind, name string) *Atom {
	for _, child := range parent.children {
		if child.Kind == kind && child.Name == name {
			return child
		}
	}
	switch {
	case parent == u.zero:
		return parent
	case parent == u.unknown && kind != Field && kind != Address:
		return parent
	case parent.depth >= maxDepth || isRecursive(parent, name):
		u.blurred[name], u.passed = true, "fields followed from one variable"
		u.lost = append(u.lost, parent)
		return u.unknown
	}
	child := u.add(&Atom{Kind: kind, Parent: parent, Name: name})
	if number, err := strconv.Atoi(name); kind == Changed && err == nil {
		child.call = callNumber(number)
	}
	parent.children = append(parent.children, child)
	return child
}

// isRecursive reports whether the steps to a have already taken this field twice, as in a walk
// down a linked list.
func isRecursive(a *Atom, name string) bool {
	if name == "" || name == Element {
		return false
	}
	var later *Atom
	for ; a != a.root; a = a.Parent {
		if a.Name != name {
			continue
		}
		if later != nil && (a.Owner == later.Owner || a.Owner == "" || later.Owner == "") {
			return true
		}
		later = a
	}
	return false
}
