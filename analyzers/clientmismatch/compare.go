package clientmismatch

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
)

// A difference says how sure it is that two origins are different configs.
type difference int

// The differences, from the least to the most certain.
const (
	mayBeSame difference = iota
	// unrelated origins are a cluster and a config that come from two parameters. Callers often
	// fill both from one config.
	unrelated
	// separate origins are two inputs of one kind, or an input and a named kubeconfig. They may still name the same cluster.
	separate
	// foreign origins were loaded from different kubeconfigs.
	foreign
)

// compareOrigins compares two origins.
func compareOrigins(o, p restconfig.Origin) difference {
	if o.Kind > p.Kind {
		o, p = p, o
	}
	switch {
	case o.Kind <= restconfig.FromLiteral, o.Ref.Atom == p.Ref.Atom, !isKnown(o), !isKnown(p):
		return mayBeSame
	case p.Holder != nil:
		return compareInputs(o, p)
	case p.Kind == restconfig.FromBytes && o.Kind != restconfig.FromBytes:
		return foreign
	case o.Holder == nil:
		return compareKubeconfigs(o.Kubeconfig, p.Kubeconfig)
	case len(p.Kubeconfig) > 0:
		return separate
	}
	return mayBeSame // an input is most often the program's own config
}

// isKnown reports whether the origin can be told from others. Unknown code may give the same
// cluster, or the same path, twice.
func isKnown(o restconfig.Origin) bool {
	return (o.Holder == nil || o.Holder.IsSymbolic()) && !slices.ContainsFunc(o.Kubeconfig, func(a *domain.Atom) bool {
		// A flag or a variable is known by its name. The default loaders read the one called kubeconfig too.
		hasName := a.Label != "" && a.Name != ""
		return a.IsUnknown() && (!hasName || strings.EqualFold(a.Name, "kubeconfig"))
	})
}

func compareInputs(o, p restconfig.Origin) difference {
	switch a, b := o.Holder.Root, p.Holder.Root; {
	case o.Holder == p.Holder || a.Kind != b.Kind:
		return mayBeSame
	case o.Kind == p.Kind:
		return separate
	case a != b && a.Kind == domain.Param:
		return unrelated
	}
	return mayBeSame
}

func compareKubeconfigs(a, b []*domain.Atom) difference {
	for _, x := range a {
		if slices.ContainsFunc(b, func(y *domain.Atom) bool { return isSameValue(x, y) }) {
			return mayBeSame
		}
	}
	if len(a)+len(b) == 0 {
		return mayBeSame
	}
	return foreign
}
