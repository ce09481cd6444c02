package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// A program is the graphs of a binary, joined, with what main leads to.
type program struct {
	kinds     Kinds
	functions map[string]*function
	packages  map[string]*graph.Package
	methods   map[string]map[string]string
	promoted  map[string]bool

	reached []*function // in the order they were found
	stores  map[string][]graph.Value
	values  map[graph.Term]terms // see shared
	making  map[*site]bool
}

// Kinds is what is known of API types.
type Kinds interface {
	Kind(goType string) (kinds.Kind, bool)
	KindsOf(path string) map[string]kinds.Kind
	// AllKinds returns the kinds of all the packages below main.
	AllKinds() []kinds.Kind
}

type function struct {
	*graph.Function
	pkg     *graph.Package
	sites   []*site
	callers []*site
	// It was first reached from this function, and by this call unless it is only mentioned there.
	from    *function
	by      *site
	reached bool
}

type site struct {
	*graph.Site
	in      *function
	index   int
	callees []*function
}

func (s *site) place() Place { return Place{s.in.pkg.Files[s.Pos[0]], s.Pos[1], s.Pos[2]} }

// name is the last part of the name of the callee.
func (s *site) name() string { return s.Method + model.BareName(s.Callee) }

func (s *site) arg(i int) graph.Value {
	if i < len(s.Args) {
		return s.Args[i]
	}
	return nil
}

// linked returns the program that the roots lead to, but for the cases of type switches that no object takes.
func linked(packages []*graph.Package, kinds Kinds, roots []string) *program {
	p := newProgram(packages, kinds)
	p.link(roots)
	untaken := map[*graph.Site]bool{}
	for s := range p.sites {
		if s.Case == nil {
			continue
		}
		given := p.evaluate(s.Case.Object, nil)
		if given.has(graph.Type) && !given.has(graph.Unknown) && !slices.Contains(given, graph.Term{Kind: graph.Type, Name: s.Case.Type}) {
			untaken[s.Site] = true
		}
	}
	if len(untaken) == 0 {
		return p
	}
	p = newProgram(packages, kinds)
	for _, fn := range p.functions {
		for _, s := range fn.sites {
			if untaken[s.Site] {
				s.Site = &graph.Site{Pos: s.Pos}
			}
		}
	}
	p.link(roots)
	return p
}

func newProgram(packages []*graph.Package, kinds Kinds) *program {
	p := &program{
		kinds: kinds, functions: map[string]*function{}, packages: map[string]*graph.Package{}, methods: map[string]map[string]string{},
		promoted: map[string]bool{}, stores: map[string][]graph.Value{}, values: map[graph.Term]terms{}, making: map[*site]bool{},
	}
	for _, pkg := range packages {
		p.packages[pkg.Path] = pkg
		for name, methods := range pkg.Methods {
			p.methods[name] = methods
		}
		for _, name := range pkg.Promoted {
			p.promoted[name] = true
		}
		for _, node := range pkg.Functions {
			fn := &function{Function: node, pkg: pkg}
			for i, call := range node.Sites {
				fn.sites = append(fn.sites, &site{Site: call, in: fn, index: i})
			}
			p.functions[node.Name] = fn
		}
	}
	return p
}

// link finds what the roots lead to.
func (p *program) link(roots []string) {
	reach := func(name string, from *function, by *site) *function {
		fn := p.functions[name]
		if fn != nil && !fn.reached {
			fn.reached, fn.from, fn.by, p.reached = true, from, by, append(p.reached, fn)
		}
		return fn
	}
	call := func(s *site, name string) {
		if fn := reach(name, s.in, s); fn != nil && !slices.Contains(s.callees, fn) {
			s.callees, fn.callers = append(s.callees, fn), append(fn.callers, s)
		}
	}
	for _, root := range roots {
		reach(root, nil, nil)
	}
	methods := newDispatcher(p, call)
	var dynamic []*site
	for i := 0; i < len(p.reached); i++ {
		fn := p.reached[i]
		for _, s := range fn.sites {
			call(s, s.Callee)
			if s.Method != "" {
				methods.invoke(invocation{s, s.Interface})
			} else if len(s.Target) > 0 {
				dynamic = append(dynamic, s)
			}
		}
		for _, name := range fn.Mentions {
			reach(name, fn, nil)
		}
		for _, name := range fn.Boxes {
			methods.box(name)
		}
		for _, store := range fn.Stores {
			p.stores[store.Node] = append(p.stores[store.Node], store.Value)
		}
	}
	// A function value may itself come through a call of one.
	for range 2 {
		for _, s := range dynamic {
			for _, target := range p.evaluate(s.Target, nil).of(graph.Func) {
				call(s, target.Name)
			}
		}
		clear(p.values)
	}
}

// pathTo returns the calls by which a function was first reached.
func pathTo(fn *function) (path []Place) {
	for ; fn != nil; fn = fn.from {
		if fn.by != nil && fn.by.Pos[1] > 0 {
			path = append(path, fn.by.place())
		}
	}
	slices.Reverse(path)
	return path
}

// below returns the functions that fn leads to.
func (p *program) below(fn *function) map[*function]bool {
	found := map[*function]bool{}
	var visit func(*function)
	visit = func(fn *function) {
		if fn == nil || found[fn] {
			return
		}
		found[fn] = true
		for _, s := range fn.sites {
			for _, callee := range s.callees {
				visit(callee)
			}
		}
		for _, name := range fn.Mentions {
			visit(p.functions[name])
		}
	}
	visit(fn)
	return found
}

// sites visits every call that main leads to.
func (p *program) sites(yield func(*site) bool) {
	for _, fn := range p.reached {
		for _, s := range fn.sites {
			if !yield(s) {
				return
			}
		}
	}
}
