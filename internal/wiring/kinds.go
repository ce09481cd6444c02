package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// Kind describes the API type called "import/path.Type", if it is built in or declared by this package or one below it.
func (p *Pass) Kind(goType string) (kinds.Kind, bool) { return p.Facts.Kind(goType) }

// AllKinds returns the kinds that this package and those below it declare.
func (p *Pass) AllKinds() []kinds.Kind { return p.Facts.AllKinds() }

// Kinds describes each type that a value made by model.Expr.TypeOf may be, if all are API types.
func (p *Pass) Kinds(goTypes domain.Value) ([]kinds.Kind, bool) {
	var kinds []kinds.Kind
	known := goTypes.All(func(r domain.Ref) bool {
		kind, ok := p.KindOf(r)
		kinds = append(kinds, kind)
		return ok
	})
	return kinds, known
}

// KindOf describes one alternative of a value made by model.Expr.TypeOf.
func (p *Pass) KindOf(goType domain.Ref) (kinds.Kind, bool) {
	if goType.Kind != domain.Const {
		return kinds.Kind{}, false
	}
	return p.Kind(goType.Name)
}

// GroupVersionIn returns a Kind with the group and version that a variable holds, if it is an API
// package's GroupVersion or SchemeGroupVersion. The variable is named "import/path.Name".
func (p *Pass) GroupVersionIn(variable string) kinds.Kind {
	return kinds.GroupVersionIn(variable, p.Facts.KindsOf)
}

// Resolves reports whether an APIVersion may lead to an object of this kind. Any version that is served does.
func (p *Pass) Resolves(apiVersion string, kind kinds.Kind) bool {
	group, version := path.Split(apiVersion)
	switch {
	case kind.APIVersion() == "":
		return true
	case strings.TrimSuffix(group, "/") != kind.Group:
		return false
	case version == kind.Version:
		return true
	}
	kind.Version = version
	return kinds.IsServedBuiltin(kind) || slices.ContainsFunc(p.AllKinds(), func(other kinds.Kind) bool {
		return other.Name == kind.Name && other.APIVersion() == kind.APIVersion()
	})
}
