package flow_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A feature is a kind of statement that generated programs may have, besides stores and calls of helpers.
type feature uint

const (
	aliases   feature = 1 << iota // a helper is given one object twice
	callbacks                     // a closure is run by a function that knows nothing else
	visitors                      // a helper calls a function parameter on one of its objects
	captures                      // such a function also uses its maker's objects
	getters                       // a helper knows its objects only by an interface
	branches
	loops
	defers
	generics
)

// prelude is what all generated programs share.
const prelude = `
type T struct{ S, U string }
func (t *T) GetS() string  { return t.S }
func (t *T) GetU() string  { return t.U }
func (t *T) SetS(s string) { t.S = s }
func (t *T) SetU(s string) { t.U = s }
type I interface { GetS() string; GetU() string; SetS(string); SetU(string) }
func Call(f func()) { f() }
func Same[V any](v V) V { return v }
func Apply[V any](v V, f func(V) V) V { return f(v) }
var _ = lib.Cond
`

const levels = 3 // F, its helpers, and theirs

// A values is a set of constants, by number.
type values [8]uint64

func (v values) or(w values) values {
	for i := range v {
		v[i] |= w[i]
	}
	return v
}

func (v values) names() map[string]bool {
	names := map[string]bool{}
	for i := range 64 * len(v) {
		if v[i/64]&(1<<(i%64)) != 0 {
			names[fmt.Sprint("c", i)] = true
		}
	}
	return names
}

// A state is what the two fields of the two objects, and the local variable of each running function,
// may hold. Programs only copy values, so nothing is lost by keeping a set for each.
type state struct {
	fields [4]values
	locals [levels]values
}

func (s state) or(other state) state {
	for i, v := range other.fields {
		s.fields[i] = s.fields[i].or(v)
	}
	for i, v := range other.locals {
		s.locals[i] = s.locals[i].or(v)
	}
	return s
}

// A scope says what the names of a running function mean.
type scope struct {
	objects [2]int // a and b
	level   int
	visitor func(object int, s state) state
	seen    *values // what lib.See has been given
}

// A statement is its text and its meaning.
type statement struct {
	text string
	run  func(scope, state) state
}

// A place is a variable or a field.
type place struct {
	read  string
	write func(value string) string
	cell  func(scope, *state) *values
}

type generator struct {
	*rand.Rand
	features  feature
	constants int
	helpers   []string
	qualifier string // before the names that F takes from the helpers' package
}

// A function is what the generator knows of the one that it is writing.
type function struct {
	level       int
	names       [2]string
	byInterface bool
	hasVisitor  bool
	isolated    bool // it is a visitor that captures nothing
	nested      int
}

func (g *generator) has(f feature) bool { return g.features&f != 0 && g.IntN(3) == 0 }

func (g *generator) shared(fn function, name string) string {
	if fn.level == 0 {
		return g.qualifier + name
	}
	return name
}

func (g *generator) place(fn function) place {
	if !fn.isolated && g.IntN(5) == 0 {
		return place{"t", func(v string) string { return "t = " + v }, func(in scope, s *state) *values { return &s.locals[in.level] }}
	}
	object, field := g.IntN(2), g.IntN(2)
	name, fieldName := fn.names[object], "SU"[field:field+1]
	cell := func(in scope, s *state) *values { return &s.fields[2*in.objects[object]+field] }
	if fn.byInterface {
		return place{name + ".Get" + fieldName + "()", func(v string) string { return name + ".Set" + fieldName + "(" + v + ")" }, cell}
	}
	return place{name + "." + fieldName, func(v string) string { return name + "." + fieldName + " = " + v }, cell}
}

func (g *generator) constant() (text string, v values) {
	g.constants++
	v[g.constants/64] = 1 << (g.constants % 64)
	return fmt.Sprintf(`"c%d"`, g.constants), v
}

func unchanged(_ scope, s state) state { return s }

func (g *generator) assignment(fn function) statement {
	to, from := g.place(fn), g.place(fn)
	switch g.IntN(7) {
	case 0:
		return statement{"lib.See(" + from.read + ")", func(in scope, s state) state {
			*in.seen = in.seen.or(*from.cell(in, &s))
			return s
		}}
	case 1, 2, 3:
		text, c := g.constant()
		return statement{to.write(text), func(in scope, s state) state {
			*to.cell(in, &s) = c
			return s
		}}
	}
	value := from.read
	if g.has(generics) {
		value = g.shared(fn, "Same(") + value + ")"
	} else if g.has(generics) {
		value = g.shared(fn, "Apply(") + value + ", " + g.shared(fn, "Same[string])")
	}
	return statement{to.write(value), func(in scope, s state) state {
		*to.cell(in, &s) = *from.cell(in, &s)
		return s
	}}
}

func (g *generator) block(fn function) statement {
	fn.nested++
	var list []statement
	var text []string
	for range 1 + g.IntN(max(1, 5-fn.nested)) {
		list = append(list, g.statement(fn))
		text = append(text, list[len(list)-1].text)
	}
	return statement{strings.Join(text, "\n"), func(in scope, s state) state {
		for _, next := range list {
			s = next.run(in, s)
		}
		return s
	}}
}

