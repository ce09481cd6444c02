package cond

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A world gives every source a value, also those that no install shows.
type world struct {
	// texts has the settings that are given, and hidden those whose presence and text Lookup keeps to itself.
	texts  map[string]string
	hidden map[string]bool
	// passes has the outcomes of the tests of other sources.
	passes map[Value]bool
}

func (w world) Lookup(_ Source, name string) (string, Presence) {
	if w.hidden[name] {
		return "", Hidden
	}
	if text, isGiven := w.texts[name]; isGiven {
		return text, Present
	}
	return "", Absent
}

// satisfies decides an atom without the code under test.
func (w world) satisfies(a Atom) bool {
	text, isGiven := w.texts[a.Name]
	if !isGiven {
		text = a.Default
	}
	switch a.Test {
	case Given:
		return isGiven != a.Negated
	case Has:
		return strings.Contains(","+text+",", ","+a.Text+",") != a.Negated
	case Is:
		return (text == a.Text) != a.Negated
	}
	return w.passes[a.Value] != a.Negated
}

// A formula is a condition beside its exact meaning.
type formula struct {
	Cond
	text  string
	holds func(world) bool
	// wasWidened says that it, or one that it is made of, passed a bound.
	wasWidened bool
}

func made(c Cond, text string, holds func(world) bool, parts ...formula) formula {
	return formula{c, text, holds, c.Mentions(Opaque) || slices.ContainsFunc(parts, func(f formula) bool { return f.wasWidened })}
}

func (f formula) and(g formula) formula {
	return made(f.And(g.Cond), "("+f.text+" && "+g.text+")", func(w world) bool { return f.holds(w) && g.holds(w) }, f, g)
}

func (f formula) or(g formula) formula {
	return made(f.Or(g.Cond), "("+f.text+" || "+g.text+")", func(w world) bool { return f.holds(w) || g.holds(w) }, f, g)
}

func (f formula) not() formula {
	return made(f.Not(), "!"+f.text, func(w world) bool { return !f.holds(w) }, f)
}

func (f formula) unless() formula {
	return made(Unless(f.Cond, "it is left"), "unless "+f.text, func(w world) bool { return !f.holds(w) }, f)
}

func switches(n int) (atoms []Atom) {
	for i := range n {
		value := Value{Source: []Source{Flag, Gate}[i%2], Name: fmt.Sprint("on", i), Default: fmt.Sprint(i%3 == 0)}
		atoms = append(atoms, Atom{Value: value, Test: Is, Text: "true"})
	}
	return atoms
}

var (
	mode = Value{Source: Env, Name: "MODE"}

	settingAtoms = append(switches(3),
		Atom{Value: mode, Test: Is}, Atom{Value: mode, Test: Is, Text: "x"}, Atom{Value: mode, Test: Is, Text: "y"},
		Atom{Value: mode, Test: Has, Text: "x"}, Atom{Value: mode, Test: Given},
		// Two sets of flags may define one name with different defaults.
		Atom{Value: Value{Source: Flag, Name: "on0", Default: "false"}, Test: Is, Text: "true"})

	otherAtoms = slices.Concat(On(Data, "")[0], On(Doubt, "unsure")[0], On(CRD, "a")[0], On(CRD, "b")[0],
		On(Field, "a")[0], On(Field, "b")[0], On(Opaque, "a")[0], On(Opaque, "b")[0])
)

// A generator makes formulas and worlds from some atoms.
type generator struct {
	*rand.Rand
	atoms []Atom
}

func newGenerator(atoms ...[]Atom) generator {
	return generator{rand.New(rand.NewPCG(1, 2)), slices.Concat(atoms...)}
}

func (g generator) leaf() formula {
	atom := g.atoms[g.IntN(len(g.atoms))]
	atom.Negated = g.IntN(2) == 0 && atom.hasSides()
	return made(Of(atom), fmt.Sprint([]any{atom.Source, atom.Name, atom.Default, !atom.Negated, atom.Test, atom.Text}), func(w world) bool { return w.satisfies(atom) })
}

func (g generator) formula(depth int) formula {
	if depth == 0 {
		return g.leaf()
	}
	switch f := g.formula(depth - 1); g.IntN(8) {
	case 0:
		return f.not()
	case 1:
		if f.Mentions(Doubt) { // Unless takes such a change not to be made, so it bounds its opposite from above only
			return f
		}
		return f.unless()
	case 2, 3, 4:
		return f.and(g.formula(g.IntN(depth)))
	default:
		return f.or(g.formula(g.IntN(depth)))
	}
}

