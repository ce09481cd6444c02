package wiringmap

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
)

// A picture shows who wakes whom. It has a node for each controller, webhook and lease, and for each kind that some controller
// watches. A kind that wakes nobody is only text in the box of a controller that uses it, or thirty controllers would be a tangle.
type picture struct {
	title string
	nodes []node
	edges []edge
	// named has the node of each kind, and the first of each controller or sender.
	named map[string]int
}

type node struct {
	lines              []string
	isKind, hasFinding bool
}

type edge struct {
	from, to int
	arrow
}

// An arrow is a way in which one node bears on another, with its look in each language.
type arrow struct{ mermaid, dot string }

var (
	wakes = arrow{"-->", "color=gray40"}
	// both is for a controller that writes a kind which wakes it.
	both   = arrow{"<-->", "color=royalblue, dir=both"}
	writes = arrow{"-.->", "color=royalblue, style=dashed"}
	sends  = arrow{"== channel ==>", "color=darkorange, penwidth=2"}
	admits = arrow{"-- admits ---", "color=forestgreen, dir=none"}
)

const (
	legend    = "An arrow from a kind: it wakes the controller. An arrow to a kind: the controller writes it. A thick one: a channel."
	lineWidth = 48
)

func (p *picture) add(n node, texts ...string) int {
	for _, text := range texts {
		line := ""
		for word := range strings.FieldsSeq(text) {
			if line != "" && len(line)+len(word) >= lineWidth {
				n.lines, line = append(n.lines, line), ""
			}
			line = strings.TrimSpace(line + " " + word)
		}
		n.lines = append(n.lines, line)
	}
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

// nodeOf returns the node that has a name, which it adds if there is none.
func (p *picture) nodeOf(name string, n node) int {
	if _, isDrawn := p.named[name]; !isDrawn {
		p.named[name] = p.add(n, name)
	}
	return p.named[name]
}

func pictureOf(m wiringMap) *picture {
	p := &picture{title: m.Package, named: map[string]int{}}
	for _, c := range m.Controllers {
		for _, use := range c.Uses {
			if use.Access == inventory.Watches {
				p.nodeOf(nameOf(use), node{isKind: true})
			}
		}
	}
	boxes := make([]int, len(m.Controllers))
	for i, c := range m.Controllers {
		boxes[i] = p.addController(m, c)
	}
	for i, c := range slices.Backward(m.Controllers) {
		p.named[c.Name] = boxes[i]
	}
	for i, c := range m.Controllers {
		for _, sender := range c.Senders {
			p.edges = append(p.edges, edge{p.nodeOf(sender, node{}), boxes[i], sends})
		}
	}
	for _, w := range m.Webhooks {
		if box := p.add(node{}, w.String()); w.Kind != "" {
			p.edges = append(p.edges, edge{box, p.nodeOf(w.Kind, node{isKind: true}), admits})
		}
	}
	p.addSummary(m)
	return p
}

func (p *picture) addController(m wiringMap, c controller) int {
	has := func(access inventory.Access, kind string) bool {
		return slices.ContainsFunc(c.Uses, func(use inventory.Use) bool { return use.Access == access && nameOf(use) == kind })
	}
	isText := func(use inventory.Use) bool {
		_, isDrawn := p.named[nameOf(use)]
		isOnlyRead := use.Access == inventory.Reads && !has(inventory.Writes, nameOf(use))
		isUndrawnWrite := use.Access == inventory.Writes && !isDrawn
		return !has(inventory.Watches, nameOf(use)) && (isOnlyRead || isUndrawnWrite)
	}
	box := p.add(node{hasFinding: len(c.Findings) > 0}, slices.Concat([]string{c.Name}, m.standingOf(c), c.work(isText))...)
	for _, kind := range slices.Sorted(maps.Keys(p.named)) {
		switch isWatched, isWritten := has(inventory.Watches, kind), has(inventory.Writes, kind); {
		case isWatched && isWritten:
			p.edges = append(p.edges, edge{p.named[kind], box, both})
		case isWatched:
			p.edges = append(p.edges, edge{p.named[kind], box, wakes})
		case isWritten:
			p.edges = append(p.edges, edge{box, p.named[kind], writes})
		}
	}
	return box
}

func (p *picture) addSummary(m wiringMap) {
	for _, l := range m.Leases {
		p.add(node{}, "election on "+l.String())
	}
	summary := []string{fmt.Sprintf("%s, %d unresolved", output.Count(m.Requests, "request", "requests"), len(m.Unresolved))}
	for _, state := range m.Rules {
		if len(state.Findings) > 0 {
			summary = append(summary, fmt.Sprintf("%s: %d found", state.Rule, len(state.Findings)))
		}
	}
	p.add(node{hasFinding: len(summary) > 1}, summary...)
}
