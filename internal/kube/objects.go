package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
)

// Fetched and FetchedBare label the content of an object, or a list, that was read from the server. It derives
// from the key, and its Name is the key's namespace if that is a constant.
const (
	Fetched flow.Label = "fetched object"
	// FetchedBare has an empty TypeMeta, as all objects from clientsets and listers do.
	FetchedBare flow.Label = "object without TypeMeta"
	// MergePatch labels a patch that is worked out by comparing an object with a base.
	MergePatch flow.Label = "merge patch"
)

// IsFetched reports whether a is the content of an object that was read from the server.
func IsFetched(a *flow.Atom) bool { return a.Label == Fetched || a.Label == FetchedBare }

// The events of writing objects to the server.
const (
	// Save and SaveStatus have the object, and its list of owner references.
	Save       flow.EventKind = "save"
	SaveStatus flow.EventKind = "save status"
	// Encode has an object that is serialised, as for a patch made by hand, and its owner references.
	Encode flow.EventKind = "encode"
	// RawPatch is a patch made by hand, which may carry anything. It has the patch, or the name of its object.
	RawPatch flow.EventKind = "raw patch"
	// Patch has the object, the patch, the base that a MergePatch compares with, and the owners of that.
	Patch flow.EventKind = "patch"
	// CreateOwned has the name of an object that is created with owners, its type, and their UIDs.
	CreateOwned flow.EventKind = "create owned"
)

const (
	metaPkg         = apimachinery + "apis/meta/v1"
	unstructuredPkg = metaPkg + "/unstructured"
	clientPkg       = runtimePkg + "client"
	controllerUtil  = runtimePkg + "controller/controllerutil"

	namePath      = "ObjectMeta.Name"
	namespacePath = "ObjectMeta.Namespace"
	uidPath       = "ObjectMeta.UID"
	ownersPath    = "ObjectMeta.OwnerReferences"
)

// objectTable holds the accessors of API objects, and the clients that fetch and write them.
var objectTable = Table{
	Calls:   slices.Concat(accessorCalls(), clientCalls),
	Shapes:  []Shape{typedClient, typedLister},
	Lifting: map[flow.EventKind]flow.Lifting{CreateOwned: flow.LiftDerived, RawPatch: flow.LiftDerived},
}

// plainMetadata is the metadata that has accessors, and that no rule follows.
var plainMetadata = []string{
	"GenerateName", "ResourceVersion", "Generation", "CreationTimestamp", "DeletionTimestamp",
	"DeletionGracePeriodSeconds", "Labels", "Annotations", "Finalizers", "ManagedFields",
}

func accessorCalls() []Call {
	const object, objectMeta, untyped = metaPkg + ".Object", metaPkg + ".ObjectMeta", unstructuredPkg + ".Unstructured"
	self := flow.Receiver()
	var calls []Call
	add := func(receiver, method string, effects ...flow.Effect) {
		calls = append(calls, Call{Names: in(receiver, method), Effects: effects})
	}
	for _, field := range []string{"Name", "Namespace", "UID", "OwnerReferences"} {
		path := "ObjectMeta." + field
		add(objectMeta, "Get"+field, flow.Returns(0, self.Load(field)))
		add(objectMeta, "Set"+field, flow.Stores(self.Address(field), flow.Arg(0)))
		value := self.Load(path)
		if path == uidPath {
			value = value.WithTypeOf(path, typeOfObject(self))
		}
		add(object, "Get"+field, flow.Returns(0, value))
		add(object, "Set"+field, flow.Stores(self.Address(path), flow.Arg(0)))
		// An unstructured object may also have been filled in through its map.
		add(untyped, "Get"+field, flow.Returns(0, flow.AnyOf(self.Load(path), flow.Unknown(""))))
		add(untyped, "Set"+field, flow.Stores(self.Address(path), flow.Arg(0)))
	}
	for _, field := range plainMetadata {
		add(objectMeta, "Get"+field, flow.Returns(0, flow.Unknown("", self.Load(field))))
		add(objectMeta, "Set"+field)
		for _, receiver := range []string{object, untyped} {
			add(receiver, "Get"+field, flow.Returns(0, flow.Unknown("", self.Load("ObjectMeta."+field))))
			add(receiver, "Set"+field)
		}
	}
	add(untyped, "SetUnstructuredContent", flow.Stores(self.Address("Object"), flow.Arg(0)))
	add(objectMeta, "GetObjectMeta", flow.Returns(0, self))
	add(apimachinery+"api/meta", "Accessor", flow.Returns(0, flow.Arg(0)))
	add(clientPkg, "ObjectKeyFromObject", flow.Returns(0,
		flow.Nothing().With("Namespace", flow.Arg(0).Load(namespacePath)).With("Name", flow.Arg(0).Load(namePath))))
	return append(calls, Call{Names: slices.Concat(
		in(untyped, "GetKind", "SetKind", "GetAPIVersion", "SetAPIVersion", "GroupVersionKind", "SetGroupVersionKind"),
		in(unstructuredPkg, "NestedString", "NestedBool", "NestedInt64", "NestedStringSlice", "NestedStringMap"),
		in(controllerUtil, "AddFinalizer", "RemoveFinalizer", "ContainsFinalizer"),
		in(apimachinery+"types.NamespacedName", "String"),
	)})
}

