package flow

import (
	"fmt"
	"go/token"
	"math/rand/v2"
	"slices"
	"testing"
)

// A dealer makes random values over a few atoms.
type dealer struct {
	*rand.Rand
	memory         *memory
	atoms, objects []*Atom
}

type openLibrary struct{ Library }

func (openLibrary) IsClosed(string) bool { return false }

func newAnalyzer() *analyzer {
	a := &analyzer{universe: newUniverse(), library: openLibrary{}, positions: positionTable{fset: token.NewFileSet(), index: map[token.Position]Pos{}}}
	return a
}

func newDealer(seed uint64) dealer {
	a := newAnalyzer()
	d := dealer{Rand: rand.New(rand.NewPCG(seed, 0)), memory: &memory{analyzer: a, universe: a.universe, slots: &numbering{sort: heapSlots}}}
	for i := range 3 {
		param, site := d.memory.universe.add(&Atom{Kind: Param, Name: fmt.Sprint("p", i), serial: int32(i)}), d.memory.universe.add(&Atom{Kind: Site, serial: int32(i)})
		d.objects = append(d.objects, param, site)
		d.atoms = append(d.atoms, param, site, d.memory.universe.step(param, Content, ""), d.memory.universe.step(site, Zero, ""), d.memory.universe.named(Const, fmt.Sprint("c", i), 0))
	}
	return d
}

func (d dealer) value(depth int) Value {
	var refs []Ref
	for range 1 + d.IntN(3) {
		refs = append(refs, Ref{Atom: d.atoms[d.IntN(len(d.atoms))], nonZero: d.IntN(3) == 0, Screened: d.IntN(3) == 0, restored: d.IntN(5) == 0})
	}
	v := d.memory.universe.collect(refs)
	for _, key := range []string{"a", "b"} {
		if depth > 0 && d.IntN(2) == 0 {
			v = v.with(key, d.value(depth-1))
		}
	}
	return v
}

func (d dealer) anyHeap() heap {
	d.memory.heap = heap{}
	for _, object := range d.objects {
		if d.IntN(2) == 0 {
			d.memory.setContent(object, d.value(1))
		}
	}
	return d.memory.heap
}

// checkLaws holds a join to the laws of a semilattice.
func checkLaws[T any](t *testing.T, seed uint64, a, b, c T, join func(T, T) T, equal func(T, T) bool) {
	t.Helper()
	for law, holds := range map[string]bool{
		"idempotent":  equal(join(a, a), a),
		"commutative": equal(join(a, b), join(b, a)),
		"associative": equal(join(join(a, b), c), join(a, join(b, c))),
		"absorbing":   equal(join(join(a, b), b), join(a, b)),
	} {
		if !holds {
			t.Errorf("seed %d: the join is not %s", seed, law)
		}
	}
}

func TestJoinLaws(t *testing.T) {
	for seed := range uint64(1000) {
		d := newDealer(seed)
		checkLaws(t, seed, d.value(2), d.value(2), d.value(2), d.memory.universe.join, Value.equal)
		if v := d.value(2); !d.memory.universe.join(v, Value{}).equal(v) || !d.memory.universe.join(Value{}, v).equal(v) {
			t.Errorf("seed %d: the empty value adds to %s", seed, v)
		}
		checkLaws(t, seed, d.anyHeap(), d.anyHeap(), d.anyHeap(),
			func(a, b heap) heap { joined, _ := d.memory.joinHeaps(a, b); return joined },
			func(a, b heap) bool {
				return !slices.ContainsFunc(d.objects, func(object *Atom) bool {
					v, _ := d.memory.written(a, object)
					w, _ := d.memory.written(b, object)
					return !v.equal(w)
				})
			})
	}
}

// A summary that is passed on by one package after another must stay what it was.
func TestCodecRoundTrip(t *testing.T) {
	for seed := range uint64(1000) {
		d := newDealer(seed)
		stores := []stored{{d.objects[0], d.value(2)}, {d.objects[1], d.value(2)}}
		event := func(p *pending) *Event {
			return &Event{Kind: "kind", Name: "name", Args: []Value{d.value(1)}, Guards: []Guard{{d.value(0), true}}, Timing: Timing(d.IntN(3)), Conditional: true, pending: p}
		}
		s := &summary{
			arity: 3, traits: Traits(d.Uint32()), results: []Value{d.value(2)}, stores: stores, escapes: d.objects[:2],
			events: []*Event{event(nil)}, precedes: []bitset{{1}}, ends: []callNumber{0, 1},
			calls: []*Event{event(&pending{number: 1, results: []Value{d.value(0)}, scalars: 2, sweeps: true, follows: []callNumber{0}, given: d.objects[:1], stores: stores})},
		}
		first, second := newAnalyzer(), newAnalyzer()
		once := first.codec().decode("", d.memory.analyzer.codec().encode(s))
		if got, want := describe(once), describe(s); got != want {
			t.Fatalf("seed %d: decoded\n%s\nfrom\n%s", seed, got, want)
		}
		data := first.codec().encode(once)
		if again := second.codec().encode(second.codec().decode("", data)); describe(second.codec().decode("", again)) != describe(s) {
			t.Fatalf("seed %d: a second round changes the summary", seed)
		}
	}
}

// describe spells out a summary in terms that do not depend on the order of its atoms.
func describe(s *summary) string {
	var atom func(*Atom) string
	atom = func(a *Atom) string {
		if a == nil {
			return ""
		}
		return fmt.Sprint(atom(a.Parent), "/", a.Kind, a.Name, a.serial)
	}
	var value func(Value) string
	value = func(v Value) string {
		var parts []string
		for _, r := range v.Refs {
			parts = append(parts, fmt.Sprint(atom(r.Atom), r.nonZero, r.Screened, r.restored))
		}
		slices.Sort(parts)
		for _, m := range v.fields {
			parts = append(parts, m.key+value(m.value))
		}
		return fmt.Sprint(parts)
	}
	text := fmt.Sprintln(s.arity, s.traits, value(s.results[0]), atom(s.escapes[1]), s.precedes, s.ends)
	p := s.calls[0].pending
	for _, stored := range slices.Concat(s.stores, p.stores) {
		text += fmt.Sprintln(atom(stored.object), value(stored.content))
	}
	for _, e := range slices.Concat(s.events, s.calls) {
		text += fmt.Sprintln(e.Kind, e.Name, e.Timing, e.Conditional, value(e.Args[0]), value(e.Guards[0].Value), e.Guards[0].Zero)
	}
	return text + fmt.Sprintln(p.number, p.scalars, p.sweeps, p.follows, value(p.results[0]), atom(p.given[0]))
}