// large returns an OR of ANDs that is likely to pass one of the bounds.
func (g generator) large() formula {
	terms, atoms := maxTerms+g.IntN(maxTerms), 1+g.IntN(4)
	if g.IntN(2) == 0 {
		terms, atoms = 1+g.IntN(2), maxAtoms+g.IntN(4)
	}
	sum := made(nil, "false", func(world) bool { return false })
	for range terms {
		product := g.leaf()
		for range atoms {
			product = product.and(g.leaf())
		}
		sum = sum.or(product)
	}
	return sum
}

func (g generator) world(hides bool) world {
	w := world{map[string]string{}, map[string]bool{}, map[Value]bool{}}
	for _, atom := range g.atoms {
		texts := []string{"true", "false"}
		if atom.Value == mode {
			texts = []string{"", "x", "y", "x,y"}
		}
		if delete(w.texts, atom.Name); g.IntN(3) > 0 {
			w.texts[atom.Name] = texts[g.IntN(len(texts))]
		}
		w.hidden[atom.Name], w.passes[atom.Value] = hides && g.IntN(8) == 0, g.IntN(2) == 0
	}
	return w
}

func (g generator) worlds(hides bool) (all []world) {
	for range 64 {
		all = append(all, g.world(hides))
	}
	return all
}

func checkUpperBound(t *testing.T, f formula, worlds []world) {
	t.Helper()
	for _, w := range worlds {
		if truth, _ := f.Eval(w); truth == False && f.holds(w) {
			t.Fatalf("%s\nholds in %v,\nbut became %#v", f.text, w, f.Cond)
		}
	}
}

func TestAConditionIsAnUpperBound(t *testing.T) {
	g := newGenerator(settingAtoms, otherAtoms)
	worlds := g.worlds(true)
	for depth := 1; depth <= 6; depth++ {
		for range 3000 {
			f := g.formula(depth)
			for _, f := range []formula{f, f.not(), f.unless()} {
				checkUpperBound(t, f, worlds)
			}
		}
	}
}

// Tests of one source that is no setting are merged, and joined with their other sides. The opposite must survive both.
func TestMergedTestsKeepTheirOpposite(t *testing.T) {
	for _, source := range []Source{CRD, Field, Opaque} {
		g := newGenerator(On(source, "a")[0], On(source, "b")[0], switches(1))
		worlds := g.worlds(false)
		for i := range 5000 {
			f := g.formula(1 + i%6)
			checkUpperBound(t, f.not(), worlds)
			checkUpperBound(t, f.unless(), worlds)
		}
	}
}

func TestTheTwoSidesOfATestAreJoined(t *testing.T) {
	for _, source := range []Source{Flag, CRD, Field, Opaque} {
		value := Value{Source: source, Name: "a"}
		if either := Equal(value, Text("b"), false).Or(Equal(value, Text("b"), true)); !either.IsAlways() {
			t.Errorf("%s: got %#v", source, either)
		}
	}
}

func TestAWidenedConditionIsAnUpperBound(t *testing.T) {
	g, widened := newGenerator(switches(60)), 0
	const rounds = 30
	for range rounds {
		a, b, worlds := g.large(), g.large(), g.worlds(false)
		// A long AND hardly ever holds by chance.
		for _, term := range slices.Concat(a.Cond, b.Cond) {
			for range 4 {
				w := g.world(false)
				for _, atom := range term {
					w.texts[atom.Name] = fmt.Sprint(!atom.Negated)
				}
				worlds = append(worlds, w)
			}
		}
		for _, f := range []formula{a, a.not(), a.unless(), a.not().not(), a.or(b), a.and(b), a.or(b.not()).not()} {
			checkUpperBound(t, f, worlds)
			if len(f.Cond) > maxTerms || slices.ContainsFunc(f.Cond, func(term Term) bool { return len(term) > maxAtoms+2 }) { // Many has two sides
				t.Fatalf("%s is over the bounds: %v", f.text, f.Cond)
			}
		}
		if a.wasWidened {
			widened++
		}
	}
	if widened < rounds/3 {
		t.Errorf("only %d of %d formulas were widened", widened, rounds)
	}
}

func TestASmallConditionOfSettingsIsExact(t *testing.T) {
	g, widened := newGenerator(settingAtoms), 0
	worlds := g.worlds(false)
	const rounds = 10000
	for i := range rounds {
		f := g.formula(1 + i%5)
		if f.wasWidened {
			widened++
			continue
		}
		for _, w := range worlds {
			if truth, _ := f.Eval(w); truth != map[bool]Truth{true: True, false: False}[f.holds(w)] {
				t.Fatalf("%s\nis %t in %v,\nbut became %#v", f.text, f.holds(w), w, f.Cond)
			}
		}
	}
	if widened > rounds/100 {
		t.Errorf("%d of %d small formulas were widened", widened, rounds)
	}
}