var clientCalls = []Call{
	{
		// A Get that fails leaves the object as it was, and callers go on to create it.
		Names: in(clientPkg+".Reader", "Get"),
		Effects: does(flow.Stores(flow.Arg(2),
			flow.AnyOf(flow.Arg(2).Deref(), fetched(Fetched, flow.Arg(1).Select("Namespace"), flow.Arg(1).Select("Name")).
				With("TypeMeta", flow.Receiver().Load(typeMetaField))))),
	},
	{Names: in(clientPkg+".Reader", "List"), Effects: does(flow.Changes(flow.Arg(1)))},
	{
		Names:   slices.Concat(in(clientPkg+".Reader", "Get", "List"), in(clientPkg+".Writer", "Create", "Update", "Patch", "Delete")),
		Effects: does(wrapperUses),
	},
	{Names: in(clientPkg+".Writer", "Create"), Effects: does(createsOwned(flow.Arg(1)))},
	{
		Names:   in(clientPkg+".Writer", "Patch"),
		Effects: does(flow.Emits(Patch, flow.Arg(1), flow.Arg(2), flow.Arg(2).Load("$base"), flow.Arg(2).Load("$base").Load(ownersPath)).If(flow.Arg(2).Load("$base"))),
	},
	{Names: in(clientPkg+".Writer", "Create", "Update", "Patch"), Effects: does(saves(Save, flow.Arg(1)), flow.Changes(flow.Arg(1)))},
	// The server's answer to a Create is decoded as one to a Get is.
	{Names: in(clientPkg+".Writer", "Create"), Effects: does(flow.Stores(flow.Arg(1).Address("TypeMeta"), flow.Unknown(UncachedClient).Load(typeMetaField)))},
	{Names: slices.Concat(in(clientPkg+".Writer", "Delete", "DeleteAllOf"), in(clientPkg+".StatusClient", "Status"))},
	{Names: in(clientPkg+".SubResourceWriter", "Update", "Patch"), Effects: does(saves(SaveStatus, flow.Arg(1)), flow.Changes(flow.Arg(1)))},
	{Names: in(clientPkg, "RawPatch"), Effects: does(flow.Emits(RawPatch, flow.Arg(1)))},
	{
		Names:   in(clientPkg, "MergeFrom", "MergeFromWithOptions", "StrategicMergeFrom"),
		Effects: does(flow.Returns(0, flow.New(MergePatch, flow.Nothing().With("$base", flow.Arg(0))))),
	},
	{Names: createOrUpdate, Effects: mutatesAndSaves},
	{Names: createOrPatchAlias, Effects: mutatesAndSaves, Only: Versions{From: "v0.23"}},
	// These only read the objects that they are given.
	{Names: in(clientGo+"tools/record.EventRecorder", "Event", "Eventf", "AnnotatedEventf")},
	{Names: in(clientGo+"tools/events.EventRecorder", "Eventf"), Only: Versions{Through: "v0.28"}},
	{Names: in(clientGo+"tools/internal/events.EventRecorder", "Eventf"), Only: Versions{From: "v0.29"}},
	{Names: in(controllerUtil, "HasControllerReference"), Only: Versions{From: "v0.17"}},
	{Names: in(controllerUtil, "HasOwnerReference"), Only: Versions{From: "v0.20"}},
	{
		Names:   slices.Concat(in("encoding/json", "Marshal", "MarshalIndent"), in("sigs.k8s.io/yaml", "Marshal")),
		Effects: does(saves(Encode, flow.Arg(0)).If(flow.Arg(0).Load(ownersPath))),
	},
}

var (
	createOrUpdate     = slices.Concat(in(controllerUtil, "CreateOrUpdate", "CreateOrPatch"), in(controllerRuntime, "CreateOrUpdate"))
	createOrPatchAlias = in(controllerRuntime, "CreateOrPatch")
	mutatesAndSaves    = does(flow.Changes(flow.Arg(2)), flow.Runs(flow.Arg(3)), createsOwned(flow.Arg(2)), saves(Save, flow.Arg(2)))
)

// HasMutateFunction reports whether a Save event is of a call that fetches the object first, and
// then lets a function change it.
func HasMutateFunction(write *flow.Event) bool {
	return strings.HasPrefix(BareName(write.Name), "CreateOr")
}

// typeMetaField of a client is the TypeMeta of the typed objects that it reads.
const typeMetaField = "$typeMeta"

// IsUncachedTypeMeta reports whether a is a field of the TypeMeta that a client with no cache leaves empty.
func IsUncachedTypeMeta(a *flow.Atom) bool {
	return a.Root().Label == UncachedClient && a.Kind == flow.Field && a.Parent.Name == typeMetaField
}

