package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file notes which controllers a binary sets up, for the finding on one that none does.

// NeverSetUp is what that finding takes for undone: no binary runs the function, or has a use for the reconciler's type.
// It holds only if some binary sets up a controller in the same package or in one beside it.
func NeverSetUp(pkg, function, reconciler string) *report.Absence {
	return &report.Absence{
		Deeds:   []string{"runs " + function, "reconciles with " + reconciler},
		Besides: []string{"sets up in " + pkg, "sets up below " + parentOf(pkg)},
	}
}

func parentOf(pkg string) string { return pkg[:max(0, strings.LastIndexByte(pkg, '/'))] }

func (c *collector) addSetUps() {
	for _, registration := range c.t.Calls(api.Registers) {
		frame := registration.Frame
		function, _, _ := strings.Cut(frame.Name, "$")
		c.Deeds = append(c.Deeds, "runs "+function, "sets up in "+frame.Package.Path)
		if frame.Package.Path != c.Package {
			c.Deeds = append(c.Deeds, "sets up below "+parentOf(frame.Package.Path))
		}
		for _, o := range registration.Argument(1) {
			if o.Class == link.Box {
				c.Deeds = append(c.Deeds, "reconciles with "+o.Type.Name())
			}
		}
	}
	for _, frame := range c.t.Frames {
		if model.BareName(frame.Name) == "Reconcile" {
			c.Deeds = append(c.Deeds, "reconciles with "+model.Qualifier(frame.Name))
		}
	}
	c.Deeds = slices.Compact(slices.Sorted(slices.Values(c.Deeds)))
}
