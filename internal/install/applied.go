package install

import (
	"fmt"
	"slices"
	"sync"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// An appliedVariant is a variant that has been rendered, with its containers matched and their rights known.
type appliedVariant struct {
	*Variant
	// runs has each container that runs one of the binaries, also those that the value adds.
	runs []*run
}

// counterpart returns the run that takes the place of one of the unchanged install, or nil if the value takes it away.
// A value may rename a workload, or change its kind.
func (v *appliedVariant) counterpart(r *run) *run {
	alike := slices.DeleteFunc(slices.Clone(v.runs), func(other *run) bool {
		return other.program != r.program || other.container.Name != r.container.Name
	})
	if i := slices.IndexFunc(alike, func(other *run) bool { return other.workload.Metadata.Name == r.workload.Metadata.Name }); i >= 0 {
		return alike[i]
	}
	if i := slices.IndexFunc(alike, func(other *run) bool { return other.workload.File == r.workload.File }); i >= 0 {
		return alike[i]
	}
	return nil
}

// variantsOf returns those of a chart that render, in the order of Variants. The first call renders them all, and
// leaves a note on each that fails or is past the limit.
func (c *checker) variantsOf(in *Install) []*appliedVariant {
	if applied, isKnown := c.variants[in]; isKnown {
		return applied
	}
	variants, leftOut := in.Variants()
	renderAll(variants)
	var applied []*appliedVariant
	for _, v := range variants {
		if changed, err := v.Render(); err != nil {
			c.note(in, "it does not render with %s: %s", v, c.shorten(err.Error()))
		} else {
			applied = append(applied, &appliedVariant{v, c.runsIn(changed)})
		}
	}
	if leftOut > 0 {
		c.note(in, "%d of its values were not tried, since the limit is %d", leftOut, MaxVariants)
	}
	c.variants[in] = applied
	return applied
}

// renderAll renders variants side by side. Each keeps its result.
func renderAll(variants []*Variant) {
	var all sync.WaitGroup
	for _, v := range variants {
		all.Go(func() { _, _ = v.Render() })
	}
	all.Wait()
}

// runsIn returns the containers that run one of the binaries. It reports nothing.
func (c *checker) runsIn(in *Install) (runs []*run) {
	applied := c.clusterOf(in)
	for _, l := range launchesIn(in) {
		if r, _ := c.runOf(l, applied); r != nil {
			runs = append(runs, r)
		}
	}
	return runs
}

func (c *checker) note(in *Install, format string, args ...any) {
	c.Notes = append(c.Notes, driver.Note{Package: c.name(in.Path), Note: facts.Note{Text: fmt.Sprintf(format, args...)}})
}