// fetched wraps the name in a struct, so that only a constant namespace can become the opaque's Name.
func fetched(label flow.Label, namespace, name flow.Expr) flow.Expr {
	return flow.Unknown(label, namespace, flow.Nothing().With("Name", name))
}

func saves(kind flow.EventKind, object flow.Expr) flow.Effect {
	return flow.Emits(kind, object, object.Load(ownersPath))
}

// MayUpdate reports whether a Save or CreateOwned event also writes an object that exists already.
func MayUpdate(write *flow.Event) bool { return BareName(write.Name) != "Create" }

func createsOwned(object flow.Expr) flow.Effect {
	owners := object.Load(ownersPath)
	return flow.Emits(CreateOwned, object.Load(namePath), typeOfObject(object), owners.Elements().Select("UID")).If(owners)
}

// typedClient matches the methods of a generated client for one kind, with or without a context.
func typedClient(callee flow.Callee) ([]flow.Effect, bool) {
	method, params, results := BareName(callee.Name), callee.Signature.Params(), callee.Signature.Results()
	if !isGenerated(callee.Receiver, "Interface", "Watch") || results.Len() != 2 || params.Len() == 0 {
		return nil, false
	}
	first := 0
	if flow.TypeName(params.At(0).Type()) == "context.Context" {
		first++
	}
	result, arg := results.At(0).Type(), flow.Arg(first)
	savesResult := saves(Save, flow.Returned(0)) // the result is the written object too
	switch {
	case method == "List" && holdsItems(result):
		// Only the list itself loses its kind, but the server sends none with the items of a built-in one.
		label := Fetched
		if strings.HasPrefix(flow.TypeName(result), "k8s.io/api/") {
			label = FetchedBare
		}
		return does(flow.Returns(0, flow.Unknown(label))), true
	case !isAPIObject(result):
	case method == "Get":
		return does(returnsFetched(result, arg)), true
	case method == "Patch":
		return does(flow.Emits(RawPatch, arg), returnsFetched(result, arg)), true
	case method == "Create":
		return does(createsOwned(arg), saves(Save, arg), returnsFetched(result, flow.Nothing()), savesResult), true
	case method == "Update":
		return does(saves(Save, arg), returnsFetched(result, flow.Nothing()), savesResult), true
	case method == "UpdateStatus":
		return does(saves(SaveStatus, arg), returnsFetched(result, flow.Nothing())), true
	}
	return nil, false
}

// typedLister matches Get and List of a generated lister.
func typedLister(callee flow.Callee) ([]flow.Effect, bool) {
	params, results := callee.Signature.Params(), callee.Signature.Results()
	if !isGenerated(callee.Receiver, "Lister", "List") || results.Len() != 2 || params.Len() != 1 {
		return nil, false
	}
	result := results.At(0).Type()
	if list, ok := result.(*types.Slice); ok && BareName(callee.Name) == "List" && isAPIObject(list.Elem()) {
		return does(flow.Returns(0, flow.Unknown(labelOf(list.Elem())))), true
	}
	return does(returnsFetched(result, flow.Arg(0))), BareName(callee.Name) == "Get" && isAPIObject(result)
}

// returnsFetched returns a new object, or the nil that comes with an error.
func returnsFetched(t types.Type, name flow.Expr) flow.Effect {
	return flow.Returns(0, flow.AnyOf(flow.Nothing(), flow.New("", fetched(labelOf(t), flow.Nothing(), name))))
}

func labelOf(t types.Type) flow.Label {
	if strings.HasPrefix(flow.TypeName(t), metaPkg) {
		return Fetched // unstructured and metadata-only objects keep their kind
	}
	return FetchedBare
}

// isGenerated reports whether t is an interface with the name and the method that a generator gives it.
func isGenerated(t types.Type, suffix, method string) bool {
	return t != nil && types.IsInterface(t) && strings.HasSuffix(flow.TypeName(t), suffix) && hasMember(t, method)
}

func isAPIObject(t types.Type) bool {
	return !types.IsInterface(t) && hasMember(t, "GetOwnerReferences")
}

func holdsItems(t types.Type) bool { return hasMember(t, "Items") && hasMember(t, "GetContinue") }

func hasMember(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	return member != nil
}

// StatusKeepsOwners reports whether a write to the status of a Go type's objects may store their
// owner references too. For most built-in kinds, the server resets only the spec.
func StatusKeepsOwners(goType string) bool {
	kind, isBuiltin := BuiltinKind(goType)
	return isBuiltin && kind.Name != "Pod" || goType == "" || strings.HasPrefix(goType, metaPkg)
}

// ObjectOf returns the one object that pointers point to, or to whose ObjectMeta they point, or nil.
func ObjectOf(pointers flow.Value) *flow.Atom {
	var object *flow.Atom
	for _, r := range pointers.Refs {
		a := r.Atom
		if a.Kind == flow.Address && a.FieldName() == "ObjectMeta" {
			a = a.Parent
		}
		if a.IsZero() {
			continue
		}
		if object != nil {
			return nil
		}
		object = a
	}
	return object
}
