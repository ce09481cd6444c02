package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// Fetched and FetchedBare label the content of an object, or a list, that was read from the server. It derives
// from the key, and its Name is the key's namespace if that is a constant.
const (
	Fetched model.Label = "fetched object"
	// FetchedBare has an empty TypeMeta, as all objects from clientsets and listers do.
	FetchedBare model.Label = "object without TypeMeta"
	// MergePatch labels a patch that is worked out by comparing an object with a base.
	MergePatch model.Label = "merge patch"
	// Subresource labels a client for one. Its Name is the subresource's, if that is a constant.
	Subresource model.Label = "client of a subresource"
)

// The events of writing objects to the server.
const (
	// Fetch has an object that is read, and the options of the request.
	Fetch model.EventKind = "fetch"
	// Save and SaveStatus have the object, and its list of owner references. With controller-runtime's client they go
	// on with the Subresource, and for a patch with that, its base, the owners of the base and the options of the comparison.
	Save       model.EventKind = "save"
	SaveStatus model.EventKind = "save status"
	// Encode has an object that is serialised, as for a patch made by hand, and its owner references.
	Encode model.EventKind = "encode"
	// RawPatch is a patch made by hand, which may carry anything. It has the patch, or the name of its object.
	RawPatch model.EventKind = "raw patch"
	// CreateOwned has the name of an object that is created with owners, its type, and their UIDs.
	CreateOwned model.EventKind = "create owned"
)

// TypeMetaField of a client is the TypeMeta of the typed objects that it reads.
const TypeMetaField = "$typeMeta"

// IsAPIObject reports whether t is the concrete type of an API object.
func IsAPIObject(t types.Type) bool {
	return !types.IsInterface(t) && HasMember(t, "GetOwnerReferences")
}

// HasMember reports whether t has an exported field or method.
func HasMember(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	return member != nil
}