func (g *generator) statement(fn function) statement {
	switch {
	case fn.nested > 2:
	case fn.hasVisitor && g.IntN(3) == 0:
		object := g.IntN(2)
		return statement{"visit(" + fn.names[object] + ")", func(in scope, s state) state { return in.visitor(in.objects[object], s) }}
	case g.has(branches):
		yes, no := g.block(fn), g.block(fn)
		if g.IntN(2) == 0 {
			no = statement{run: unchanged}
		}
		return statement{"if lib.Cond() {\n" + yes.text + "\n} else {\n" + no.text + "\n}", func(in scope, s state) state {
			return yes.run(in, s).or(no.run(in, s))
		}}
	case g.has(loops):
		body := g.block(fn)
		return statement{"for lib.Cond() {\n" + body.text + "\n}", func(in scope, s state) state {
			for known := (state{}); known != s; {
				known, s = s, s.or(body.run(in, s))
			}
			return s
		}}
	case g.has(callbacks):
		body := g.block(fn)
		return statement{g.shared(fn, "Call(func() {\n") + body.text + "\n})", body.run}
	case fn.level < levels-1 && !fn.isolated && g.IntN(3) == 0:
		return g.call(fn)
	}
	return g.assignment(fn)
}

// call writes a new helper, and returns a call of it.
func (g *generator) call(fn function) statement {
	helper := function{level: fn.level + 1, names: [2]string{"a", "b"}, byInterface: fn.byInterface || g.has(getters) || g.has(getters)}
	helper.hasVisitor = !helper.byInterface && g.has(visitors)
	body, deferred, result := g.block(helper), statement{run: unchanged}, g.place(helper)
	if g.has(defers) {
		deferred = g.block(helper)
		deferred.text = "defer func() {\n" + deferred.text + "\n}()"
	}
	first := g.IntN(2)
	second := 1 - first
	if g.has(aliases) {
		second = first
	}
	parameters, arguments := "(a, b *T", fn.names[first]+", "+fn.names[second]
	if helper.byInterface {
		parameters = "(a, b I"
		if g.has(generics) {
			parameters = "[P I](a, b P"
		}
	}
	if helper.hasVisitor && !strings.Contains(body.text+deferred.text, "visit(") {
		helper.hasVisitor = false // the engine takes every closure to be run in the end
	}
	var visitor statement
	var kept int
	if helper.hasVisitor {
		literal := function{level: fn.level, names: [2]string{"v", "v"}, isolated: true, nested: 2}
		if kept = -1; g.has(captures) {
			kept = g.IntN(2)
			literal.names[1] = fn.names[kept]
		}
		visitor = g.block(literal)
		parameters += ", visit func(*T)"
		arguments += ", func(v *" + g.shared(fn, "T) {\n") + visitor.text + "\n}"
	}
	name := fmt.Sprint("H", len(g.helpers))
	initial, initialValue := g.constant()
	g.helpers = append(g.helpers, fmt.Sprintf("func %s%s) string {\nt := %s\n_ = t\n%s\n%s\nt = %s\nreturn t\n}\n",
		name, parameters, initial, deferred.text, body.text, result.read))
	to := g.place(fn)
	return statement{to.write(g.shared(fn, name) + "(" + arguments + ")"), func(in scope, s state) state {
		inner := scope{objects: [2]int{in.objects[first], in.objects[second]}, level: helper.level, seen: in.seen}
		inner.visitor = func(object int, s state) state {
			literal := scope{objects: [2]int{object, object}, seen: in.seen}
			if kept >= 0 {
				literal.objects[1] = in.objects[kept]
			}
			return visitor.run(literal, s)
		}
		s.locals[inner.level] = initialValue
		s = body.run(inner, s)
		returned := *result.cell(inner, &s)
		s.locals[inner.level] = returned
		s = deferred.run(inner, s)
		s.locals[inner.level], *to.cell(in, &s) = values{}, returned
		return s
	}}
}

// A sample is a program whose F ends by giving each of the four fields to lib.Use.
type sample struct {
	sources []string
	fields  [4]map[string]bool // what each may then hold
	seen    map[string]bool
}

// generate returns the program of a seed, with its helpers in a package of their own if it is split.
func generate(seed uint64, features feature, split bool) sample {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(features))), features: features}
	if split {
		g.qualifier = "h."
	}
	fn, texts, start := function{names: [2]string{"a", "b"}}, []any{g.qualifier}, state{}
	for _, cell := range []*values{&start.fields[0], &start.fields[1], &start.fields[2], &start.fields[3], &start.locals[0]} {
		text, v := g.constant()
		texts, *cell = append(texts, text), v
	}
	body, last := g.block(fn), g.call(fn)
	main := fmt.Sprintf("func F() {\na, b, t := &%sT{S: %s, U: %s}, &%[1]sT{S: %[4]s, U: %s}, %s\n_ = t\n", texts...) +
		body.text + "\n" + last.text + "\nlib.Use(a.S)\nlib.Use(a.U)\nlib.Use(b.S)\nlib.Use(b.U)\n}\n"
	helpers := prelude + strings.Join(g.helpers, "")
	s := sample{sources: []string{program(helpers + main)}}
	if split {
		s.sources = []string{"package h\nimport \"lib\"\n" + helpers, program("import \"h\"\n" + main)}
	}
	in := scope{objects: [2]int{0, 1}, seen: new(values)}
	for i, v := range last.run(in, body.run(in, start)).fields {
		s.fields[i] = v.names()
	}
	s.seen = in.seen.names()
	return s
}
