package api

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// Meta is the package of apimachinery's accessors and REST mappers.
const Meta = kube.APIMachinery + "api/meta"

const apiRuntime = kube.APIMachinery + "runtime"

var kindRows = []Row{
	row(inert(Passes), in(Meta, "Accessor", "TypeAccessor", "ListAccessor", "CommonAccessor"), in(apiRuntime, "DeepCopyJSON")),
	row(inert(Names), in(Meta, "ExtractList", "ExtractListWithAlloc", "EachListItem", "EachListItemWithAlloc", "UnsafeGuessKindToResource", "AsPartialObjectMetadata"),
		in(Meta+".RESTMapper", "RESTMapping", "RESTMappings", "KindFor", "KindsFor", "ResourceFor", "ResourcesFor"),
		in(kube.ClientGo+"restmapper.DeferredDiscoveryRESTMapper", "RESTMapping", "RESTMappings", "KindFor", "KindsFor", "ResourceFor", "ResourcesFor"),
		in(Scheme, "New", "ObjectKinds"), in(apiRuntime+".ObjectTyper", "ObjectKinds"), in(apiRuntime+".ObjectCreater", "New"),
		in(apiRuntime+".UnstructuredConverter", "ToUnstructured"), in(apiRuntime+".unstructuredConverter", "ToUnstructured"),
		in(Unstructured+".Unstructured", "DeepCopy", "ToList", "NewEmptyInstance"), in(Unstructured+".UnstructuredList", "DeepCopy", "EachListItem"),
		in(kube.MetaV1+".PartialObjectMetadata", "DeepCopy"), in(kube.MetaV1+".PartialObjectMetadataList", "DeepCopy")),
	row(inert(Renames), in(Unstructured+".Unstructured", "SetUnstructuredContent")),
	row(owns(SetsOwners), in(kube.MetaV1, "NewControllerRef")),

	row(inert(MakesScheme), in(apiRuntime, "NewScheme")),
	row(inert(AddsTypes), in(Scheme, "AddKnownTypes", "AddKnownTypeWithName", "AddUnversionedTypes")),
	row(inert(ListsTypes), in(apiRuntime, "NewSchemeBuilder"), in(apiRuntime+".SchemeBuilder", "Register")),
	row(inert(RunsBuilder), in(apiRuntime+".SchemeBuilder", "AddToScheme")),
}

// kindMethod matches the methods that objects have for their kind and their owners, and the functions that put names together.
func (t *Table) kindMethod(c Callee) (Op, bool) {
	name, returnsName := c.bareName(), c.Signature.Results().Len() > 0 && t.Category(c.Signature.Results().At(0).Type()) == KindName
	switch {
	case c.Package == Schema && name != "SetGroupVersionKind":
		return inert(Names), true
	case c.Receiver == nil:
		return inert(Names), returnsName && (name == "Resource" || name == "Kind") // as each API package has them
	case t.Category(c.Receiver) == Content || !strings.HasPrefix(c.Package, "k8s.io/") && !t.Category(c.Receiver).TellsKind():
		return Op{}, false
	case slices.Contains([]string{"SetGroupVersionKind", "SetKind", "SetAPIVersion"}, name):
		return inert(Renames), true
	case slices.Contains([]string{"GroupVersionKind", "GetKind", "GetAPIVersion"}, name):
		return inert(Names), true
	case name == "SetOwnerReferences":
		return owns(SetsOwners), true
	case name == "DeepCopy" || name == "DeepCopyObject" || name == "GetObjectKind" || name == "UnstructuredContent":
		return inert(Chains), true
	case strings.HasPrefix(name, "With") && strings.HasSuffix(model.TypeName(c.Receiver), "ApplyConfiguration"):
		return inert(Chains), true
	}
	return Op{}, false
}

// IsDiscovered reports whether values of a type come from asking what the server serves.
func IsDiscovered(t types.Type) bool {
	name := model.TypeName(t)
	return strings.HasPrefix(name, kube.MetaV1+".API") || strings.HasPrefix(model.BareName(name), "CustomResourceDefinition") ||
		name == kube.APIMachinery+"version.Info" || name == Meta+".RESTMapping"
}

// IsForbidden is the test with which code allows for a request that is denied.
const IsForbidden = kube.APIMachinery + "api/errors.IsForbidden"
