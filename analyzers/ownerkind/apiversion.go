package ownerkind

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/wiring"
)

// spelledAPIVersion returns the text of the reference's APIVersion, and whether callees did not know it.
func (r reference) spelledAPIVersion() (text string, news, known bool) {
	whole := r.apiVersion().Only()
	switch {
	case whole == nil:
		return "", false, false
	case whole.Kind == domain.Const:
		return whole.Name, wiring.IsNew(r.apiVersion()), true
	}
	group, version := r.body.Select(r.apiVersion(), kube.GroupField), r.body.Select(r.apiVersion(), kube.VersionField)
	var said kinds.Kind
	said.Group, said.HasGroup = r.part(group)
	said.Version, _ = r.part(version)
	// The engine never takes a package variable to be settled, but the string made from it is.
	news = wiring.IsNew(r.apiVersion()) || r.event.Inherited && r.dependsOnCaller()
	return said.APIVersion(), news, said.APIVersion() != ""
}

// dependsOnCaller reports whether the callee that builds the reference was passed its group or version.
func (r reference) dependsOnCaller() bool {
	inCallee := events.ReferenceOf(r.event.InCallee()).APIVersion
	return isParameter(r.body.Select(inCallee, kube.GroupField)) || isParameter(r.body.Select(inCallee, kube.VersionField))
}

func isParameter(v domain.Value) bool {
	return !v.All(func(r domain.Ref) bool { return r.Root.Kind != domain.Param })
}

// part returns the text of a group or a version.
func (r reference) part(v domain.Value) (string, bool) {
	switch a := v.Only(); {
	case a == nil:
		return "", false
	case a.Kind == domain.Const:
		return a.Name, true
	case a.IsZero():
		return "", true
	case a.Root.Kind != domain.Global || len(a.Path()) != 1:
		return "", false
	default:
		// The variable's package was not analysed, but its kinds tell what the variable holds.
		kind := r.pass.GroupVersionIn(a.Root.Name)
		if a.FieldName() == "Group" {
			return kind.Group, kind.HasGroup
		}
		return kind.Version, kind.Version != ""
	}
}
