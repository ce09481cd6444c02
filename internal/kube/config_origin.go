package kube

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// An OriginKind says where a config came from, before any copies were made of it.
type OriginKind int

// The kinds of origin.
const (
	FromUnknown OriginKind = iota
	FromLiteral
	FromInput   // a parameter, a field or a package variable
	FromCluster // a manager or cluster that was made elsewhere
	FromLoader  // a kubeconfig file, or the pod's own account
	FromBytes   // a kubeconfig in memory
)

// An Origin is one of the configs that a Config may have been copied from.
type Origin struct {
	Kind OriginKind
	Ref  domain.Ref

	calls          []domain.Pos   // see InEvent
	holder         *domain.Atom   // the input, or the cluster
	kubeconfig     []*domain.Atom // a loader's arguments, but for empty ones
	mayBeInCluster bool           // the loader may fall back to the pod's own account
}

// Origins returns what c may have been copied from. What unknown code did to it is left out: such
// code adjusts a config, and does not replace it.
func (c Config) Origins() []Origin {
	var origins []Origin
	for _, r := range c.Refs {
		if r.Root.Kind != domain.Havoc {
			origins = append(origins, c.originOf(r))
		}
	}
	return origins
}

func (c Config) originOf(r domain.Ref) Origin {
	origin := Origin{Ref: r}
	switch cluster := clusterOf(r.Atom); {
	case r.Kind == domain.Unknown && (r.Label == ownLoad || r.Label == foreignLoad):
		if origin.Kind = FromLoader; r.Label == foreignLoad {
			origin.Kind = FromBytes
		}
		for _, argument := range c.Field(kubeconfigField).Refs {
			if argument.Name == kubeconfigField {
				continue // it is of another origin
			}
			if !argument.IsZero() {
				origin.kubeconfig = append(origin.kubeconfig, argument.Atom)
			}
			origin.mayBeInCluster = origin.mayBeInCluster || r.Label == ownLoad && !(domain.Value{Refs: []domain.Ref{argument}}).IsSet()
		}
		if c.Field(pathField).IsZero() && !c.Field(urlField).IsZero() {
			origin.mayBeInCluster = false // a load by address alone is meant for another cluster
		}
	case r.Name == builtFromField || r.IsZero() && strings.HasPrefix(r.Name, "$"):
		// It was not built in sight. Only a ClientConfig loads a config that has this origin.
		origin.mayBeInCluster = r.IsSymbolic()
	case r.IsZero():
		origin.Kind = FromLiteral
	case cluster != nil:
		origin.Kind, origin.holder = FromCluster, cluster
	case r.IsSymbolic():
		origin.Kind, origin.holder = FromInput, r.Atom
	}
	return origin
}

// clusterOf returns the cluster whose config a is, shared or private, or nil.
func clusterOf(a *domain.Atom) *domain.Atom {
	if a.Kind == domain.Deref && a.Parent.Name == sharedField {
		return a.Parent.Parent
	}
	if a.Name == privateField {
		return a.Parent
	}
	return nil
}

// IsClusterConfig reports whether a pointer is the GetConfig of a manager or cluster that was made elsewhere.
func IsClusterConfig(pointer *domain.Atom) bool {
	return pointer.Name == sharedField && !pointer.IsZero()
}

// A Difference says how sure it is that two origins are different configs.
type Difference int

// The differences, from the least to the most certain.
const (
	MayBeSame Difference = iota
	// Unrelated origins are a cluster and a config that come from two parameters. Callers often
	// fill both from one config.
	Unrelated
	// Separate origins are two inputs of one sort, or an input and a named kubeconfig. They may still name the same cluster.
	Separate
	// Foreign origins were loaded from different kubeconfigs.
	Foreign
)

// Against compares two origins.
func (o Origin) Against(p Origin) Difference {
	if o.Kind > p.Kind {
		o, p = p, o
	}
	switch {
	case o.Kind <= FromLiteral || o.Ref.Atom == p.Ref.Atom || !o.isKnown() || !p.isKnown():
		return MayBeSame
	case p.holder != nil:
		return compareInputs(o, p)
	case p.Kind == FromBytes && o.Kind != FromBytes:
		return Foreign
	case o.holder == nil:
		return compareKubeconfigs(o.kubeconfig, p.kubeconfig)
	case len(p.kubeconfig) > 0:
		return Separate
	}
	return MayBeSame // an input is most often the program's own config
}

