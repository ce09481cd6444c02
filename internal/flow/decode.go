package flow

import (
	"encoding/binary"
	"go/token"
)

// A decoder reads what an encoder wrote.
type decoder struct {
	*codec
	data    []byte
	strings []string
	atoms   []*Atom
}

func (c *codec) decode(name string, data []byte) *summary {
	d := &decoder{codec: c, strings: []string{""}, atoms: []*Atom{nil}}
	_, d.data = cut(data)
	s := &summary{name: name, arity: d.number(), bindings: d.number(), valueReceiver: d.number() != 0, traits: Traits(d.number())}
	s.results = d.values()
	s.stores = d.stores()
	s.escapes = d.atomList()
	for range d.number() {
		s.events = append(s.events, d.event())
	}
	for range d.number() {
		call := d.event()
		call.pending, s.calls = d.pending(), append(s.calls, call)
	}
	s.ends = d.callNumbers()
	s.precedes = make([]bitset, d.number())
	for i := range s.precedes {
		for word := range (len(s.precedes) + 63) / 64 {
			s.precedes[i][word] = d.word()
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

func (d *decoder) place() Pos {
	line := d.number()
	if line == 0 {
		return 0
	}
	return d.positions.add(token.Position{Line: line, Column: d.number(), Filename: d.text()})
}

func (d *decoder) atomList() []*Atom {
	var atoms []*Atom
	for range d.number() {
		atoms = append(atoms, d.atom())
	}
	return atoms
}

func (d *decoder) atom() *Atom {
	if n := d.number(); n != 0 {
		return d.atoms[n-1]
	}
	index := len(d.atoms)
	d.atoms = append(d.atoms, d.universe.unknown)
	kind, bits := AtomKind(d.number()), d.number()
	parent, name := d.atom(), d.text()
	var a *Atom
	switch {
	case parent != nil:
		a = d.universe.step(parent, kind, name)
		if kind == Field || kind == Address {
			noteOwner(only(a), name, d.text())
		}
	case kind == Zero:
		a = d.universe.zero
	case kind == Param:
		a = d.universe.add(&Atom{Kind: Param, Name: name, serial: int32(d.number())})
	case kind == Const:
		label := Label(d.text())
		a = d.universe.named(Const, name, d.place())
		a.Label, a.Declared = label, d.place()
	case kind == Func || kind == Global:
		a = d.universe.named(kind, name, 0)
	default:
		a = d.universe.add(&Atom{Kind: kind, Name: name, judged: bits&2 != 0, ran: bits&4 != 0, hasPrior: bits&8 != 0, fallback: bits&16 != 0, used: bits&32 != 0})
		d.atoms[index] = a
		d.made(a)
		if bits&1 != 0 {
			a = d.universe.unknown
		}
	}
	d.atoms[index] = a
	return a
}

// made reads the rest of a Site or Opaque.
func (d *decoder) made(a *Atom) {
	a.Label, a.typeName, a.serial, a.call = Label(d.text()), d.text(), int32(d.number()), callNumber(d.number())
	for range d.number() {
		a.prior = append(a.prior, EventKind(d.text()))
	}
	a.twin = twinKey{serial: d.number(), pos: d.place()}
	a.Pos = d.place()
	for i := range a.Calls {
		a.Calls[i] = d.place()
	}
	a.From = d.atomList()
}

func (d *decoder) trail() *trail {
	var t *trail
	for range d.number() {
		t = t.then(hop(d.place(), Action(d.text()), d.text()))
	}
	return t
}

func (d *decoder) values() []Value {
	values := make([]Value, d.number())
	for i := range values {
		values[i] = d.value()
	}
	return values
}

func (d *decoder) value() Value {
	refs, fields := make([]Ref, d.number()), make([]member, d.number())
	for i := range refs {
		a, unless, bits := d.atom(), d.atom(), d.number()
		refs[i] = Ref{Atom: a, unless: unless, Settled: bits&1 != 0, nonZero: bits&2 != 0, Screened: bits&4 != 0, restored: bits&8 != 0, replacedBy: callNumber(d.number()), trail: d.trail()}
	}
	for i := range fields {
		fields[i] = member{d.text(), d.value()}
	}
	return Value{d.universe.collect(refs).Refs, fields}
}

func (d *decoder) event() *Event {
	e := &Event{Kind: EventKind(d.text()), Name: d.text(), Owner: d.text(), Entry: d.text(), Origin: d.place(), Timing: Timing(d.number()), InLiteral: d.number() != 0}
	e.Tested, e.InCallback, e.Conditional = d.number() != 0, d.number() != 0, d.number() != 0
	for range d.number() {
		e.Guards = append(e.Guards, Guard{d.value(), d.number() != 0})
	}
	e.Args, e.calls = d.values(), d.trail()
	e.Sequel = Sequel{Traits: Traits(d.number()), Deferred: Traits(d.number()), Settled: d.number() != 0, Wait: d.place()}
	return e
}

func (d *decoder) stores() (stores []stored) {
	for range d.number() {
		stores = append(stores, stored{d.atom(), d.value()})
	}
	return stores
}

func (d *decoder) callNumbers() (numbers []callNumber) {
	for range d.number() {
		numbers = append(numbers, callNumber(d.number()))
	}
	return numbers
}

func (d *decoder) pending() *pending {
	return &pending{
		number: callNumber(d.number()), scalars: uint32(d.number()), sweeps: d.number() != 0,
		results: d.values(), follows: d.callNumbers(), given: d.atomList(), stores: d.stores(),
	}
}
