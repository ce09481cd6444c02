package sharedowner

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// A relation says how a fetched object was found from the reconciled one.
type relation int

const (
	unrelated relation = iota
	shared             // by a key that other reconciled objects may hold too
	exclusive          // by its name, or as its direct owner
)

// maxHops bounds the fetches followed back, which a loop can make a cycle of.
const maxHops = 4

// A reconcile is one Reconcile method, with the object that it reconciles.
type reconcile struct {
	object  *domain.Atom
	request int // the index of its last parameter, after the receiver and any context
}

// newReconcile finds the owner that is Reconcile's argument, or was fetched by its request.
func newReconcile(body *flow.FuncInfo, uids domain.Value) (reconcile, bool) {
	r := reconcile{request: body.Object.Signature().Params().Len()}
	for _, uid := range uids.Refs {
		r.object = uid.Root
		if isMetadata(uid.Atom, "UID") && len(uid.Path()) == 2 &&
			(r.isRequest(r.object) || events.IsFetched(r.object) && slices.ContainsFunc(withoutNamespaces(r.object.From), r.isRequest)) {
			return r, true
		}
	}
	return r, false
}

func (r reconcile) isRequest(a *domain.Atom) bool {
	return a.Root.Kind == domain.Param && a.Root.ParamIndex() == r.request
}

func (r reconcile) isContext(a *domain.Atom) bool {
	return a.Kind == domain.Param && a.ParamIndex() > 0 && a.ParamIndex() < r.request
}

// isOwn reports whether a is read from the request or the reconciled object.
func (r reconcile) isOwn(a *domain.Atom) bool { return a.Root == r.object || r.isRequest(a) }

func (r reconcile) relationOf(object *domain.Atom, hops int) relation {
	if object == r.object || r.isRequest(object) {
		return exclusive
	}
	if hops == 0 || !events.IsFetched(object) {
		return unrelated
	}
	found := unrelated
	for _, key := range withoutNamespaces(object.From) {
		via := r.relationOf(key.Root, hops-1)
		direct := r.isOwn(key) && slices.Contains(key.Path(), "OwnerReferences")
		isRequested := r.isRequest(key) && key.Root != r.object
		sameName := isMetadata(key, "Name") || isMetadata(key, "UID") || isRequested
		if !direct && !sameName {
			via = min(via, shared)
		}
		found = max(found, via)
	}
	// The key came out of unknown code that was given the context: that is a fetch, and so one more hop.
	if slices.ContainsFunc(object.From, r.isContext) {
		return min(found, shared)
	}
	return found
}

// sources returns what a string is, or was computed from.
func sources(v domain.Value) []*domain.Atom {
	var atoms []*domain.Atom
	for _, r := range v.Refs {
		if root := r.Root; root.Kind == domain.Unknown && root.Label == "" {
			atoms = append(atoms, root.From...)
		} else {
			atoms = append(atoms, r.Atom)
		}
	}
	return withoutNamespaces(atoms)
}

// withoutNamespaces drops namespaces, which all the objects in question share.
func withoutNamespaces(atoms []*domain.Atom) []*domain.Atom {
	return slices.DeleteFunc(slices.Clone(atoms), func(a *domain.Atom) bool { return a.Kind == domain.Field && a.FieldName() == "Namespace" })
}

func isMetadata(a *domain.Atom, field string) bool {
	return a.Kind == domain.Field && a.FieldName() == field && a.Parent.FieldName() == "ObjectMeta"
}
