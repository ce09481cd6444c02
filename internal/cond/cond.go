// Package cond says under which settings a program does something.
//
// A condition is an OR of ANDs of tests. It is always an upper bound: where a test cannot be named, or a
// condition grows too large, it is widened, so that False means that the thing never happens.
package cond

import (
	"cmp"
	"slices"
	"strings"
)

// A Source says where a value comes from.
type Source string

// The sources. An install gives the first four their values.
const (
	Flag    Source = "flag"
	Env     Source = "environment"
	Command Source = "command"
	Gate    Source = "gate"

	Constant Source = "constant"
	// Pod is the namespace of the pod, as its service account's files tell it.
	Pod Source = "pod"
	// CRD is what discovery says that the server has.
	CRD Source = "crd"
	// Opaque is a setting that no install shows, such as a key of a configuration file.
	Opaque Source = "opaque"
	// Field is a field of a custom resource's spec, and Data anything else that is met at run time.
	Field Source = "field"
	Data  Source = "data"
	// Doubt is no value. It marks what the analysis could neither show nor rule out.
	Doubt Source = "doubt"
)

// IsSetting reports whether an install can give the source a value.
func (s Source) IsSetting() bool { return s == Flag || s == Env || s == Command || s == Gate }

// A Value is one thing that a string, a number or a boolean may be.
type Value struct {
	Source Source `json:"source"`
	// Name is the text of a constant, and else names the source.
	Name string `json:"name,omitempty"`
	// Default is what a flag or a gate is when it is not given, unless NoDefault says that this is not known.
	Default   string `json:"default,omitempty"`
	NoDefault bool   `json:"noDefault,omitempty"`
	// Variable is the one of the environment that a flag which is not given takes, before its Default.
	Variable string `json:"variable,omitempty"`
}

// Text returns a constant.
func Text(text string) Value { return Value{Source: Constant, Name: text} }

// A Test is what is asked of a setting.
type Test string

// The tests.
const (
	Is    Test = "is"
	Has   Test = "has" // as one of its parts between commas
	Given Test = "given"
	// Contains is of any part of its text.
	Contains Test = "contains"
)

// An Atom is one test. Only a setting has a Test and a Text: of other sources nothing can be asked, and Negated only tells
// the two sides of a branch apart, so that they can be joined again.
type Atom struct {
	Value
	Test    Test   `json:"test,omitempty"`
	Text    string `json:"text,omitempty"`
	Negated bool   `json:"negated,omitempty"`
	// IsRough says that it also stands for other tests of its source, so that its two sides may leave a gap.
	IsRough bool `json:"isRough,omitempty"`
}

// and returns one atom for two that compare as the same.
func (a Atom) and(b Atom) Atom {
	a.IsRough = a.IsRough || a != b && a.hasSides()
	return a
}

