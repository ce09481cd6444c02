package wiringmap

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/kubevet/kubevet/internal/overview"
)

// This file spells a picture in Mermaid and in Graphviz.

// escaped spells as entities all that could be markup, in Mermaid or in Graphviz.
func escaped(text, entity string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,:/-", r):
			out.WriteRune(r)
		case unicode.IsPrint(r):
			fmt.Fprintf(&out, entity, r)
		default:
			out.WriteRune(unicode.ReplacementChar)
		}
	}
	return out.String()
}

func (n node) label(entity, lineBreak string) string {
	lines := make([]string, len(n.lines))
	for i, line := range n.lines {
		lines[i] = escaped(line, entity)
	}
	return strings.Join(lines, lineBreak)
}

// Mermaid writes the maps as one flowchart.
func Mermaid(all *overview.Project, w io.Writer) error {
	const entity = "#%d;"
	var l overview.Lines
	l.Add("flowchart LR")
	l.Add("  %%%% %s", legend)
	l.Add("  classDef finding stroke:#c00,stroke-width:3px")
	for n, b := range all.Binaries {
		p := pictureOf(project{all}.mapOf(b))
		l.Add(`  subgraph b%d["%s"]`, n, escaped(p.title, entity))
		l.Add("    direction LR")
		for i, node := range p.nodes {
			shape := `["%s"]`
			if node.isKind {
				shape = `(["%s"])`
			} else if node.hasFinding {
				shape += ":::finding"
			}
			l.Add("    b%dn%d"+shape, n, i, node.label(entity, "<br>"))
		}
		for _, e := range p.edges {
			l.Add("    b%dn%d %s b%[1]dn%[4]d", n, e.from, e.mermaid, e.to)
		}
		l.Add("  end")
	}
	return l.Print(w)
}

// DOT writes the maps as one graph for Graphviz.
func DOT(all *overview.Project, w io.Writer) error {
	const entity, lineBreak = "&#%d;", `<br align="left"/>`
	var l overview.Lines
	l.Add("digraph kubevet {")
	l.Add(`  graph [rankdir=LR, fontname="Helvetica", nodesep=0.15, ranksep=1.1, label=%q]`, legend)
	l.Add(`  node [shape=box, fontname="Helvetica", fontsize=10]`)
	for n, b := range all.Binaries {
		p := pictureOf(project{all}.mapOf(b))
		l.Add("  subgraph cluster_%d {", n)
		l.Add("    label=<%s>; labelloc=t", escaped(p.title, entity))
		for i, node := range p.nodes {
			label, style := node.label(entity, lineBreak)+lineBreak, ""
			if node.isKind {
				label, style = node.label(entity, " "), ", shape=ellipse, style=filled, fillcolor=lightyellow"
			} else if node.hasFinding {
				style = ", color=red, penwidth=2"
			}
			l.Add("    b%dn%d [label=<%s>%s]", n, i, label, style)
		}
		for _, e := range p.edges {
			l.Add("    b%dn%d -> b%[1]dn%[3]d [%s]", n, e.from, e.to, e.dot)
		}
		l.Add("  }")
	}
	l.Add("}")
	return l.Print(w)
}
