package inventory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// addFlags lists the flags that the binary's packages define, whether main leads there or not.
func (c *collector) addFlags() {
	for _, name := range sortedKeys(c.functions) {
		fn := c.functions[name]
		for _, s := range fn.sites {
			switch {
			case s.Flag == nil:
			case s.Flag.Name != "":
				c.Flags = graph.AppendNew(c.Flags, *s.Flag)
			case fn.reached && c.FlagsUnknown == nil:
				c.FlagsUnknown = new(s.place())
			}
		}
	}
}

// commandRuns returns the function of each of cobra's commands, by the words that select it.
func (p *program) commandRuns() map[string][]*function {
	words, parents, runs := map[graph.Term]string{}, map[graph.Term]graph.Term{}, map[graph.Term][]*function{}
	var commands terms
	for s := range p.sites {
		if !slices.Contains([]string{graph.CommandUse, graph.CommandRun, graph.CommandRunE, graph.AddCommand}, s.Callee) {
			continue
		}
		given := p.evaluate(s.arg(1), nil)
		for _, command := range p.evaluate(s.arg(0), nil).of(graph.Command) {
			if s.Callee == graph.CommandUse {
				words[command], _, _ = strings.Cut(given.only(graph.Text), " ")
			}
			for _, child := range given.of(graph.Command) {
				parents[child] = command
			}
			for _, run := range given.of(graph.Func) {
				if fn := p.functions[run.Name]; fn != nil {
					commands, runs[command] = graph.AppendNew(commands, command), append(runs[command], fn)
				}
			}
		}
	}
	byWords := map[string][]*function{}
	for _, command := range commands {
		var line []string
		for at := command; parents[at].Kind == graph.Command && len(line) < maxChain; at = parents[at] {
			line = slices.Insert(line, 0, cmp.Or(words[at], "?"))
		}
		if isParent := slices.Contains(slices.Collect(maps.Values(parents)), command); line == nil && !isParent && len(commands) > 1 {
			line = []string{cmp.Or(words[command], "?")} // it is added out of sight
		}
		byWords[strings.Join(line, " ")] = append(byWords[strings.Join(line, " ")], runs[command]...)
	}
	return byWords
}

// addCommands says, for a binary with subcommands, which of them lead to each request.
func (c *collector) addCommands() {
	runs := c.commandRuns()
	if len(runs) < 2 || len(c.uses) == 0 {
		return
	}
	c.Commands = sortedKeys(runs)
	for _, command := range c.Commands {
		others := map[*function]bool{}
		for _, functions := range runs {
			for _, fn := range functions {
				others[fn] = !slices.Contains(runs[command], fn)
			}
		}
		reached := c.reachedWithout(others, nil)
		for i, u := range c.uses {
			if reached[u.site.in] && reached[u.chosen] {
				c.uses[i].Commands = append(u.Commands, command)
			}
		}
	}
}

// reachedWithout is link again, with some functions and calls left out, and so the types that only they make.
func (c *collector) reachedWithout(left map[*function]bool, unmade map[*site]bool) map[*function]bool {
	reached, invoked, boxed := map[*function]bool{}, map[*function]bool{}, map[*function]bool{}
	var visit func(*function)
	visit = func(fn *function) {
		if fn == nil || reached[fn] || left[fn] {
			return
		}
		reached[fn] = true
		for _, name := range fn.Boxes {
			for _, method := range c.methods[name] {
				if boxed[c.functions[method]] = true; invoked[c.functions[method]] {
					visit(c.functions[method])
				}
			}
		}
		for _, s := range fn.sites {
			if unmade[s] {
				continue
			}
			for _, callee := range s.callees {
				// A function value is reached where it is mentioned.
				if invoked[callee] = invoked[callee] || s.Method != ""; s.Callee != "" || s.Method != "" && boxed[callee] {
					visit(callee)
				}
			}
		}
		for _, name := range fn.Mentions {
			visit(c.functions[name])
		}
	}
	visit(c.functions[c.Package+".main"])
	visit(c.functions[c.Package+".init"])
	return reached
}
