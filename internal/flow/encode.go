package flow

import (
	"encoding/binary"
	"slices"
)

// An encoder writes one summary, to stand alone. Strings and atoms are written in full where they
// first occur, and by number afterwards. The names of the summaries and types that it refers to come first.
type encoder struct {
	*codec
	data     []byte
	strings  map[string]int
	atoms    map[*Atom]int
	referred []string
}

func (c *codec) encode(s *summary) []byte {
	e := &encoder{codec: c, strings: map[string]int{"": 1}, atoms: map[*Atom]int{nil: 1}}
	e.numbers(s.arity, s.bindings, flags(s.valueReceiver), int(s.traits))
	e.values(s.results)
	e.stores(s.stores)
	e.atomList(s.escapes)
	e.numbers(len(s.events))
	for _, event := range s.events {
		e.event(event)
	}
	e.numbers(len(s.calls))
	for _, call := range s.calls {
		e.event(call)
		e.pending(call.pending)
	}
	e.callNumbers(s.ends)
	e.numbers(len(s.precedes))
	for _, later := range s.precedes {
		for _, word := range later[:(len(s.precedes)+63)/64] {
			e.data = binary.AppendUvarint(e.data, word)
		}
	}
	slices.Sort(e.referred)
	var names []byte
	for _, name := range slices.Compact(e.referred) {
		names = appendChunk(names, []byte(name))
	}
	return append(appendChunk(nil, names), e.data...)
}

// references returns the names that an encoded summary refers to.
func references(data []byte) []string {
	var names []string
	for list, _ := cut(data); len(list) > 0; {
		var name []byte
		name, list = cut(list)
		names = append(names, string(name))
	}
	return names
}

func flags(bits ...bool) int {
	n := 0
	for i, bit := range bits {
		if bit {
			n |= 1 << i
		}
	}
	return n
}

func (e *encoder) numbers(numbers ...int) {
	for _, n := range numbers {
		e.data = binary.AppendUvarint(e.data, uint64(n))
	}
}

func (e *encoder) texts(texts ...string) {
	for _, text := range texts {
		n := e.strings[text]
		if e.numbers(n); n == 0 {
			e.strings[text] = len(e.strings) + 1
			e.data = appendChunk(e.data, []byte(text))
		}
	}
}

func (e *encoder) places(places ...Pos) {
	for _, pos := range places {
		position := e.positions.resolve(pos)
		if e.numbers(position.Line); position.Line > 0 {
			e.numbers(position.Column)
			e.texts(position.Filename)
		}
	}
}

func (e *encoder) atomList(atoms []*Atom) {
	e.numbers(len(atoms))
	for _, a := range atoms {
		e.atom(a)
	}
}

func (e *encoder) atom(a *Atom) {
	n := e.atoms[a]
	if e.numbers(n); n != 0 {
		return
	}
	e.atoms[a] = len(e.atoms) + 1
	prior, hasPrior := e.priors[a]
	if a.hasPrior {
		prior, hasPrior = a.prior, true
	}
	e.numbers(int(a.Kind), flags(a == e.universe.unknown, a.judged, a.ran, hasPrior, a.fallback, a.used))
	e.atom(a.Parent)
	e.texts(a.Name)
	switch a.Kind {
	case Field, Address:
		e.texts(a.Owner)
	case Param:
		e.numbers(int(a.serial))
	case Const:
		e.texts(string(a.Label))
		e.places(a.Pos, a.Declared)
	case Func:
		e.referred = append(e.referred, a.Name)
	case Global:
		e.referred = append(e.referred, variablePrefix+a.Name)
	case Site, Opaque:
		e.texts(string(a.Label), a.typeName)
		e.numbers(int(uint32(a.serial)), int(a.call), len(prior))
		for _, kind := range prior {
			e.texts(string(kind))
		}
		e.numbers(a.twin.serial)
		e.places(a.twin.pos, a.Pos)
		e.places(a.Calls[:]...)
		e.atomList(a.From)
		if a.isClosure() {
			e.referred = append(e.referred, a.Name)
		}
		if name := a.Type(); name != "" && !e.isClosed(packageOf(name)) {
			e.referred = append(e.referred, name)
		}
	}
}

func (e *encoder) trail(t *trail) {
	hops := t.appendTo(nil)
	e.numbers(len(hops))
	for _, hop := range hops {
		e.places(hop.Pos)
		e.texts(string(hop.Action), hop.Subject)
	}
}

func (e *encoder) values(values []Value) {
	e.numbers(len(values))
	for _, v := range values {
		e.value(v)
	}
}

func (e *encoder) value(v Value) {
	e.numbers(len(v.Refs), len(v.fields))
	for _, r := range v.Refs {
		e.atom(r.Atom)
		e.atom(r.unless)
		e.numbers(flags(r.Settled, r.nonZero, r.Screened, r.restored), int(r.replacedBy))
		e.trail(r.trail)
	}
	for _, m := range v.fields {
		e.texts(m.key)
		e.value(m.value)
	}
}

func (e *encoder) event(event *Event) {
	e.texts(string(event.Kind), event.Name, event.Owner, event.Entry)
	e.places(event.Origin)
	e.numbers(int(event.Timing), flags(event.InLiteral), flags(event.Tested), flags(event.InCallback), flags(event.Conditional), len(event.Guards))
	for _, guard := range event.Guards {
		e.value(guard.Value)
		e.numbers(flags(guard.Zero))
	}
	e.values(event.Args)
	e.trail(event.calls)
	e.numbers(int(event.Sequel.Traits), int(event.Sequel.Deferred), flags(event.Sequel.Settled))
	e.places(event.Sequel.Wait)
}

func (e *encoder) stores(stores []stored) {
	e.numbers(len(stores))
	for _, stored := range stores {
		e.atom(stored.object)
		e.value(stored.content)
	}
}

func (e *encoder) callNumbers(numbers []callNumber) {
	e.numbers(len(numbers))
	for _, n := range numbers {
		e.numbers(int(n))
	}
}

func (e *encoder) pending(p *pending) {
	e.numbers(int(p.number), int(p.scalars), flags(p.sweeps))
	e.values(p.results)
	e.callNumbers(p.follows)
	e.atomList(p.given)
	e.stores(p.stores)
}
