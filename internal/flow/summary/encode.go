package summary

import (
	"encoding/binary"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// An encoder writes one summary, to stand alone. Strings, atoms and hops are written in full where they
// first occur, and by number afterwards. The names of the summaries and types that it refers to come first.
type encoder struct {
	*Codec
	data     []byte
	strings  map[string]int
	atoms    map[*domain.Atom]int
	hops     map[domain.Hop]int
	referred []string
	scratch  []domain.Hop
}

func (c *Codec) Encode(s *Function) []byte {
	e := &encoder{Codec: c, strings: map[string]int{"": 1}, atoms: map[*domain.Atom]int{nil: 1}, hops: map[domain.Hop]int{}}
	e.numbers(s.Arity, s.Bindings, flags(s.ValueReceiver), int(s.Traits))
	e.values(s.Results)
	e.stores(s.Stores)
	e.atomList(s.Escapes)
	e.atomList(s.EscapesInCallbacks)
	e.numbers(int(s.Presumed.Zero), int(s.Presumed.Set))
	e.numbers(len(s.Events))
	for _, event := range s.Events {
		e.event(event)
	}
	e.numbers(len(s.Calls))
	for _, call := range s.Calls {
		e.event(call)
		e.pending(call.Unresolved)
	}
	e.callNumbers(s.Ends)
	e.numbers(len(s.Precedes))
	for _, later := range s.Precedes {
		for _, word := range later[:(len(s.Precedes)+63)/64] {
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

// References returns the names that an encoded summary refers to.
func References(data []byte) []string {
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

func (e *encoder) places(places ...domain.Pos) {
	for _, pos := range places {
		position := e.Positions.Resolve(pos)
		if e.numbers(position.Line); position.Line > 0 {
			e.numbers(position.Column)
			e.texts(position.Filename)
		}
	}
}

func (e *encoder) atomList(atoms []*domain.Atom) {
	e.numbers(len(atoms))
	for _, a := range atoms {
		e.atom(a)
	}
}

func (e *encoder) atom(a *domain.Atom) {
	n := e.atoms[a]
	if e.numbers(n); n != 0 {
		return
	}
	e.atoms[a] = len(e.atoms) + 1
	prior, hasPrior := e.Priors[a]
	if a.HasPrior {
		prior, hasPrior = a.Prior, true
	}
	e.numbers(int(a.Kind), flags(a == e.Universe.Top, a.Judged, a.Ran, hasPrior, a.Used))
	e.atom(a.Parent)
	e.texts(a.Name)
	switch a.Kind {
	case domain.Field, domain.FieldAddr:
		e.texts(a.Owner)
	case domain.Param:
		e.numbers(int(a.Serial))
	case domain.Const:
		e.texts(string(a.Label))
		e.places(a.Pos, a.Declared)
	case domain.Func:
		e.referred = append(e.referred, a.Name)
	case domain.Global:
		e.referred = append(e.referred, VariablePrefix+a.Name)
	case domain.Alloc, domain.Unknown:
		e.texts(string(a.Label), a.TypeName)
		e.numbers(int(uint32(a.Serial)), int(a.Call), len(prior))
		for _, kind := range prior {
			e.texts(string(kind))
		}
		e.numbers(a.Twin.Serial)
		e.places(a.Twin.Pos, a.Pos)
		e.places(a.Calls[:]...)
		e.atomList(a.From)
		if a.IsClosure() {
			e.referred = append(e.referred, a.Name)
		}
		if name := a.Type(); name != "" && !e.IsModelled(model.Qualifier(name)) {
			e.referred = append(e.referred, name)
		}
	}
}

func (e *encoder) trail(t *domain.Trace) {
	e.scratch = t.AppendTo(e.scratch[:0])
	e.numbers(len(e.scratch))
	for _, hop := range e.scratch {
		n := e.hops[hop]
		if e.numbers(n); n == 0 {
			e.hops[hop] = len(e.hops) + 1
			e.places(hop.Pos)
			e.texts(string(hop.Action), hop.Subject)
		}
	}
}

func (e *encoder) values(values []domain.Value) {
	e.numbers(len(values))
	for _, v := range values {
		e.value(v)
	}
}

func (e *encoder) value(v domain.Value) {
	e.numbers(len(v.Refs), len(v.Fields))
	for _, r := range v.Refs {
		e.atom(r.Atom)
		e.atom(r.Unless)
		e.numbers(flags(r.SeenInCallee, r.NonZero, r.NotEqual, r.Restored, r.Copied), int(r.ReplacedBy))
		e.trail(r.Trace)
	}
	for _, m := range v.Fields {
		e.texts(m.Key)
		e.value(m.Value)
	}
}

func (e *encoder) event(event *Event) {
	e.texts(string(event.Kind), event.Name, event.Owner, event.Entry)
	e.places(event.Origin)
	e.numbers(int(event.Timing), flags(event.InLiteral), flags(event.ControlDependent), flags(event.InCallback), flags(event.Conditional))
	e.numbers(flags(event.Relayed), len(event.Guards))
	for _, guard := range event.Guards {
		e.value(guard.Value)
		e.numbers(flags(guard.Zero))
	}
	e.values(event.Args)
	e.trail(event.Route)
}

func (e *encoder) stores(stores []Stored) {
	e.numbers(len(stores))
	for _, stored := range stores {
		e.atom(stored.Object)
		e.value(stored.Content)
	}
}

func (e *encoder) callNumbers(numbers []domain.CallNumber) {
	e.numbers(len(numbers))
	for _, n := range numbers {
		e.numbers(int(n))
	}
}

func (e *encoder) pending(p *UnresolvedCall) {
	e.numbers(int(p.Number), int(p.Scalars), flags(p.Sweeps))
	e.values(p.Results)
	e.callNumbers(p.Follows)
	e.atomList(p.Given)
	e.stores(p.Stores)
}