// compare orders the atoms of a Term. Two of one source that is no setting count as the same, which keeps conditions small.
// It takes pointers and stops at the first difference, since conditions spend most of their time here.
func (a *Atom) compare(b *Atom) int {
	switch {
	case a.Source != b.Source:
		return strings.Compare(string(a.Source), string(b.Source))
	case !a.Source.IsSetting():
	case a.Name != b.Name:
		return strings.Compare(a.Name, b.Name)
	case a.Test != b.Test:
		return strings.Compare(string(a.Test), string(b.Test))
	case a.Text != b.Text:
		return strings.Compare(a.Text, b.Text)
	case a.Default != b.Default:
		return strings.Compare(a.Default, b.Default)
	case a.NoDefault != b.NoDefault:
		return compareBools(a.NoDefault, b.NoDefault)
	}
	return compareBools(a.Negated, b.Negated)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// excludes reports whether two atoms cannot both hold.
func (a Atom) excludes(b Atom) bool {
	if !a.Source.IsSetting() || a.Value != b.Value || a.Test != b.Test {
		return false
	}
	if a.Text == b.Text {
		return a.Negated != b.Negated
	}
	return a.Test == Is && !a.Negated && !b.Negated
}

// A Term holds if all its atoms do. They are sorted.
type Term []Atom

// find returns where an atom is, or else where it belongs.
func (t Term) find(atom *Atom) (int, bool) {
	for i := range t {
		if order := t[i].compare(atom); order >= 0 {
			return i, order == 0
		}
	}
	return len(t), false
}

func (t Term) has(atom Atom) bool {
	_, found := t.find(&atom)
	return found
}

// covers reports whether t holds wherever other does.
func (t Term) covers(other Term) bool {
	for i := range t {
		if len(t)-i > len(other) {
			return false
		}
		at, found := other.find(&t[i])
		if !found {
			return false
		}
		other = other[at+1:]
	}
	return true
}

// within returns t, with the atoms marked that now stand for those of another term too.
func (t Term) within(other Term) Term {
	marked := slices.Clone(t)
	for _, atom := range other {
		if i, found := t.find(&atom); found {
			marked[i] = t[i].and(atom)
		}
	}
	return marked
}

// A Cond holds if one of its terms does. The zero Cond never holds. It is never changed once made.
type Cond []Term

// The bounds of a condition.
const (
	maxTerms = 12
	maxAtoms = 12
)

// Always holds whatever the settings, and Sometimes depends on data alone.
var (
	Always    = Cond{{}}
	Sometimes = On(Data, "")
)

// On returns the condition that depends on a source of which nothing can be asked.
func On(source Source, name string) Cond { return Cond{{{Value: Value{Source: source, Name: name}}}} }

// Of returns the condition of one test.
func Of(atom Atom) Cond { return Cond{{atom}} }

// If returns Always or the condition that never holds.
func If(holds bool) Cond {
	if holds {
		return Always
	}
	return nil
}

// IsNever reports whether the condition cannot hold.
func (c Cond) IsNever() bool { return len(c) == 0 }

// IsAlways reports whether it depends on nothing.
func (c Cond) IsAlways() bool { return len(c) == 1 && len(c[0]) == 0 }

// Mentions reports whether an atom has one of the sources.
func (c Cond) Mentions(sources ...Source) bool {
	return slices.ContainsFunc(c, func(t Term) bool {
		return slices.ContainsFunc(t, func(atom Atom) bool { return slices.Contains(sources, atom.Source) })
	})
}

// Covers reports whether c plainly holds wherever other does.
func (c Cond) Covers(other Cond) bool {
	return !slices.ContainsFunc(other, func(t Term) bool { return !c.coversTerm(t) })
}

func (c Cond) coversTerm(t Term) bool {
	return slices.ContainsFunc(c, func(own Term) bool { return own.covers(t) })
}

// Or returns the condition that either holds.
func (c Cond) Or(other Cond) Cond {
	switch {
	case c.Covers(other):
		return c
	case other.Covers(c):
		return other
	}
	union := slices.Clone(c)
	for _, t := range other {
		union = union.with(t)
	}
	return union.bounded()
}

// with adds a term in place.
func (c Cond) with(t Term) Cond {
	if c.coversTerm(t) {
		return c
	}
	for _, own := range c {
		if shorter, ok := resolve(own, t); ok {
			return c.with(shorter)
		}
	}
	c = append(slices.DeleteFunc(c, t.covers), t)
	for i, own := range c {
		if shorter, ok := resolve(t, own); ok {
			return slices.Delete(c, i, i+1).with(shorter)
		}
	}
	return c
}

// hasSides reports whether the opposite of an atom can be told from it.
func (a Atom) hasSides() bool { return a.Source != Data && a.Source != Doubt }

// resolve takes a test out of b, where a has its other side: beside "x and y", "not x and y and z" is "y and z".
// A test of data in a is carried over, since it may always pass. One takes the place of a rough test.
func resolve(a, b Term) (Term, bool) {
	for i, atom := range b {
		if atom.Negated = !atom.Negated; !atom.hasSides() {
			continue
		}
		at, found := a.find(&atom)
		if !found || a[at].Name != atom.Name {
			continue
		}
		isShared := func(own Atom) bool { return own.compare(&b[i]) != 0 && b.has(own) }
		if slices.ContainsFunc(a, func(own Atom) bool { return own != a[at] && own.Source != Data && !isShared(own) }) {
			continue
		}
		rest := slices.Delete(b.within(a), i, i+1)
		if a.has(Sometimes[0][0]) || atom.IsRough || a[at].IsRough {
			rest, _ = join(rest, Sometimes[0])
		}
		return rest, true
	}
	return nil, false
}

// bounded keeps the shortest terms, and puts one in place of the rest that has what those share.
func (c Cond) bounded() Cond {
	if len(c) <= maxTerms {
		return c
	}
	slices.SortStableFunc(c, func(a, b Term) int { return cmp.Compare(len(a), len(b)) })
	kept, rest := c[:maxTerms-1], c[maxTerms-1:]
	shared := slices.DeleteFunc(slices.Clone(rest[0]), func(atom Atom) bool {
		return slices.ContainsFunc(rest, func(t Term) bool { return !t.has(atom) })
	})
	for _, t := range rest {
		shared = shared.within(t)
	}
	widened, _ := join(shared, Many[0])
	return kept.with(widened)
}

// Many stands for more tests of settings than a condition keeps.
var Many = Of(Atom{Value: Value{Source: Opaque, Name: "one of many settings"}, IsRough: true})

// And returns the condition that both hold.
func (c Cond) And(other Cond) Cond {
	switch {
	case c.IsNever() || other.IsAlways():
		return c
	case other.IsNever() || c.IsAlways():
		return other
	case other.Covers(c):
		return c.within(other)
	}
	var product Cond
	var scratch [2 * maxAtoms]Atom // most of the terms are covered by an earlier one, and need no memory of their own
	for _, a := range c {
		for _, b := range other {
			switch both, isNew, possible := joinIn(scratch[:0], a, b); {
			case !possible || product.coversTerm(both):
			case isNew:
				product = product.with(slices.Clone(both))
			default:
				product = product.with(a)
			}
		}
	}
	return product.bounded()
}

// within is And, for another condition that covers c.
func (c Cond) within(other Cond) Cond {
	if !other.Mentions(CRD, Opaque, Field) {
		return c
	}
	marked := make(Cond, len(c))
	for i, t := range c {
		marked[i] = t.within(other[slices.IndexFunc(other, func(own Term) bool { return own.covers(t) })])
	}
	return marked
}

func join(a, b Term) (Term, bool) {
	both, _, possible := joinIn(nil, a, b)
	return both, possible
}

// joinIn returns the term that holds where both do. Most joins add nothing to a. If this one isNew, it is built in room.
func joinIn(room, a, b Term) (both Term, isNew, possible bool) {
	both = a
	for _, atom := range b {
		if slices.ContainsFunc(a, atom.excludes) {
			return nil, false, false
		}
		if len(both) >= maxAtoms && atom.Source.IsSetting() {
			atom = Many[0][0]
		}
		i, found := both.find(&atom)
		if found && both[i].and(atom).IsRough == both[i].IsRough {
			continue
		}
		if !isNew {
			both, isNew = append(slices.Grow(room, len(a)+len(b)), a...), true
		}
		if found {
			both[i].IsRough = true
		} else {
			both = slices.Insert(both, i, atom)
		}
	}
	return both, isNew, true
}

// Not returns an upper bound of the opposite. A test of anything but a setting may fail whenever it may hold.
func (c Cond) Not() Cond {
	opposite := Always
	for _, t := range c {
		var fails Cond
		for _, atom := range t {
			// Or keeps only one of the terms that differ in the name of such a test, and its opposite stands for all of theirs.
			atom.IsRough = !atom.Source.IsSetting()
			if atom.Negated = !atom.Negated; !atom.hasSides() {
				atom = Sometimes[0][0]
			}
			fails = fails.Or(Of(atom))
		}
		opposite = opposite.And(fails)
	}
	return opposite
}

// Equal returns the condition that two values are, or are not, the same.
func Equal(a, b Value, negated bool) Cond {
	if a.Source == Constant {
		a, b = b, a
	}
	switch {
	case a.Source == Constant && (a.Name == b.Name) != negated:
		return Always
	case a.Source == Constant:
		return nil
	case a.Source == Pod && b == Text("") && !negated:
		return nil
	case a.Source == Pod && b == Text(""):
		return Always
	case b.Source != Constant && (a.Source == Data || b.Source == Data):
		return Sometimes // as when an object's name is compared with a setting
	case b.Source != Constant, !a.Source.IsSetting():
		test := Atom{Value: a.Obscured()}
		test.Negated = negated && test.hasSides()
		return Of(test)
	case b.Name == "false" && a.Source != Env:
		b.Name, negated = "true", !negated
	}
	return Of(Atom{Value: a, Test: Is, Text: b.Name, Negated: negated})
}

// DependsOn returns the condition of a test of a value, where the test itself is not understood.
func DependsOn(v Value) Cond {
	v = v.Obscured()
	return On(v.Source, v.Name)
}

// Obscured returns what can be said of anything that is computed from the value.
func (v Value) Obscured() Value {
	switch {
	case v.Source.IsSetting():
		return Value{Source: Opaque, Name: v.String()}
	case v.Source == Constant, v.Source == Pod:
		return Value{Source: Data}
	}
	return v
}

// Unless returns the condition under which a setting is left as it was, given the one under which code changes it.
// Tests of data on the way to that change are taken to pass, so what depends on their failing is in Doubt.
// If all of the change is in doubt, so is its opposite.
func Unless(changed Cond, doubt string) Cond {
	sure := WithNo(changed, Doubt)
	if sure.IsNever() {
		sure = changed
	}
	if sure.Mentions(Data, Doubt) {
		return Without(sure, Data, Doubt).Not().Or(On(Doubt, doubt))
	}
	return sure.Not()
}

// WithNo returns the terms of a condition that have no test of a source.
func WithNo(c Cond, source Source) Cond {
	return slices.DeleteFunc(slices.Clone(c), func(t Term) bool { return Cond{t}.Mentions(source) })
}

// Without returns a condition with its tests of some sources taken to pass.
func Without(c Cond, sources ...Source) (wider Cond) {
	for _, t := range c {
		wider = wider.Or(Cond{slices.DeleteFunc(slices.Clone(t), func(atom Atom) bool { return slices.Contains(sources, atom.Source) })})
	}
	return wider
}
