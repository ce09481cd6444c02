package wiring

import (
	"slices"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// addLocks tells the graph, which follows no strings, what the engine knows of each function's locks.
func (r *Result) addLocks(g *graph.Package) {
	for _, body := range r.flow.Funcs {
		for event := range body.Of(kube.Lock) {
			lock := events.LockOf(event)
			g.Locks = append(g.Locks, graph.Lock{In: code.NameOf(body.Func), Enabled: r.choiceOf(lock.Enabled), Namespace: r.choiceOf(lock.Namespace)})
		}
	}
}

// choiceOf leaves out what depends on a parameter: a caller has the event too.
func (r *Result) choiceOf(v domain.Value) (choice graph.Choice) {
	if slices.ContainsFunc(v.Refs, func(ref domain.Ref) bool { return ref.Root.Kind == domain.Param }) {
		return nil
	}
	for _, ref := range v.Refs {
		source := graph.Source{From: graph.FromElsewhere}
		switch isNamed := ref.Atom == ref.Root && ref.Name != ""; {
		case ref.NotEqual:
		case ref.IsZero():
			source.From = graph.FromConstant
		case ref.Kind == domain.Const:
			source = graph.Source{From: graph.FromConstant, Name: ref.Name}
		case isNamed && ref.Label == kube.Setting:
			source = graph.Source{From: graph.FromFlag, Name: ref.Name}
		case isNamed && ref.Label == kube.NamedSetting:
			choice = append(choice, graph.Source{From: graph.FromFlag, Name: ref.Name}) // its default is given elsewhere
		case isNamed && ref.Label == kube.Environment:
			source = graph.Source{From: graph.FromEnvironment, Name: ref.Name}
		}
		choice = append(choice, source)
	}
	return choice
}
