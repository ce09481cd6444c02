package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file has the values that no store shows: the zero of a missing key, a closed channel or a failed call, and what
// the linker's -X puts in a variable. They name no kind and no namespace, but they keep a test from being ruled out.

func orZero(alts []Alt) []Alt {
	alts = slices.Clone(alts)
	for i := range alts {
		alts[i].mayBeZero = true
	}
	return alts
}

func orAnything(alts []Alt) []Alt {
	alts = slices.Clone(alts)
	for i := range alts {
		alts[i].isOpen = true
	}
	return alts
}

var changedUnseen = cond.On(cond.Doubt, "a variable has a value that no assignment shows")

// otherwise returns the condition under which a test passes for a value that comes in place of one of some alternatives.
func otherwise(as, bs []Alt, negated bool) (when cond.Cond) {
	for _, a := range as {
		for _, b := range bs {
			if a.isOpen {
				when = when.Or(changedUnseen.And(b.When))
			} else if a.mayBeZero {
				when = when.Or(equalOne(zero[0], b, negated).And(b.When).And(cond.Sometimes))
			}
		}
	}
	return when
}

// loosened marks the values of a cell by where it is.
func loosened(o *link.Object, alts []Alt) []Alt {
	switch {
	case o.IsForeign || o.Name == graph.Keys:
		return alts
	case o.Class == link.Global && o.Parent == nil && isLinkable(o):
		return orAnything(alts)
	case isInElement(o) && !hasInitial(o) && len(o.Bases) == 0:
		return orZero(alts)
	}
	return alts
}

// isLinkable reports whether a package variable is given a constant at most, as one that is set when the binary is built.
func isLinkable(variable *link.Object) bool {
	return len(variable.Bases) == 0 && !slices.ContainsFunc(variable.Writers, func(w link.Site) bool {
		address, value := w.Frame.At(w.Arg(0)), w.Frame.At(w.Arg(1))
		return w.Flags&graph.Initial == 0 || value.Op != graph.Const || address.Flags&graph.HoldsText == 0
	})
}

// loosenedAt marks the values that are loaded from an address by the way to it.
func loosenedAt(address link.Site, alts []Alt) []Alt {
	for address.Op == graph.Field {
		address = address.Frame.At(address.Arg(0))
	}
	switch {
	case address.Op != graph.Element || len(address.Args) < 2 && address.Index == 0:
		return alts
	case address.Text != "": // its key may have been deleted
		return orAnything(alts)
	}
	return orZero(alts)
}

var otherArgument = Only(cond.Value{Source: cond.Opaque, Name: "an argument"})

// argumentAt returns an element of the command line, unless it is the one that may select a command, or of another list.
func argumentAt(address link.Site, element *link.Object) []Alt {
	first := int32(1)
	switch root := element.Root(); {
	case address.Op != graph.Element || element.Parent == nil:
		return nil
	case root.Name == "os.Args" && element.Parent == root:
		if first++; address.Index == 1 {
			return Unknown // the program's name
		}
	case root.Name != "os.Args" && root.Call.Step() != api.GetsArguments:
		return nil
	}
	if address.Index == first {
		return nil
	}
	return otherArgument
}
