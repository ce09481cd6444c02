package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
)

// This file finds the flags that a program does not run without. Their empty default is never in effect.

// withRequiredFlags returns a condition without the terms that need such a flag to be empty.
func (c *collector) withRequiredFlags(when cond.Cond) cond.Cond {
	if !when.Mentions(cond.Flag) {
		return when
	}
	if c.required == nil {
		c.required = c.requiredFlags()
	}
	return slices.DeleteFunc(slices.Clone(when), func(term cond.Term) bool {
		return slices.ContainsFunc(term, func(test cond.Atom) bool {
			isEmpty := test.Test == cond.Is && test.Text == "" && !test.Negated
			return isEmpty && test.Source == cond.Flag && c.required[test.Name]
		})
	})
}

// requiredFlags returns the names of those that the project's code refuses to go without, or marks for cobra to.
func (c *collector) requiredFlags() map[string]bool {
	required := map[string]bool{}
	add := func(site link.Site, values []trace.Alt, source cond.Source) {
		for _, alt := range values {
			if alt.Source == source && sureness(cond.Without(c.t.When(site), cond.Command)) == cond.True {
				required[alt.Name] = true
			}
		}
	}
	for _, frame := range c.t.Frames {
		if !slices.Contains(c.Project, frame.Package.Path) {
			continue
		}
		for reg, in := range frame.Code() {
			if in.Op == graph.Requires {
				add(frame.At(graph.Reg(reg)), c.t.Values(frame, in.Arg(0)), cond.Flag)
			}
		}
	}
	for _, call := range c.t.Unread {
		if name := call.Name(); name == "MarkFlagRequired" || name == "MarkPersistentFlagRequired" {
			add(call.Site, c.t.Values(call.Frame, call.Named("name")), cond.Constant)
		}
	}
	return required
}
