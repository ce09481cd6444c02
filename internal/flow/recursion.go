package flow

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A group is functions that call each other, or one function.
type group struct {
	functions []*ssa.Function
	recursive bool
}

// analyzeGroup starts recursive functions from summaries that say nothing, and repeats until
// they stop growing. If they do not, the recursive calls become unknown.
func (a *analyzer) analyzeGroup(g group) {
	if !g.recursive {
		a.summaryNamed(a.nameOf(g.functions[0]))
		return
	}
	for _, fn := range g.functions {
		a.summaries[fn] = &summary{
			name: a.nameOf(fn), arity: len(fn.Params), bindings: len(fn.FreeVars),
			results: make([]Value, fn.Signature.Results().Len()),
		}
	}
	if a.settles(g) {
		return
	}
	a.noteBound(g.functions[0], "passes over recursion")
	for _, fn := range g.functions {
		a.summaries[fn] = nil
	}
	// A large summary waits until the group is done: each of its callers would have one as large.
	limit := max(maxRecursive/len(g.functions), maxRecursive/16)
	large := map[*ssa.Function]*summary{}
	for _, fn := range g.functions {
		if a.analyze(fn); a.summaries[fn].size() > limit {
			large[fn], a.summaries[fn] = a.summaries[fn], nil
		}
	}
	maps.Copy(a.summaries, large)
}

// settles analyses a group again and again, and reports whether its summaries stopped growing.
func (a *analyzer) settles(g group) bool {
	for round := range maxRounds {
		grew := false
		for _, fn := range g.functions {
			before := a.summaries[fn].size()
			a.analyze(fn)
			after := a.summaries[fn].size()
			if after > maxRecursive && (round > 0 && after > before || len(g.functions) > maxRounds) {
				return false
			}
			grew = grew || after > before
		}
		if !grew {
			return true
		}
	}
	return false
}

// recursiveGroups returns the strongly connected components of the functions, by what each names,
// callees first. It is Tarjan's algorithm.
func recursiveGroups(functions []*ssa.Function) []group {
	type node struct {
		index, low int
		onStack    bool
	}
	nodes := make(map[*ssa.Function]*node, len(functions))
	for _, fn := range functions {
		nodes[fn] = &node{}
	}
	var groups []group
	var stack []*ssa.Function
	count := 0
	var visit func(fn *ssa.Function)
	visit = func(fn *ssa.Function) {
		count++
		n := nodes[fn]
		*n = node{count, count, true}
		start := len(stack)
		stack = append(stack, fn)
		recursive := false
		for _, callee := range namedBy(fn) {
			m := nodes[callee]
			if m == nil {
				continue
			}
			if m.index == 0 {
				visit(callee)
			}
			if m.onStack {
				n.low, recursive = min(n.low, m.low), true
			}
		}
		if n.low == n.index {
			members := slices.Clone(stack[start:])
			slices.Reverse(members)
			for _, member := range members {
				nodes[member].onStack = false
			}
			groups, stack = append(groups, group{members, recursive}), stack[:start]
		}
	}
	for _, fn := range functions {
		if nodes[fn].index == 0 {
			visit(fn)
		}
	}
	return groups
}

// namedBy returns the functions that fn calls or makes closures of.
func namedBy(fn *ssa.Function) []*ssa.Function {
	named := slices.Clone(fn.AnonFuncs)
	for _, b := range fn.Blocks {
		for _, instruction := range b.Instrs {
			if call, ok := instruction.(ssa.CallInstruction); ok {
				if callee := call.Common().StaticCallee(); callee != nil && callee.Origin() != nil {
					named = append(named, callee.Origin())
				} else if callee != nil {
					named = append(named, callee)
				}
			}
		}
	}
	return named
}
