package tokenfile

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isSuppliedWithoutFile reports whether only this package can supply the input that a config was
// copied from, and none of the configs that it is seen to supply has a token file.
func isSuppliedWithoutFile(pass *wiring.Pass, body *flow.FuncInfo, origin restconfig.Origin) bool {
	input := origin.Ref.Atom
	if origin.Kind != restconfig.FromInput || input.Kind != domain.Deref {
		return false
	}
	var supplied []restconfig.Config
	switch pointer := input.Parent; {
	case pointer.Kind == domain.Param && body.Object != nil && pass.IsPrivate(body.Object.Name()):
		supplied = passedAs(pass, body, input)
	case pointer.Kind == domain.Field && pass.IsPrivate(pointer.FieldName()):
		supplied = storedIn(pass, pointer)
	}
	return len(supplied) > 0 && !slices.ContainsFunc(supplied, mayHaveTokenFile)
}

// passedAs returns what the callers of a function pass for an input that it copies.
func passedAs(pass *wiring.Pass, callee *flow.FuncInfo, input *domain.Atom) []restconfig.Config {
	copies := map[domain.Pos]bool{}
	for e := range callee.Of(kube.CopyConfig, model.Read) {
		if events.ConfigUseOf(e).Content.Has(input) {
			copies[e.Origin] = true
		}
	}
	var configs []restconfig.Config
	for _, caller := range pass.Flow.Funcs {
		for e := range caller.Of(kube.CopyConfig, model.Read) {
			if caller != callee && e.Inherited && copies[e.Origin] {
				configs = append(configs, restconfig.Config{Body: caller, Value: events.ConfigUseOf(e).Content})
			}
		}
	}
	return configs
}

// storedIn returns the configs that the package's functions make and leave in a field.
func storedIn(pass *wiring.Pass, field *domain.Atom) []restconfig.Config {
	isField := func(place *domain.Atom) bool { return place.Owner == field.Owner && place.Name == field.Name }
	var configs []restconfig.Config
	for _, body := range pass.Flow.Funcs {
		for _, made := range configsOf(body) {
			if slices.ContainsFunc(body.Places(made.Atom), isField) {
				configs = append(configs, restconfig.Config{Body: body, Value: body.Final(domain.Value{Refs: []domain.Ref{made}})})
			}
		}
	}
	return configs
}

// configsOf returns pointers to the configs that a function loads, copies or writes to.
func configsOf(body *flow.FuncInfo) []domain.Ref {
	var pointers []domain.Ref
	for _, site := range body.Allocs {
		if site.Label == kube.ConfigLabel {
			pointers = append(pointers, domain.Ref{Atom: site})
		}
	}
	for write := range body.Of(model.Write) {
		if write.Owner == kube.RESTConfig {
			pointers = append(pointers, events.AccessOf(write).Pointer.Refs...)
		}
	}
	return pointers
}

// mayHaveTokenFile reports whether c may bring a token file from the pod, or from an origin that is not known.
func mayHaveTokenFile(c restconfig.Config) bool {
	_, found := c.TokenFileOrigin(func(o restconfig.Origin) bool {
		switch o.Kind {
		case restconfig.FromUnknown, restconfig.FromInput, restconfig.FromCluster:
			return true
		}
		return o.MayBeInCluster
	})
	return found
}
