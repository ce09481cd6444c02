package restconfig

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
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
	Holder         *domain.Atom   // the input, or the cluster
	Kubeconfig     []*domain.Atom // a loader's arguments, but for empty ones
	MayBeInCluster bool           // the loader may fall back to the pod's own account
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
	case r.Kind == domain.Unknown && (r.Label == kube.OwnLoad || r.Label == kube.ForeignLoad):
		if origin.Kind = FromLoader; r.Label == kube.ForeignLoad {
			origin.Kind = FromBytes
		}
		for _, argument := range c.Field(kube.KubeconfigField).Refs {
			if argument.Name == kube.KubeconfigField {
				continue // it is of another origin
			}
			if !argument.IsZero() {
				origin.Kubeconfig = append(origin.Kubeconfig, argument.Atom)
			}
			origin.MayBeInCluster = origin.MayBeInCluster || r.Label == kube.OwnLoad && !(domain.Value{Refs: []domain.Ref{argument}}).IsSet()
		}
		if c.Field(kube.PathField).IsZero() && !c.Field(kube.URLField).IsZero() {
			origin.MayBeInCluster = false // a load by address alone is meant for another cluster
		}
	case r.Name == kube.BuiltFromField || r.IsZero() && strings.HasPrefix(r.Name, "$"):
		// It was not built in sight. Only a ClientConfig loads a config that has this origin.
		origin.MayBeInCluster = r.IsSymbolic()
	case r.IsZero():
		origin.Kind = FromLiteral
	case cluster != nil:
		origin.Kind, origin.Holder = FromCluster, cluster
	case r.IsSymbolic():
		origin.Kind, origin.Holder = FromInput, r.Atom
	}
	return origin
}

// clusterOf returns the cluster whose config a is, shared or private, or nil.
func clusterOf(a *domain.Atom) *domain.Atom {
	if a.Kind == domain.Deref && a.Parent.Name == kube.SharedField {
		return a.Parent.Parent
	}
	if a.Name == kube.PrivateField {
		return a.Parent
	}
	return nil
}

// Describe names the origin, for messages. where formats a position.
func (o Origin) Describe(where func(domain.Pos) string) string {
	switch o.Kind {
	case FromInput:
		return inputName(o.Holder)
	case FromCluster:
		if o.Holder.IsSymbolic() {
			return "the config of " + inputName(o.Holder)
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
	name := model.ShortName(a.Root.Name)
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

func isVariable(a *domain.Atom, name string) bool {
	return a.Kind == domain.Deref && a.Parent.Kind == domain.Global && a.Parent.Name == name
}
