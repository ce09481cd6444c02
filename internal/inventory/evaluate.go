package inventory

import (
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// terms are what a value comes to, with nothing that stands for another.
type terms []graph.Term

func (ts terms) of(kinds ...graph.Kind) terms {
	return slices.DeleteFunc(slices.Clone(ts), func(t graph.Term) bool { return !slices.Contains(kinds, t.Kind) })
}

func (ts terms) has(kind graph.Kind) bool {
	return slices.ContainsFunc(ts, func(t graph.Term) bool { return t.Kind == kind })
}

// only returns the Name that all terms of a kind have, or "".
func (ts terms) only(kind graph.Kind) string {
	if found := ts.of(kind); len(found) == 1 {
		return found[0].Name
	}
	return ""
}

// A binding says by which call a function is entered. In a chain, each one's arguments are read in those after it.
type binding struct {
	fn *function
	by *site
}

// maxChain bounds the calls that are told apart. Past it, a parameter is what any caller passes.
const maxChain = 8

// An evaluation gathers the terms of one value.
type evaluation struct {
	*program
	found terms
	seen  map[visit]bool
	// unbound is a function on whose caller the value depends, and that the chain lacks.
	unbound *function
}

type visit struct {
	term graph.Term
	by   *site
}

func (p *program) evaluate(v graph.Value, chain []binding) terms { return p.evaluation(v, chain).found }

func (p *program) evaluation(v graph.Value, chain []binding) *evaluation {
	e := &evaluation{program: p, seen: map[visit]bool{}}
	e.add(v, chain)
	return e
}

func (e *evaluation) add(v graph.Value, chain []binding) {
	for _, term := range v {
		key := visit{term: term}
		if len(chain) > 0 && term.Kind < graph.Node {
			key.by = chain[0].by
		}
		if e.seen[key] {
			continue
		}
		e.seen[key] = true
		switch term.Kind {
		case graph.Param, graph.TypeParam:
			e.addParam(term, chain)
		case graph.Result:
			e.addResult(term, chain)
		case graph.Node:
			e.add(graph.Value(e.shared(term)), nil)
		default:
			e.found = append(e.found, term)
		}
	}
}

func argument(param graph.Term, call *site) graph.Value {
	switch {
	case param.Kind == graph.Param:
		return call.arg(param.Index)
	case param.Index < len(call.TypeArgs):
		return call.TypeArgs[param.Index]
	}
	return graph.Value{{Kind: graph.Unknown}}
}

func (e *evaluation) addParam(param graph.Term, chain []binding) {
	if i := slices.IndexFunc(chain, func(b binding) bool { return b.fn.Name == param.Name }); i >= 0 {
		e.add(argument(param, chain[i].by), chain[i+1:])
		return
	}
	if e.unbound == nil {
		e.unbound = e.functions[param.Name]
	}
	e.add(graph.Value(e.shared(param)), nil)
}

func (e *evaluation) addResult(result graph.Term, chain []binding) {
	call, index := e.functions[result.Name].sites[result.Index/graph.ResultsPerSite], result.Index%graph.ResultsPerSite
	if len(call.callees) == 0 || call.Request != nil && call.Method != "" {
		if !e.making[call] {
			e.making[call] = true
			e.add(graph.Value(libraryResult(e, call, result, chain)), nil)
			delete(e.making, call)
		}
	}
	for _, callee := range call.callees {
		if index < len(callee.Results) {
			e.add(callee.Results[index], append([]binding{{callee, call}}, chain[:min(len(chain), maxChain)]...))
		}
	}
}

// shared returns all that a field, a variable or a parameter may be, whoever sets it.
func (p *program) shared(root graph.Term) terms {
	if known, ok := p.values[root]; ok {
		return known
	}
	// Until it is done, a cycle back to it adds nothing. Others of these are followed in place, so
	// that no answer is kept that such a cycle has cut short.
	p.values[root] = nil
	e := &evaluation{program: p, seen: map[visit]bool{}}
	queued := map[graph.Term]bool{root: true}
	for queue := []graph.Term{root}; len(queue) > 0; queue = queue[1:] {
		for _, source := range p.sourcesOf(queue[0]) {
			for _, term := range source {
				_, done := p.values[term]
				if term.Kind == graph.Result || term.Kind > graph.Node || done && term != root {
					e.add(graph.Value{term}, nil)
				} else if !queued[term] {
					queued[term], queue = true, append(queue, term)
				}
			}
		}
	}
	p.values[root] = e.found
	return e.found
}

func (p *program) sourcesOf(term graph.Term) (sources []graph.Value) {
	if term.Kind == graph.Node {
		if known := p.libraryVariable(term.Name); known != nil {
			return []graph.Value{known}
		}
		sources = p.stores[term.Name]
	} else if fn := p.functions[term.Name]; fn != nil {
		for _, call := range fn.callers {
			sources = append(sources, argument(term, call))
		}
	}
	if len(sources) == 0 {
		return []graph.Value{{{Kind: graph.Unknown}}}
	}
	return sources
}

// setting returns what the program stores in a field of a library's options.
func (p *program) setting(fields ...string) (found terms) {
	for _, field := range fields {
		if len(p.stores[field]) > 0 {
			found = append(found, p.shared(graph.Term{Kind: graph.Node, Name: field})...)
		}
	}
	return found
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
