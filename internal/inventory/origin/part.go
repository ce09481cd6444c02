package origin

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file says which elements of a list a slice expression keeps. The linker takes a part of a list for the whole.

// A span has the indexes from low, and below high.
type span struct{ low, high int }

var everyIndex = span{0, math.MaxInt}

// of returns the indexes of a list that the span has in a part of it. Bounds that are no constants are sure to keep none.
func (s span) of(bounds string) span {
	from, to, _ := strings.Cut(bounds, ":")
	low, high := 0, math.MaxInt
	var lowErr, highErr error
	if from != "" {
		low, lowErr = strconv.Atoi(from)
	}
	if to != "" {
		high, highErr = strconv.Atoi(to)
	}
	if lowErr != nil || highErr != nil {
		return span{}
	}
	return span{low + s.low, low + min(s.high, high-low)}
}

// has reports whether an element surely lies in the span. Only those of a literal have an index.
func (s span) has(element *link.Object) bool {
	index, err := strconv.Atoi(strings.Trim(element.Name, "[]"))
	return s == everyIndex || err == nil && s.low <= index && index < s.high
}

// StoredAt returns the value that one of the linker's stores assigns, or the zero Value.
func StoredAt(site link.Site) Value {
	for assignment := range Values(site.Frame.Base(), graph.Assignment) {
		if assignment.Term().Pos == site.Pos {
			return assignment.Arg(1)
		}
	}
	return Value{}
}

// MayCutOff reports whether each way that is found from an element of a list to a value has a slice expression that may leave it out.
func (f *Finder) MayCutOff(element *link.Object, v Value) bool {
	type step struct {
		Value
		kept span
	}
	isFound := false
	for steps, i := []step{{v, everyIndex}}, 0; i < len(steps) && i < maxWays; i++ {
		at := steps[i]
		if at.ID == 0 {
			continue
		}
		switch term := at.Term(); {
		case term.Form == graph.Allocation && term.Reg != 0 && at.Frame.Has(term.Reg, element.Parent):
			if isFound = true; at.kept.has(element) {
				return false
			}
		case term.Form == graph.Alias && term.Text != "":
			at.kept = at.kept.of(term.Text)
		case term.Form == graph.Union && at.kept != everyIndex: // append moves elements to other indexes
			at.kept = span{}
		}
		for _, source := range f.copied(at.Value) {
			if next := (step{source, at.kept}); !slices.Contains(steps, next) {
				steps = append(steps, next)
			}
		}
	}
	return isFound
}

// copied returns the sources of a value, or what is stored in the variable or the field that it is.
func (f *Finder) copied(v Value) (values []Value) {
	holdsList := []graph.Form{graph.Selection, graph.PackageVariable}
	isList := func(o *link.Object) bool { return slices.ContainsFunc(o.Parts(), (*link.Object).IsElement) }
	isVariable := v.Term().Form == graph.Allocation && v.Term().Reg != 0 && !slices.ContainsFunc(v.Frame.Objects(v.Term().Reg), isList)
	if !isVariable && !slices.Contains(holdsList, v.Term().Form) {
		return f.sources(v)
	}
	f.addresses(v, func(in holder, path string) {
		for _, s := range f.storesTo(in) {
			if s.path == path {
				values = append(values, s.Arg(1))
			}
		}
	})
	return values
}
