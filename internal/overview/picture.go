package overview

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// A picture has a box for each config, client, lease and controller. What a controller watches and
// writes is text in its box: as edges to shared kinds, thirty controllers would be a tangle.
type picture struct {
	title string
	boxes []box
	edges [][2]int
}

type box struct {
	lines      []string
	hasFinding bool
}

const lineWidth = 60

func (p *picture) add(hasFinding bool, texts ...string) int {
	b := box{hasFinding: hasFinding}
	for _, text := range texts {
		line := ""
		for word := range strings.FieldsSeq(text) {
			if line != "" && len(line)+len(word) >= lineWidth {
				b.lines, line = append(b.lines, line), ""
			}
			line = strings.TrimSpace(line + " " + word)
		}
		b.lines = append(b.lines, line)
	}
	p.boxes = append(p.boxes, b)
	return len(p.boxes) - 1
}

func pictureOf(m wiringMap) *picture {
	p := &picture{title: m.Package}
	configs, managers := map[string]int{}, map[string]int{}
	// Clients of one sort and origin share a box.
	var groups [][]client
	for _, c := range m.Clients {
		i := slices.IndexFunc(groups, func(g []client) bool {
			return g[0].Sort == c.Sort && slices.Equal(g[0].Configs, c.Configs) && g[0].Cluster == c.Cluster
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	for _, group := range groups {
		c, at := group[0], group[0].At
		if len(group) > 1 {
			at += fmt.Sprintf(" and %d more", len(group)-1)
		}
		built := p.add(false, c.Sort+" for "+clusterNames[c.Cluster], at)
		for _, member := range group {
			if member.Sort == "manager" {
				managers[member.At] = built
			}
		}
		for _, place := range c.Configs {
			if _, drawn := configs[place]; !drawn {
				configs[place] = p.add(false, "config", place)
			}
			p.edges = append(p.edges, [2]int{configs[place], built})
		}
	}
	hang := func(at string, box int) {
		if manager, known := managers[at]; known {
			p.edges = append(p.edges, [2]int{manager, box})
		}
	}
	for _, l := range m.Leases {
		hang(l.At, p.add(false, "election on "+l.String(), l.At))
	}
	for _, c := range m.Controllers {
		hang(c.Manager, p.add(len(c.Findings) > 0, append([]string{c.Name}, c.details()...)...))
	}
	summary := []string{fmt.Sprintf("%d requests, %d unresolved", m.Requests, len(m.Unresolved))}
	for _, state := range m.Rules {
		if len(state.Findings) > 0 {
			summary = append(summary, fmt.Sprintf("%s: %d found", state.Rule, len(state.Findings)))
		}
	}
	p.add(len(summary) > 1, summary...)
	return p
}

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

func (b box) label(entity, lineBreak string) string {
	lines := make([]string, len(b.lines))
	for i, line := range b.lines {
		lines[i] = escaped(line, entity)
	}
	return strings.Join(lines, lineBreak)
}

// Mermaid writes the maps as one flowchart.
func Mermaid(project *Project, w io.Writer) error {
	const entity = "#%d;"
	var l Lines
	l.Add("flowchart LR")
	l.Add("  classDef finding stroke:#c00,stroke-width:3px")
	for n, b := range project.Binaries {
		p := pictureOf(project.mapOf(b))
		l.Add(`  subgraph b%d["%s"]`, n, escaped(p.title, entity))
		l.Add("    direction LR")
		for i, box := range p.boxes {
			class := ""
			if box.hasFinding {
				class = ":::finding"
			}
			l.Add(`    b%dn%d["%s"]%s`, n, i, box.label(entity, "<br>"), class)
		}
		for _, edge := range p.edges {
			l.Add("    b%dn%d --> b%[1]dn%[3]d", n, edge[0], edge[1])
		}
		l.Add("  end")
	}
	return l.Print(w)
}

// DOT writes the maps as one graph for Graphviz.
func DOT(project *Project, w io.Writer) error {
	const entity = "&#%d;"
	var l Lines
	l.Add("digraph kubevet {")
	l.Add(`  graph [rankdir=LR, fontname="Helvetica", nodesep=0.12, ranksep=0.9]`)
	l.Add(`  node [shape=box, fontname="Helvetica", fontsize=10]`)
	l.Add(`  edge [color=gray50, headport=w]`)
	for n, b := range project.Binaries {
		p := pictureOf(project.mapOf(b))
		l.Add("  subgraph cluster_%d {", n)
		l.Add("    label=<%s>", escaped(p.title, entity))
		for i, box := range p.boxes {
			style := ""
			if box.hasFinding {
				style = ", color=red, penwidth=2"
			}
			const lineBreak = `<br align="left"/>`
			l.Add("    b%dn%d [label=<%s%s>%s]", n, i, box.label(entity, lineBreak), lineBreak, style)
		}
		for _, edge := range p.edges {
			l.Add("    b%dn%d -> b%[1]dn%[3]d", n, edge[0], edge[1])
		}
		l.Add("  }")
	}
	l.Add("}")
	return l.Print(w)
}
