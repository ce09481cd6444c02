package flow_test

import (
	"fmt"
	"go/token"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A dealer makes random values over a few atoms.
type dealer struct {
	*rand.Rand
	memory         *memory.Memory
	atoms, objects []*domain.Atom
}

func newCodec(universe *domain.Universe) *summary.Codec {
	positions := &summary.Positions{Fset: token.NewFileSet(), Index: map[token.Position]domain.Pos{}}
	return &summary.Codec{Universe: universe, Positions: positions, IsModelled: func(string) bool { return false }}
}

func newDealer(seed uint64) dealer {
	u := domain.NewUniverse()
	d := dealer{Rand: rand.New(rand.NewPCG(seed, 0)), memory: new(memory.New(u, nil, false))}
	for i := range 3 {
		param := u.Add(&domain.Atom{Kind: domain.Param, Name: fmt.Sprint("p", i), Serial: int32(i)})
		site := u.Add(&domain.Atom{Kind: domain.Alloc, Serial: int32(i)})
		constant := u.Named(domain.Const, fmt.Sprint("c", i), 0)
		d.objects = append(d.objects, param, site)
		d.atoms = append(d.atoms, param, site, u.Step(param, domain.Deref, ""), u.Step(site, domain.Zero, ""), constant)
	}
	return d
}

func (d dealer) value(depth int) domain.Value {
	var refs []domain.Ref
	for range 1 + d.IntN(3) {
		refs = append(refs, domain.Ref{Atom: d.atoms[d.IntN(len(d.atoms))], NonZero: d.IntN(3) == 0, NotEqual: d.IntN(3) == 0, Restored: d.IntN(5) == 0})
	}
	v := d.memory.Universe.Collect(refs)
	for _, key := range []string{"a", "b"} {
		if depth > 0 && d.IntN(2) == 0 {
			v = v.With(key, d.value(depth-1))
		}
	}
	return v
}

func (d dealer) anyHeap() domain.Heap {
	d.memory.Heap = domain.Heap{}
	for _, object := range d.objects {
		if d.IntN(2) == 0 {
			d.memory.SetContent(object, d.value(1))
		}
	}
	return d.memory.Heap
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
		checkLaws(t, seed, d.value(2), d.value(2), d.value(2), d.memory.Universe.Join, domain.Value.Equal)
		if v := d.value(2); !d.memory.Universe.Join(v, domain.Value{}).Equal(v) || !d.memory.Universe.Join(domain.Value{}, v).Equal(v) {
			t.Errorf("seed %d: the empty value adds to %s", seed, v)
		}
		checkLaws(t, seed, d.anyHeap(), d.anyHeap(), d.anyHeap(),
			func(a, b domain.Heap) domain.Heap { joined, _ := d.memory.JoinHeaps(a, b); return joined },
			func(a, b domain.Heap) bool {
				return !slices.ContainsFunc(d.objects, func(object *domain.Atom) bool {
					v, _ := d.memory.Written(a, object)
					w, _ := d.memory.Written(b, object)
					return !v.Equal(w)
				})
			})
	}
}

// A summary that is passed on by one package after another must stay what it was.
func TestCodecRoundTrip(t *testing.T) {
	for seed := range uint64(1000) {
		d := newDealer(seed)
		stores := []summary.Stored{{Object: d.objects[0], Content: d.value(2)}, {Object: d.objects[1], Content: d.value(2)}}
		event := func(p *summary.UnresolvedCall) *summary.Event {
			return &summary.Event{
				Kind: "kind", Name: "name", Args: []domain.Value{d.value(1)}, Guards: []summary.Guard{{Value: d.value(0), Zero: true}},
				Timing: summary.Timing(d.IntN(3)), Conditional: true, Unresolved: p,
			}
		}
		s := &summary.Function{
			Arity: 3, Traits: model.Traits(d.Uint32()), Results: []domain.Value{d.value(2)}, Stores: stores, Escapes: d.objects[:2],
			Events: []*summary.Event{event(nil)}, Precedes: []summary.Bitset{{1}}, Ends: []domain.CallNumber{0, 1},
			EscapesInCallbacks: d.objects[1:2], Presumed: model.Presumption{Zero: 2, Set: 1},
			Calls: []*summary.Event{event(&summary.UnresolvedCall{
				Number: 1, Results: []domain.Value{d.value(0)}, Scalars: 2, Sweeps: true,
				Follows: []domain.CallNumber{0}, Given: d.objects[:1], Stores: stores,
			})},
		}
		first, second := newCodec(domain.NewUniverse()), newCodec(domain.NewUniverse())
		once := first.Decode("", newCodec(d.memory.Universe).Encode(s))
		if got, want := describe(once), describe(s); got != want {
			t.Fatalf("seed %d: decoded\n%s\nfrom\n%s", seed, got, want)
		}
		data := first.Encode(once)
		if again := second.Encode(second.Decode("", data)); describe(second.Decode("", again)) != describe(s) {
			t.Fatalf("seed %d: a second round changes the summary", seed)
		}
	}
}

// describe spells out a summary in terms that do not depend on the order of its atoms.
func describe(s *summary.Function) string {
	var atom func(*domain.Atom) string
	atom = func(a *domain.Atom) string {
		if a == nil {
			return ""
		}
		return fmt.Sprint(atom(a.Parent), "/", a.Kind, a.Name, a.Serial)
	}
	var value func(domain.Value) string
	value = func(v domain.Value) string {
		var parts []string
		for _, r := range v.Refs {
			parts = append(parts, fmt.Sprint(atom(r.Atom), r.NonZero, r.NotEqual, r.Restored))
		}
		slices.Sort(parts)
		for _, m := range v.Fields {
			parts = append(parts, m.Key+value(m.Value))
		}
		return fmt.Sprint(parts)
	}
	text := fmt.Sprintln(s.Arity, s.Traits, value(s.Results[0]), atom(s.Escapes[1]), s.Precedes, s.Ends)
	text += fmt.Sprintln(atom(s.EscapesInCallbacks[0]), s.Presumed)
	p := s.Calls[0].Unresolved
	for _, stored := range slices.Concat(s.Stores, p.Stores) {
		text += fmt.Sprintln(atom(stored.Object), value(stored.Content))
	}
	for _, e := range slices.Concat(s.Events, s.Calls) {
		text += fmt.Sprintln(e.Kind, e.Name, e.Timing, e.Conditional, value(e.Args[0]), value(e.Guards[0].Value), e.Guards[0].Zero)
	}
	return text + fmt.Sprintln(p.Number, p.Scalars, p.Sweeps, p.Follows, value(p.Results[0]), atom(p.Given[0]))
}
