package driver

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

func importsOf(n *node) []*node   { return n.imports }
func importersOf(n *node) []*node { return n.importers }

// parallelism is how many packages may have their syntax in memory at once. The import graph seldom
// has work for more than the limit.
func parallelism() int { return min(runtime.GOMAXPROCS(0), 16) }

// walk visits the nodes in parallel, each one after those that before returns for it, and otherwise
// the most urgent first. after is the inverse of before.
func walk(nodes []*node, before, after func(*node) []*node, visit func(*node)) {
	var (
		mu      sync.Mutex
		waiting = make(map[*node]int, len(nodes))
		ready   []*node                           // by rising urgency
		tickets = make(chan struct{}, len(nodes)) // one for each ready node
		left    = len(nodes)
	)
	release := func(n *node) {
		i, _ := slices.BinarySearchFunc(ready, n, func(a, b *node) int { return cmp.Compare(a.urgency, b.urgency) })
		ready = slices.Insert(ready, i, n)
		tickets <- struct{}{}
	}
	take := func() *node {
		mu.Lock()
		defer mu.Unlock()
		n := ready[len(ready)-1]
		ready = ready[:len(ready)-1]
		return n
	}
	finish := func(n *node) {
		mu.Lock()
		defer mu.Unlock()
		for _, next := range after(n) {
			if waiting[next]--; waiting[next] == 0 {
				release(next)
			}
		}
		if left--; left == 0 {
			close(tickets)
		}
	}
	for _, n := range nodes {
		if waiting[n] = len(before(n)); waiting[n] == 0 {
			release(n)
		}
	}
	var workers sync.WaitGroup
	for range min(len(nodes), parallelism()+1) { // a spare, for when one waits on a file or on cgo
		workers.Go(func() {
			for range tickets {
				n := take()
				visit(n)
				finish(n)
			}
		})
	}
	workers.Wait()
}

// rank sets the nodes' urgency, so that no long chain of packages is left to run on one core at the end.
func rank(importsFirst []*node) {
	for _, n := range slices.Backward(importsFirst) {
		for _, importer := range n.importers {
			n.urgency = max(n.urgency, importer.urgency)
		}
		if n.urgency += n.size; n.Name == "main" && n.pending {
			n.urgency += sizeBelow(n, map[*node]bool{}) / linkingShare
		}
	}
}

// linkingShare is how many times quicker it is to link a package into a binary than to analyse it.
const linkingShare = 4

func sizeBelow(n *node, seen map[*node]bool) (size int) {
	for _, imported := range n.imports {
		if !seen[imported] {
			seen[imported] = true
			size += imported.size + sizeBelow(imported, seen)
		}
	}
	return size
}
