package robustness

import (
	"fmt"
	"strings"
)

// A program generates a package that is extreme in one way. At any size it has two bugs, on the
// lines that end in a comment with a rule's name.
type program struct {
	name string
	size int // the size that the test uses
	body func(w *source, size int)
}

var programs = []program{
	{"chain", 3000, constructorChain},
	{"tree", 100, constructorTree},
	{"callers", 3000, manyCallers},
	{"blocks", 3000, manyBlocks},
	{"cases", 1000, manyCases},
	{"instances", 1000, manyInstances},
	{"web", 300, objectWebs},
	{"cycle", 300, callCycle},
	{"builders", 100, recursiveBuilders},
}

type source struct{ strings.Builder }

func (w *source) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (p program) generate(size int) string {
	var w source
	w.line(`package %s

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

type settings struct {
	ns   string
	wake chan event.GenericEvent
}

type worker struct{ client client.Client }

func use(c controller.Controller, s *settings) {
	sinks.Lock(s.ns)
	sinks.Watch(c, s.wake)
}
`, p.name)
	p.body(&w, size)
	return w.String()
}

// planted declares the variable s, with both bugs in it.
const planted = `	s := &settings{
		ns:   "kube-system", // leasenamespace
		wake: make(chan event.GenericEvent), // triggerchan
	}`

// constructorChain has constructors that each call the next twice: 2^size paths lead to the use.
func constructorChain(w *source, size int) {
	w.line("func Run(c controller.Controller) {\n%s\n\tnew0(c, s)\n}", planted)
	w.line("type part struct { left, right *settings }")
	for i := range size {
		w.line("func new%d(c controller.Controller, s *settings) *part { return &part{new%d(c, s).left, new%[2]d(c, s).right} }", i, i+1)
	}
	w.line("func new%d(c controller.Controller, s *settings) *part { use(c, s); return &part{s, s} }", size)
}

// constructorTree is a chain that keeps all that it builds: 2^size objects, far more than a summary holds.
func constructorTree(w *source, size int) {
	w.line("func Run(c controller.Controller) {\n%s\n\tnew0(c, s)\n}", planted)
	w.line("type part struct { left, right *part }")
	for i := range size {
		w.line("func new%d(c controller.Controller, s *settings) *part { return &part{new%d(c, s), new%[2]d(c, s)} }", i, i+1)
	}
	w.line("func new%d(c controller.Controller, s *settings) *part { use(c, s); return nil }", size)
}

// manyCallers calls one function from many correct callers and one wrong one.
func manyCallers(w *source, size int) {
	for i := range size {
		w.line(`func Caller%d(c controller.Controller) {
	s := &settings{ns: "tenant-%[1]d", wake: make(chan event.GenericEvent)}
	use(c, s)
	s.wake <- event.GenericEvent{}
}`, i)
	}
	w.line("func Run(c controller.Controller) {\n%s\n\tuse(c, s)\n}", planted)
}

// manyBlocks carries the values through one function of branches and loops.
func manyBlocks(w *source, size int) {
	w.line("func Run(c controller.Controller, next func() int) {\n%s\n\tcopied := &settings{ns: s.ns, wake: s.wake}", planted)
	for i := range size {
		switch i % 3 {
		case 0:
			w.line("\tif next() == %d { copied.ns = s.ns }", i)
		case 1:
			w.line("\tfor next() == %d { copied.wake = s.wake }", i)
		default:
			w.line("\tif next() == %d { return }", i)
		}
	}
	w.line("\tuse(c, copied)\n}")
}

// manyCases has a loop with many ways back to its head, and a call that depends on what they all leave.
func manyCases(w *source, size int) {
	w.line("func Run(c controller.Controller, w *worker, n int, next func() int) {\n%s\n\tfor {\n\t\tswitch next() {", planted)
	for i := range size {
		w.line("\t\tcase %d: n += next() + %[1]d", i)
	}
	w.line("\t\tdefault: if n > 0 { w.client.Scheme(); use(c, s); return }\n\t\t}\n\t}\n}")
}

// manyInstances builds many correct objects and one wrong one in a single function.
func manyInstances(w *source, size int) {
	w.line("func Run(c controller.Controller, next func() int) {\n%s", planted)
	for i := range size {
		w.line(`	s%d := &settings{ns: "tenant-%[1]d", wake: make(chan event.GenericEvent)}
	use(c, s%[1]d)
	if next() == %[1]d { s%[1]d.wake <- event.GenericEvent{} }`, i)
	}
	w.line("\tuse(c, s)\n}")
}

// objectWebs keeps a channel behind an unexported field, in objects that all point to each other.
func objectWebs(w *source, size int) {
	w.line(`type Node struct {
	North, South, East, West *Node
	Wake chan event.GenericEvent
}

type Map struct{ first *Node }

func newMap() *Map {
	a, b := &Node{Wake: make(chan event.GenericEvent)}, &Node{}
	a.North, a.South, a.East, a.West = b, b, b, b
	b.North, b.South, b.East, b.West = a, a, a, a
	return &Map{a}
}`)
	for i := range size {
		w.line("func Map%d() *Map { return newMap() }", i)
	}
	w.line("func Run(c controller.Controller) {\n%s\n\tuse(c, s)\n}", planted)
}

// callCycle has many functions that are all mutually recursive.
func callCycle(w *source, size int) {
	w.line("func Run(c controller.Controller, n int) {\n%s\n\tstep0(c, s, n)\n}", planted)
	for i := range size {
		w.line("func step%d(c controller.Controller, s *settings, n int) { if n > 0 { step%d(c, s, n-1) } }", i, i+1)
	}
	w.line("func step%d(c controller.Controller, s *settings, n int) { use(c, s); step0(c, s, n) }", size)
}

// recursiveBuilders call each other, and each builds an object of two others' results.
func recursiveBuilders(w *source, size int) {
	w.line("func Run(c controller.Controller) {\n%s\n\tuse(c, s)\n}", planted)
	w.line("type node struct { a, b *node }")
	for i := range size {
		w.line("func Build%d(x *node, d int) *node { if d == 0 { return x }; return &node{a: Build%d(x.a, d-1), b: Build%d(x.b, d-1)} }", i, (i+1)%size, (7*i+3)%size)
	}
}
