package models

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file has the terms for things that work only once they are started.

var (
	starts       = model.Emits(kube.Start, model.Receiver())
	relies       = model.Emits(kube.Rely, model.Receiver())
	runsInformer = model.Emits(kube.RunInformer, model.Receiver())
	returnsSelf  = model.Returns(0, model.Receiver())

	// A model of an interface's method stands in for a wrapper's method too, which may start or use
	// all that the wrapper holds.
	wrapperUses = model.Escapes(model.Receiver().Deref())
)

func makes(label model.Label) model.Effect {
	return model.Returns(0, model.New(label, model.Nothing()))
}

// A methodGroup gives effects to those methods of a type whose names begin with one of its prefixes.
type methodGroup struct {
	prefixes []string
	effects  []model.Effect
}

func methods(effect model.Effect, prefixes ...string) methodGroup {
	return methodGroup{prefixes, does(effect)}
}

// byPrefix matches all methods of the types that declare those of a startable thing. Releases keep adding
// variants such as RunWithContext, hence the prefixes. No other method starts or keeps its receiver.
func byPrefix(declarers map[string][]methodGroup) Shape {
	return func(callee model.Callee) ([]model.Effect, bool) {
		groups, ok := declarers[model.Qualifier(callee.Name)]
		for _, group := range groups {
			if slices.ContainsFunc(group.prefixes, func(prefix string) bool { return strings.HasPrefix(model.BareName(callee.Name), prefix) }) {
				return slices.Clone(group.effects), true
			}
		}
		return nil, ok
	}
}
