package ssabuild

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Group is functions that call each other, or one function.
type Group struct {
	Functions []*ssa.Function
	Recursive bool
}

// RecursiveGroups returns the strongly connected components of the functions, by what each names,
// callees first. It is Tarjan's algorithm.
func RecursiveGroups(functions []*ssa.Function) []Group {
	type node struct {
		index, low int
		onStack    bool
	}
	nodes := make(map[*ssa.Function]*node, len(functions))
	for _, fn := range functions {
		nodes[fn] = &node{}
	}
	var groups []Group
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
		for _, callee := range NamedBy(fn) {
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
			groups, stack = append(groups, Group{members, recursive}), stack[:start]
		}
	}
	for _, fn := range functions {
		if nodes[fn].index == 0 {
			visit(fn)
		}
	}
	return groups
}

// NamedBy returns the functions that fn calls or makes closures of.
func NamedBy(fn *ssa.Function) []*ssa.Function {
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