// isKnown reports whether the origin can be told from others. Unknown code may give the same
// cluster, or the same path, twice.
func (o Origin) isKnown() bool {
	return (o.holder == nil || o.holder.IsSymbolic()) && !slices.ContainsFunc(o.kubeconfig, func(a *domain.Atom) bool {
		// A flag or a variable is known by its name. The default loaders read the one called kubeconfig too.
		return a.IsUnknown() && (a.Label == "" || a.Name == "" || strings.EqualFold(a.Name, "kubeconfig"))
	})
}

func compareInputs(o, p Origin) Difference {
	switch a, b := o.holder.Root, p.holder.Root; {
	case o.holder == p.holder || a.Kind != b.Kind:
		return MayBeSame
	case o.Kind == p.Kind:
		return Separate
	case a != b && a.Kind == domain.Param:
		return Unrelated
	}
	return MayBeSame
}

func compareKubeconfigs(a, b []*domain.Atom) Difference {
	for _, x := range a {
		if slices.ContainsFunc(b, func(y *domain.Atom) bool { return isSameValue(x, y) }) {
			return MayBeSame
		}
	}
	if len(a)+len(b) == 0 {
		return MayBeSame
	}
	return Foreign
}

// Describe names the origin, for messages. where formats a position.
func (o Origin) Describe(where func(domain.Pos) string) string {
	switch o.Kind {
	case FromInput:
		return inputName(o.holder)
	case FromCluster:
		if o.holder.IsSymbolic() {
			return "the config of " + inputName(o.holder)
		}
		return "the config of the cluster from " + where(o.Pos())
	case FromLoader, FromBytes:
		return "the config loaded at " + where(o.Pos())
	}
	if o.Ref.IsSymbolic() {
		return "the config of " + inputName(o.Ref.Parent)
	}
	return "the config made at " + where(o.Pos())
}

// InEvent returns the origin as an event has it. The calls that lead to the event do not load the config.
func (o Origin) InEvent(e *summary.Event) Origin {
	if e.Timing == summary.Later {
		o.calls = []domain.Pos{e.Pos}
		for _, call := range e.Calls() {
			o.calls = append(o.calls, call.Pos)
		}
	}
	return o
}

// Pos returns where the config is loaded, made or declared. It is 0 for a package variable.
func (o Origin) Pos() domain.Pos {
	root := o.Ref.Root
	if root.Parent != nil {
		return root.Parent.Root.Pos
	}
	// Two calls of one helper load at the same place, so a call that returns the config says more.
	for _, call := range slices.Backward(root.Calls[:]) {
		if call != 0 && !slices.Contains(o.calls, call) {
			return call
		}
	}
	return root.Pos
}

func inputName(a *domain.Atom) string {
	name := a.Root.Name
	name = name[strings.LastIndexByte(name, '/')+1:]
	for _, field := range a.Path() {
		if field == model.Element {
			name += field
		} else {
			name += "." + field
		}
	}
	return name
}

// IsDefaultClient reports whether a pointer is http.DefaultClient.
func IsDefaultClient(a *domain.Atom) bool { return isVariable(a, "net/http.DefaultClient") }

// IsDefaultTransport reports whether a is http.DefaultTransport, or the transport that the default client had.
func IsDefaultTransport(a *domain.Atom) bool {
	return isVariable(a, "net/http.DefaultTransport") ||
		a.Kind == domain.Field && a.Parent.Kind == domain.Deref && IsDefaultClient(a.Parent.Parent)
}

// SetsTransport reports whether a Write event is of an HTTP client's transport.
func SetsTransport(write *summary.Event) bool { return write.Owner == httpClientType }

func isVariable(a *domain.Atom, name string) bool {
	return a.Kind == domain.Deref && a.Parent.Kind == domain.Global && a.Parent.Name == name
}
