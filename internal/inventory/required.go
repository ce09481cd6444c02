package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file finds the flags and variables that a program does not run without. Their empty default is never in effect.

type settingName struct {
	source cond.Source
	name   string
}

func (c *collector) isRequired(source cond.Source, name string) bool {
	if source != cond.Flag && source != cond.Env {
		return false
	}
	if c.required == nil {
		c.required = c.requiredSettings()
	}
	return c.required[settingName{source, name}]
}

// withRequiredSettings returns a condition without the terms that need such a setting to be empty.
func (c *collector) withRequiredSettings(when cond.Cond) cond.Cond {
	return slices.DeleteFunc(slices.Clone(when), func(term cond.Term) bool {
		return slices.ContainsFunc(term, func(test cond.Atom) bool {
			isEmpty := test.Test == cond.Is && test.Text == "" && !test.Negated
			return isEmpty && c.isRequired(test.Source, test.Name)
		})
	})
}

// requiredSettings returns those that the project's code refuses to go without, or marks for cobra to.
func (c *collector) requiredSettings() map[settingName]bool {
	required := map[settingName]bool{}
	isAlwaysRun := func(site link.Site) bool { return sureness(cond.Without(c.t.When(site), cond.Command)) == cond.True }
	for _, frame := range c.t.Frames {
		if !slices.Contains(c.Project, frame.Package.Path) {
			continue
		}
		for reg, in := range frame.Code() {
			if in.Op == graph.Requires {
				for _, alt := range c.t.Values(frame, in.Arg(0)) {
					if alt.Source.IsSetting() && isAlwaysRun(frame.At(graph.Reg(reg))) {
						required[settingName{alt.Source, alt.Name}] = true
					}
				}
			}
		}
	}
	for _, call := range c.t.Unread {
		if name := call.Name(); name == "MarkFlagRequired" || name == "MarkPersistentFlagRequired" {
			for _, flag := range c.t.Values(call.Frame, call.Named("name")) {
				if flag.IsConstant() && isAlwaysRun(call.Site) {
					required[settingName{cond.Flag, flag.Name}] = true
				}
			}
		}
	}
	return required
}
