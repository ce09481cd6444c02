package graph

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"io"
	"sync"
)

// A graph is encoded as varints, with each string and each callee written once. A large binary has a million
// instructions, for which JSON or gob would take longer than the linker does.

// A coder writes what it is shown, or reads into it. One method for each type does both, so the two cannot differ.
type coder struct {
	reads bool
	data  []byte
	*tables
}

type tables struct {
	texts   []string
	callees []*Callee
	// These are for writing.
	textIndex   map[string]int
	calleeIndex map[*Callee]int
}

func number[T ~uint8 | ~uint16 | ~int32 | ~int](c *coder, n *T) {
	if !c.reads {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data)
	*n, c.data = T(value), c.data[size:]
}

func text[T ~string](c *coder, s *T) {
	index := 0 // that of the empty string
	if !c.reads && *s != "" {
		if index = c.textIndex[string(*s)]; index == 0 {
			index, c.texts = len(c.texts), append(c.texts, string(*s))
			c.textIndex[string(*s)] = index
		}
	}
	if number(c, &index); c.reads {
		*s = T(c.texts[index])
	}
}

func list[T any](c *coder, items *[]T, each func(*coder, *T)) {
	length := len(*items)
	if number(c, &length); c.reads && length > 0 {
		*items = make([]T, length)
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}

func (c *coder) chunk(data *[]byte) {
	length := len(*data)
	if number(c, &length); c.reads {
		*data, c.data = c.data[:length], c.data[length:]
	} else {
		c.data = append(c.data, *data...)
	}
}

func (c *coder) pos(p *Pos) {
	if number(c, &p.Line); p.Line > 0 {
		number(c, &p.File)
		number(c, &p.Column)
	}
}

func (c *coder) instr(in *Instr) {
	number(c, &in.Op)
	number(c, &in.Shape)
	number(c, &in.Flags)
	number(c, &in.Index)
	number(c, &in.Guard)
	list(c, &in.Args, number)
	text(c, &in.Text)
	text(c, &in.Type)
	c.pos(&in.Pos)
	index, known := c.calleeIndex[in.Callee]
	if !c.reads && !known {
		index, c.callees = len(c.callees), append(c.callees, in.Callee)
		c.calleeIndex[in.Callee] = index
	}
	number(c, &index)
	in.Callee = c.callees[index]
}

func (c *coder) callee(callee **Callee, meanings map[string]*Callee) {
	var meaning string
	if c.reads {
		*callee = &Callee{}
	} else {
		meaning = string(must(json.Marshal((*callee).Op)))
	}
	at := *callee
	if text(c, &meaning); c.reads && meanings[meaning] != nil {
		at.Op = meanings[meaning].Op
	} else if c.reads {
		meanings[meaning] = at
		must(0, json.Unmarshal([]byte(meaning), &at.Op))
	}
	text(c, &at.Name)
	text(c, &at.Package)
	text(c, &at.Serves)
	list(c, &at.Params, text)
	list(c, &at.Results, text)
	list(c, &at.Clients, number)
	list(c, &at.Open, number)
	text(c, &at.Interface)
}

func (c *coder) function(at **Function, pkg *Package) {
	body := coder{reads: c.reads, tables: c.tables}
	if c.reads {
		*at = &Function{Package: pkg, decode: func() (code []Instr) {
			list(&body, &code, (*coder).instr)
			return code
		}}
	} else {
		list(&body, new((*at).Code()), (*coder).instr)
	}
	text(c, &(*at).Name)
	number(c, &(*at).Traits)
	number(c, &(*at).Arity)
	c.chunk(&body.data)
	c.body(*at)
}

func (c *coder) typ(at **Type) {
	if c.reads {
		*at = &Type{}
	}
	text(c, &(*at).Name)
	list(c, &(*at).Methods, text)
	list(c, &(*at).Embedded, func(c *coder, e *Embedded) {
		text(c, &e.Field)
		text(c, &e.Type)
		list(c, &e.Methods, text)
	})
}

func (c *coder) marker(m *Marker) {
	text(c, &m.Text)
	text(c, &m.Dropped)
	c.pos(&m.Pos)
}

func (c *coder) pkg(p *Package) {
	text(c, &p.Path)
	list(c, &p.Files, text)
	list(c, &p.Markers, (*coder).marker)
	list(c, &p.WebhookMarkers, (*coder).marker)
	list(c, &p.Types, (*coder).typ)
	list(c, &p.Functions, func(c *coder, fn **Function) { c.function(fn, p) })
	// The first callee is none.
	callees, meanings := c.callees[1:], map[string]*Callee{}
	list(c, &callees, func(c *coder, callee **Callee) { c.callee(callee, meanings) })
	c.callees = append(c.callees[:1], callees...)
}

// compressors are reused, since making one allocates a megabyte.
var compressors = sync.Pool{New: func() any { return must(flate.NewWriter(nil, flate.BestSpeed)) }}

// Encode returns the graph as bytes.
func (p *Package) Encode() []byte {
	t := &tables{texts: []string{""}, callees: []*Callee{nil}, textIndex: map[string]int{}, calleeIndex: map[*Callee]int{nil: 0}}
	head, body := &coder{tables: t}, &coder{tables: t}
	body.pkg(p)
	list(head, &t.texts, func(c *coder, s *string) { c.chunk(new([]byte(*s))) })
	packed := bytes.NewBuffer(binary.AppendUvarint(nil, uint64(len(head.data)+len(body.data))))
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(packed)
	must(w.Write(head.data))
	must(w.Write(body.data))
	must(0, w.Close())
	return packed.Bytes()
}

// Decode is the inverse of Encode.
func Decode(data []byte) *Package {
	size, n := binary.Uvarint(data)
	c := &coder{reads: true, data: make([]byte, size), tables: &tables{callees: []*Callee{nil}}}
	must(io.ReadFull(flate.NewReader(bytes.NewReader(data[n:])), c.data))
	list(c, &c.texts, func(c *coder, s *string) {
		var chunk []byte
		c.chunk(&chunk)
		*s = string(chunk)
	})
	p := &Package{}
	c.pkg(p)
	return p
}

// must is for errors that only a fault of this package can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
