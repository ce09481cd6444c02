package summary

import (
	"encoding/binary"
	"go/token"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// A decoder reads what an encoder wrote.
type decoder struct {
	*Codec
	data    []byte
	strings []string
	atoms   []*domain.Atom
	hops    []*domain.Trace
}

func (c *Codec) Decode(name string, data []byte) *Function {
	d := &decoder{Codec: c, strings: []string{""}, atoms: []*domain.Atom{nil}}
	_, d.data = cut(data)
	s := &Function{Name: name, Arity: d.number(), Bindings: d.number(), ValueReceiver: d.number() != 0, Traits: model.Traits(d.number())}
	s.Results = d.values()
	s.Stores = d.stores()
	s.Escapes, s.EscapesInCallbacks = d.atomList(), d.atomList()
	s.Presumed = model.Presumption{Zero: uint8(d.number()), Set: uint8(d.number())}
	for range d.number() {
		s.Events = append(s.Events, d.event())
	}
	for range d.number() {
		call := d.event()
		call.Unresolved, s.Calls = d.pending(), append(s.Calls, call)
	}
	s.Ends = d.callNumbers()
	s.Precedes = make([]Bitset, d.number())
	for i := range s.Precedes {
		for word := range (len(s.Precedes) + 63) / 64 {
			s.Precedes[i][word] = d.word()
		}
	}
	return s
}

func (d *decoder) word() uint64 {
	n, size := binary.Uvarint(d.data)
	d.data = d.data[size:]
	return n
}

func (d *decoder) number() int { return int(d.word()) }

func (d *decoder) text() string {
	if n := d.number(); n != 0 {
		return d.strings[n-1]
	}
	var text []byte
	text, d.data = cut(d.data)
	d.strings = append(d.strings, string(text))
	return d.strings[len(d.strings)-1]
}

func (d *decoder) place() domain.Pos {
	line := d.number()
	if line == 0 {
		return 0
	}
	return d.Positions.Add(token.Position{Line: line, Column: d.number(), Filename: d.text()})
}

func (d *decoder) atomList() []*domain.Atom {
	var atoms []*domain.Atom
	for range d.number() {
		atoms = append(atoms, d.atom())
	}
	return atoms
}

func (d *decoder) atom() *domain.Atom {
	if n := d.number(); n != 0 {
		return d.atoms[n-1]
	}
	index := len(d.atoms)
	d.atoms = append(d.atoms, d.Universe.Top)
	kind, bits := domain.AtomKind(d.number()), d.number()
	parent, name := d.atom(), d.text()
	var a *domain.Atom
	switch {
	case parent != nil:
		a = d.Universe.Step(parent, kind, name)
		if kind == domain.Field || kind == domain.FieldAddr {
			domain.NoteOwner(domain.Only(a), name, d.text())
		}
	case kind == domain.Zero:
		a = d.Universe.Zero
	case kind == domain.Param:
		a = d.Universe.Add(&domain.Atom{Kind: domain.Param, Name: name, Serial: int32(d.number())})
	case kind == domain.Const:
		label := model.Label(d.text())
		a = d.Universe.Named(domain.Const, name, d.place())
		a.Label, a.Declared = label, d.place()
	case kind == domain.Func || kind == domain.Global:
		a = d.Universe.Named(kind, name, 0)
	default:
		a = d.Universe.Add(&domain.Atom{Kind: kind, Name: name, Judged: bits&2 != 0, Ran: bits&4 != 0, HasPrior: bits&8 != 0, Used: bits&16 != 0})
		d.atoms[index] = a
		d.made(a)
		if bits&1 != 0 {
			a = d.Universe.Top
		}
	}
	d.atoms[index] = a
	return a
}

// made reads the rest of an Alloc or Unknown.
func (d *decoder) made(a *domain.Atom) {
	a.Label, a.TypeName, a.Serial, a.Call = model.Label(d.text()), d.text(), int32(d.number()), domain.CallNumber(d.number())
	for range d.number() {
		a.Prior = append(a.Prior, model.EventKind(d.text()))
	}
	a.Twin = domain.TwinKey{Serial: d.number(), Pos: d.place()}
	a.Pos = d.place()
	for i := range a.Calls {
		a.Calls[i] = d.place()
	}
	a.From = d.atomList()
}

func (d *decoder) trail() *domain.Trace {
	var t *domain.Trace
	for range d.number() {
		n := d.number()
		if n == 0 {
			d.hops = append(d.hops, domain.NewTrace(d.place(), domain.Action(d.text()), d.text()))
			n = len(d.hops)
		}
		t = t.Then(d.hops[n-1])
	}
	return t
}

func (d *decoder) values() []domain.Value {
	values := make([]domain.Value, d.number())
	for i := range values {
		values[i] = d.value()
	}
	return values
}

func (d *decoder) value() domain.Value {
	refs, fields := make([]domain.Ref, d.number()), make([]domain.Member, d.number())
	for i := range refs {
		a, unless, bits := d.atom(), d.atom(), d.number()
		refs[i] = domain.Ref{
			Atom: a, Unless: unless, ReplacedBy: domain.CallNumber(d.number()), Trace: d.trail(),
			SeenInCallee: bits&1 != 0, NonZero: bits&2 != 0, NotEqual: bits&4 != 0, Restored: bits&8 != 0, Copied: bits&16 != 0,
		}
	}
	for i := range fields {
		fields[i] = domain.Member{Key: d.text(), Value: d.value()}
	}
	return domain.Value{Refs: d.Universe.Collect(refs).Refs, Fields: fields}
}

func (d *decoder) event() *Event {
	e := &Event{
		Kind: model.EventKind(d.text()), Name: d.text(), Owner: d.text(), Entry: d.text(),
		Origin: d.place(), Timing: Timing(d.number()), InLiteral: d.number() != 0,
	}
	e.ControlDependent, e.InCallback, e.Conditional, e.Relayed = d.number() != 0, d.number() != 0, d.number() != 0, d.number() != 0
	for range d.number() {
		e.Guards = append(e.Guards, Guard{d.value(), d.number() != 0})
	}
	e.Args, e.Route = d.values(), d.trail()
	return e
}

func (d *decoder) stores() (stores []Stored) {
	for range d.number() {
		stores = append(stores, Stored{d.atom(), d.value()})
	}
	return stores
}

func (d *decoder) callNumbers() (numbers []domain.CallNumber) {
	for range d.number() {
		numbers = append(numbers, domain.CallNumber(d.number()))
	}
	return numbers
}

func (d *decoder) pending() *UnresolvedCall {
	return &UnresolvedCall{
		Number: domain.CallNumber(d.number()), Scalars: uint32(d.number()), Sweeps: d.number() != 0,
		Results: d.values(), Follows: d.callNumbers(), Given: d.atomList(), Stores: d.stores(),
	}
}
