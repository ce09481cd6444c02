package role

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/overview"
)

// JSON writes the change as one object.
func (c *Change) JSON(w io.Writer) error { return overview.WriteJSON(w, c) }

// A markup says how a format sets off the parts of a change. literal is for text from the user's code.
type markup struct {
	binary, heading, item string
	literal, strong       func(string) string
}

// Text writes the change for a terminal.
func (c *Change) Text(w io.Writer) error {
	plain := func(text string) string { return text }
	return c.write(w, markup{binary: "%s", heading: "  %s:", item: "    %s", literal: plain, strong: strings.ToUpper})
}

// Markdown writes the change for a pull request.
func (c *Change) Markdown(w io.Writer) error {
	strong := func(text string) string { return "**" + text + "**" }
	return c.write(w, markup{binary: "### %s", heading: "#### %s", item: "- %s", literal: codeSpan, strong: strong})
}

// codeSpan fences a text with more backticks than it has, so that nothing in it is markup, a link or a mention.
func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func (c *Change) write(w io.Writer, m markup) error {
	var l overview.Lines
	section := func(heading string, items []string) {
		if len(items) > 0 {
			l.Add(m.heading, heading)
		}
		for _, item := range items {
			l.Add(m.item, item)
		}
	}
	base, hasChanged, unresolved := m.literal(c.Base), false, 0
	for _, b := range c.Binaries {
		if unresolved += b.StillUnresolved; b.isEmpty() {
			continue
		}
		hasChanged = true
		l.Add(m.binary, m.literal(b.Package))
		section("Needs, and did not at "+base, each(b.Added, m.right))
		section("No longer needs", each(b.Removed, m.right))
		section("May need more, for new calls that are unresolved", each(b.Unresolved, m.unresolved))
		l.Add("")
	}
	if section("Not compared in full", each(c.Errors, m.literal)); !hasChanged && len(c.Errors) == 0 {
		l.Add("The code needs the same rights as at %s.", base)
	}
	if unresolved > 0 {
		l.Add("%s unresolved in both revisions, and may need other rights than before.", output.Count(unresolved, "call is", "calls are"))
	}
	return l.Print(w)
}

func each[T any](items []T, word func(T) string) (texts []string) {
	for _, item := range items {
		texts = append(texts, word(item))
	}
	return texts
}

func (m markup) right(r right) string {
	text := m.literal(strings.Join(r.Verbs, ", ")) + " on " + m.literal(r.String())
	if r.Names != nil {
		text += " named " + m.literal(strings.Join(r.Names, ", "))
	}
	switch {
	case r.Namespace != "":
		text += " in namespace " + m.literal(r.Namespace)
	case r.Scope == "cluster":
		text += " in the whole cluster"
	default:
		text += " in its own namespace"
	}
	if text += ": " + m.literal(r.Call) + " at " + m.literal(r.At); r.Note != "" {
		text += " (" + m.literal(r.Note) + ")"
	}
	if r.Danger != "" {
		text += ". " + m.strong("Dangerous:") + " it lets a stolen token " + r.Danger
	}
	return text
}

func (m markup) unresolved(u overview.Unresolved) string {
	return fmt.Sprintf("%s at %s: %s", m.literal(u.Call), m.literal(u.At), m.literal(u.Reason))
}
