package domain

import (
	"math"
	"strconv"

	"github.com/kubevet/kubevet/internal/flow/model"
)

const TopID = 0

// A Universe makes the atoms of one package, and holds those that all its functions share.
type Universe struct {
	count int32
	Top   *Atom // what a value becomes when it passes a bound
	Zero  *Atom
	// Anything and nothing are those two as values.
	Anything, Nothing Value
	shared            map[sharedKey]*Atom
	// Lost holds the atoms that a bound dropped from a value since it was last emptied.
	Lost []*Atom
	// Truncated holds the keys of the fields that were read too deep to be followed.
	Truncated map[string]bool
	// Passed names the last bound that dropped one.
	Passed string
	// Work counts the alternatives joined in the current function, which may not pass budget.
	Work, Budget int
	// Shortcut is the unresolved call that counts as made on both sides of the current join.
	Shortcut CallNumber
	scratch  []Ref // for alternatives that are not yet a value
	loose    []Ref // see Joiner
}

type sharedKey struct {
	kind AtomKind
	name string
	pos  Pos
}

// overBudget is the panic by which Spend returns to Within.
type overBudget struct{}

// Spend counts work, and ends it if the budget is used up.
func (u *Universe) Spend(work int) {
	if u.Work += work; u.Work > u.Budget {
		panic(overBudget{})
	}
}

// Within does the work on one function under a budget of its own, and reports whether that was enough.
func (u *Universe) Within(budget int, work func()) (finished bool) {
	outerWork, outerBudget, outerLost, outerPassed, outerLoose := u.Work, u.Budget, u.Lost, u.Passed, len(u.loose)
	defer func() {
		u.loose = u.loose[:outerLoose]
		u.Work, u.Budget, u.Lost, u.Passed = outerWork, outerBudget, outerLost, outerPassed
		if cause := recover(); cause != nil && cause != (overBudget{}) {
			panic(cause)
		}
	}()
	u.Work, u.Budget, u.Lost, u.Passed = 0, budget, nil, ""
	work()
	return true
}

func NewUniverse() *Universe {
	u := &Universe{Budget: math.MaxInt, shared: map[sharedKey]*Atom{}, Truncated: map[string]bool{}}
	u.Top = u.Add(&Atom{Kind: Unknown})
	u.Zero = u.Add(&Atom{Kind: Zero})
	u.Anything, u.Nothing = Only(u.Top), Only(u.Zero)
	return u
}

func (u *Universe) Add(a *Atom) *Atom {
	a.ID = u.count
	u.count++
	a.Root, a.alone[0].Atom = a, a
	if a.Parent != nil {
		a.Depth = a.Parent.Depth + 1
		if a.Kind >= FieldAddr {
			a.Root = a.Parent.Root
		}
	}
	return a
}

// Named returns the one Const, Func or Global of that name and position.
func (u *Universe) Named(kind AtomKind, name string, pos Pos) *Atom {
	key := sharedKey{kind, name, pos}
	a := u.shared[key]
	if a == nil {
		a = u.Add(&Atom{Kind: kind, Name: name, Pos: pos})
		u.shared[key] = a
	}
	return a
}

// Step returns the one atom of that kind and name whose Parent is parent.
func (u *Universe) Step(parent *Atom, kind AtomKind, name string) *Atom {
	for _, child := range parent.children {
		if child.Kind == kind && child.Name == name {
			return child
		}
	}
	switch {
	case parent == u.Zero:
		return parent
	case parent == u.Top && kind != Field && kind != FieldAddr:
		return parent
	case parent.Depth >= MaxDepth || isRecursive(parent, name):
		u.Truncated[name], u.Passed = true, "fields followed from one variable"
		u.Lost = append(u.Lost, parent)
		return u.Top
	}
	child := u.Add(&Atom{Kind: kind, Parent: parent, Name: name})
	if kind == Havoc && name != "" {
		number, _ := strconv.Atoi(name)
		child.Call = CallNumber(number)
	}
	parent.children = append(parent.children, child)
	return child
}

// isRecursive reports whether the steps to a have already taken this field twice, as in a walk
// down a linked list.
func isRecursive(a *Atom, name string) bool {
	if name == "" || name == model.Element {
		return false
	}
	var later *Atom
	for ; a != a.Root; a = a.Parent {
		if a.Name != name {
			continue
		}
		if later != nil && mayShareOwner(a, later) {
			return true
		}
		later = a
	}
	return false
}

func mayShareOwner(a, b *Atom) bool { return a.Owner == b.Owner || a.Owner == "" || b.Owner == "" }
