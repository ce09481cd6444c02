package trace

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says which words of a command line lead to a function.

var (
	selected  = cond.Value{Source: cond.Command, Name: cond.Selected}
	firstWord = cond.Value{Source: cond.Command, Name: cond.FirstWord}
	allWords  = cond.Value{Source: cond.Command, Name: cond.AllWords}
)

func isCommandField(field graph.TypeRef) bool {
	owner, name := model.Qualifier(string(field)), model.BareName(string(field))
	if owner == kube.CobraCommand {
		return strings.Contains(name, "Run")
	}
	return strings.HasPrefix(owner, api.Urfave) && (name == "Action" || name == "Before")
}

// callsBack returns the condition under which a library calls what it has been handed.
func (t *Tracer) callsBack(edge link.Edge) (when cond.Cond) {
	if cause := edge.Cause(); cause.Step() == api.DefinesFlag {
		if names := t.Flag(cause).Names; len(names) == 1 && names[0].IsConstant() {
			return cond.Of(cond.Atom{Value: cond.Value{Source: cond.Flag, Name: names[0].Name, NoDefault: true}, Test: cond.Given})
		}
	}
	if cause := edge.Cause(); edge.Type == kube.CobraCommand+".ValidArgsFunction" || cause != nil && cause.Name() == "RegisterFlagCompletionFunc" {
		return nil // only a person's shell asks for completions
	}
	commands := edge.Frame.Objects(edge.Arg(1))
	if !isCommandField(edge.Type) || len(commands) == 0 || strings.Contains(string(edge.Type), ".Persistent") {
		return cond.Always
	}
	for _, command := range commands {
		switch {
		case strings.HasPrefix(string(edge.Type), api.Urfave):
			when = when.Or(t.urfaveCommand(command, edge.Type))
		case len(t.Commands()) < 2:
			return cond.Always
		default:
			for _, words := range t.wordsOf(command, 0) {
				when = when.Or(cond.Equal(selected, cond.Text(words), false))
			}
		}
	}
	return when
}

func (t *Tracer) urfaveCommand(command *link.Object, field graph.TypeRef) cond.Cond {
	names := t.Cell(t.Field(command, "Name"))
	isRoot := strings.Contains(string(field), ".App.") || slices.ContainsFunc(command.Uses, func(use link.Use) bool { return use.Name() == "Run" })
	if isRoot || len(names) != 1 || !names[0].IsConstant() {
		return cond.Always
	}
	return cond.Of(cond.Atom{Value: allWords, Test: cond.Has, Text: names[0].Name})
}

// Commands returns the words that select each of cobra's commands. The root's are none.
func (t *Tracer) Commands() []string {
	if t.words == nil {
		t.words = []string{}
		var all []string
		for _, c := range t.commands {
			if strings.HasPrefix(string(c.Type), kube.CobraCommand+".Run") {
				for _, command := range c.Frame.Objects(c.Arg(1)) {
					all = append(all, t.wordsOf(command, 0)...)
				}
			}
		}
		t.words = append(t.words, slices.Compact(slices.Sorted(slices.Values(all)))...)
	}
	return t.words
}

// wordsOf returns the ways to select a command. A word that is not known is "?".
func (t *Tracer) wordsOf(command *link.Object, depth int) []string {
	return remember(t, t.lines, commandAt{command, depth}, []string{"?"}, func() []string { return t.findWords(command, depth) })
}

// maxLines bounds the ways to one command. There are more only where the linker has joined the commands that one helper makes.
const maxLines = 16

// A commandAt is a command, so many parents above the one that is asked about.
type commandAt struct {
	command *link.Object
	depth   int
}

func (t *Tracer) findWords(command *link.Object, depth int) (lines []string) {
	word, isListed := "?", map[string]bool{}
	if uses := t.Cell(t.Field(command, "Use")); len(uses) > 0 && uses[0].IsConstant() {
		word, _, _ = strings.Cut(uses[0].Name, " ")
	}
	for _, c := range t.Calls(api.AddsCommand) {
		for _, list := range c.Argument(1) {
			if depth > 4 || !slices.ContainsFunc(t.Elements(list), func(element *link.Object) bool { return isAmong(command, t.Content(element)) }) {
				continue
			}
			for _, parent := range c.Argument(0) {
				for _, line := range t.wordsOf(parent, depth+1) {
					if line = strings.TrimSpace(line + " " + word); !isListed[line] {
						isListed[line], lines = true, append(lines, line)
					}
				}
			}
		}
	}
	isRun := func(c *link.Call) bool { return isAmong(command, c.Argument(0)) || isAmong(command, c.Argument(1)) }
	switch parses := t.Calls(api.ParsesFlags); {
	case len(lines) > maxLines:
		return []string{"?"}
	case lines != nil:
		return slices.Sorted(slices.Values(lines))
	case slices.ContainsFunc(parses, isExecution) && !slices.ContainsFunc(parses, isRun):
		return []string{word} // it is added out of sight
	}
	return []string{""}
}

func isExecution(c *link.Call) bool {
	return strings.HasPrefix(c.Name(), "Execute") && len(c.Argument(0)) > 0
}

// isAmong reports whether a struct, or a copy of it, is one of some.
func isAmong(o *link.Object, some []*link.Object) bool {
	return slices.ContainsFunc(some, func(other *link.Object) bool { return other == o || slices.Contains(other.Bases, o) })
}

// kingpinCommand returns what that parser says was selected, or the name of one of its commands.
func (t *Tracer) kingpinCommand(c *link.Call) []Alt {
	switch c.Name() {
	case "Parse", "MustParse":
		return Only(firstWord)
	case "FullCommand":
		for _, o := range c.Argument(0) {
			if made := o.Root().Call; made != nil && made.Name() == "Command" && !strings.Contains(made.Callee.Name, "Clause") {
				return t.Values(made.Frame, made.Named("name"))
			}
		}
		return unnamed
	}
	return Unknown
}
