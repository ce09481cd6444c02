package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// Fetched and FetchedBare label the content of an object, or a list, that was read from the server. It derives
// from the key, and its Name is the key's namespace if that is a constant.
const (
	Fetched model.Label = "fetched object"
	// FetchedBare has an empty TypeMeta, as all objects from clientsets and listers do.
	FetchedBare model.Label = "object without TypeMeta"
	// MergePatch labels a patch that is worked out by comparing an object with a base.
	MergePatch model.Label = "merge patch"
)

// The events of writing objects to the server.
const (
	// Save and SaveStatus have the object, and its list of owner references.
	Save       model.EventKind = "save"
	SaveStatus model.EventKind = "save status"
	// Encode has an object that is serialised, as for a patch made by hand, and its owner references.
	Encode model.EventKind = "encode"
	// RawPatch is a patch made by hand, which may carry anything. It has the patch, or the name of its object.
	RawPatch model.EventKind = "raw patch"
	// Patch has the object, the patch, the base that a MergePatch compares with, and the owners of that.
	Patch model.EventKind = "patch"
	// CreateOwned has the name of an object that is created with owners, its type, and their UIDs.
	CreateOwned model.EventKind = "create owned"
)

const (
	metaPkg         = apimachinery + "apis/meta/v1"
	unstructuredPkg = metaPkg + "/unstructured"
	clientPkg       = runtimePkg + "client"
	ControllerUtil  = runtimePkg + "controller/controllerutil"

	namePath      = "ObjectMeta.Name"
	namespacePath = "ObjectMeta.Namespace"
	uidPath       = "ObjectMeta.UID"
	ownersPath    = "ObjectMeta.OwnerReferences"
)

// objectTable holds the accessors of API objects, and the clients that fetch and write them.
var objectTable = Table{
	Calls:       slices.Concat(accessorCalls(), clientCalls),
	Shapes:      []Shape{typedClient, typedLister},
	Propagation: map[model.EventKind]model.Propagation{CreateOwned: model.PropagateDerived, RawPatch: model.PropagateDerived},
}

// plainMetadata is the metadata that has accessors, and that no rule follows.
var plainMetadata = []string{
	"GenerateName", "ResourceVersion", "Generation", "CreationTimestamp", "DeletionTimestamp",
	"DeletionGracePeriodSeconds", "Labels", "Annotations", "Finalizers", "ManagedFields",
}

func accessorCalls() []Call {
	const object, objectMeta, untyped = metaPkg + ".Object", metaPkg + ".ObjectMeta", unstructuredPkg + ".Unstructured"
	self := model.Receiver()
	var calls []Call
	add := func(receiver, method string, effects ...model.Effect) {
		calls = append(calls, Call{Names: In(receiver, method), Effects: effects})
	}
	for _, field := range []string{"Name", "Namespace", "UID", "OwnerReferences"} {
		path := "ObjectMeta." + field
		add(objectMeta, "Get"+field, model.Returns(0, self.Load(field)))
		add(objectMeta, "Set"+field, model.Stores(self.Address(field), model.Arg(0)))
		value := self.Load(path)
		if path == uidPath {
			value = value.WithTypeOf(path, typeOfObject(self))
		}
		add(object, "Get"+field, model.Returns(0, value))
		add(object, "Set"+field, model.Stores(self.Address(path), model.Arg(0)))
		// An unstructured object may also have been filled in through its map.
		add(untyped, "Get"+field, model.Returns(0, model.AnyOf(self.Load(path), model.Unknown(""))))
		add(untyped, "Set"+field, model.Stores(self.Address(path), model.Arg(0)))
	}
	for _, field := range plainMetadata {
		add(objectMeta, "Get"+field, model.Returns(0, model.Unknown("", self.Load(field))))
		add(objectMeta, "Set"+field)
		for _, receiver := range []string{object, untyped} {
			add(receiver, "Get"+field, model.Returns(0, model.Unknown("", self.Load("ObjectMeta."+field))))
			add(receiver, "Set"+field)
		}
	}
	add(untyped, "SetUnstructuredContent", model.Stores(self.Address("Object"), model.Arg(0)))
	add(objectMeta, "GetObjectMeta", model.Returns(0, self))
	add(apimachinery+"api/meta", "Accessor", model.Returns(0, model.Arg(0)))
	add(clientPkg, "ObjectKeyFromObject", model.Returns(0,
		model.Nothing().With("Namespace", model.Arg(0).Load(namespacePath)).With("Name", model.Arg(0).Load(namePath))))
	return append(calls, Call{Names: slices.Concat(
		In(untyped, "GetKind", "SetKind", "GetAPIVersion", "SetAPIVersion", "GroupVersionKind", "SetGroupVersionKind"),
		In(unstructuredPkg, "NestedString", "NestedBool", "NestedInt64", "NestedStringSlice", "NestedStringMap"),
		In(ControllerUtil, "AddFinalizer", "RemoveFinalizer", "ContainsFinalizer"),
		In(apimachinery+"types.NamespacedName", "String"),
	)})
}

var clientCalls = []Call{
	{
		// A Get that fails leaves the object as it was, and callers go on to create it.
		Names: In(clientPkg+".Reader", "Get"),
		Effects: does(model.Stores(model.Arg(2),
			model.AnyOf(model.Arg(2).Deref(), fetched(Fetched, model.Arg(1).Select("Namespace"), model.Arg(1).Select("Name")).
				With("TypeMeta", model.Receiver().Load(TypeMetaField))))),
	},
	{Names: In(clientPkg+".Reader", "List"), Effects: does(model.Changes(model.Arg(1)))},
	{
		Names:   slices.Concat(In(clientPkg+".Reader", "Get", "List"), In(clientPkg+".Writer", "Create", "Update", "Patch", "Delete")),
		Effects: does(wrapperUses),
	},
	{Names: In(clientPkg+".Writer", "Create"), Effects: does(createsOwned(model.Arg(1)))},
	{
		Names:   In(clientPkg+".Writer", "Patch"),
		Effects: does(model.Emits(Patch, model.Arg(1), model.Arg(2), model.Arg(2).Load("$base"), model.Arg(2).Load("$base").Load(ownersPath)).If(model.Arg(2).Load("$base"))),
	},
	{Names: In(clientPkg+".Writer", "Create", "Update", "Patch"), Effects: does(saves(Save, model.Arg(1)), model.Changes(model.Arg(1)))},
	// The server's answer to a Create is decoded as one to a Get is.
	{Names: In(clientPkg+".Writer", "Create"), Effects: does(model.Stores(model.Arg(1).Address("TypeMeta"), model.Unknown(UncachedClient).Load(TypeMetaField)))},
	{Names: slices.Concat(In(clientPkg+".Writer", "Delete", "DeleteAllOf"), In(clientPkg+".StatusClient", "Status"))},
	{Names: In(clientPkg+".SubResourceWriter", "Update", "Patch"), Effects: does(saves(SaveStatus, model.Arg(1)), model.Changes(model.Arg(1)))},
	{Names: In(clientPkg, "RawPatch"), Effects: does(model.Emits(RawPatch, model.Arg(1)))},
	{
		Names:   In(clientPkg, "MergeFrom", "MergeFromWithOptions", "StrategicMergeFrom"),
		Effects: does(model.Returns(0, model.New(MergePatch, model.Nothing().With("$base", model.Arg(0))))),
	},
	{Names: createOrUpdate, Effects: mutatesAndSaves},
	{Names: createOrPatchAlias, Effects: mutatesAndSaves, Only: Versions{From: "v0.23"}},
	// These only read the objects that they are given.
	{Names: In(clientGo+"tools/record.EventRecorder", "Event", "Eventf", "AnnotatedEventf")},
	{Names: In(clientGo+"tools/events.EventRecorder", "Eventf"), Only: Versions{Through: "v0.28"}},
	{Names: In(clientGo+"tools/internal/events.EventRecorder", "Eventf"), Only: Versions{From: "v0.29"}},
	{Names: In(ControllerUtil, "HasControllerReference"), Only: Versions{From: "v0.17"}},
	{Names: In(ControllerUtil, "HasOwnerReference"), Only: Versions{From: "v0.20"}},
	{
		Names:   slices.Concat(In("encoding/json", "Marshal", "MarshalIndent"), In("sigs.k8s.io/yaml", "Marshal")),
		Effects: does(saves(Encode, model.Arg(0)).If(model.Arg(0).Load(ownersPath))),
	},
}

var (
	createOrUpdate     = slices.Concat(In(ControllerUtil, "CreateOrUpdate", "CreateOrPatch"), In(controllerRuntime, "CreateOrUpdate"))
	createOrPatchAlias = In(controllerRuntime, "CreateOrPatch")
	mutatesAndSaves    = does(model.Changes(model.Arg(2)), model.Runs(model.Arg(3)), createsOwned(model.Arg(2)), saves(Save, model.Arg(2)))
)

// TypeMetaField of a client is the TypeMeta of the typed objects that it reads.
const TypeMetaField = "$typeMeta"

// fetched wraps the name in a struct, so that only a constant namespace can become the unknown's Name.
func fetched(label model.Label, namespace, name model.Expr) model.Expr {
	return model.Unknown(label, namespace, model.Nothing().With("Name", name))
}

func saves(kind model.EventKind, object model.Expr) model.Effect {
	return model.Emits(kind, object, object.Load(ownersPath))
}

func createsOwned(object model.Expr) model.Effect {
	owners := object.Load(ownersPath)
	return model.Emits(CreateOwned, object.Load(namePath), typeOfObject(object), owners.Elements().Select("UID")).If(owners)
}

// typedClient matches the methods of a generated client for one kind, with or without a context.
func typedClient(callee model.Callee) ([]model.Effect, bool) {
	method, params, results := kinds.BareName(callee.Name), callee.Signature.Params(), callee.Signature.Results()
	if !isGenerated(callee.Receiver, "Interface", "Watch") || results.Len() != 2 || params.Len() == 0 {
		return nil, false
	}
	first := 0
	if model.TypeName(params.At(0).Type()) == "context.Context" {
		first++
	}
	result, arg := results.At(0).Type(), model.Arg(first)
	savesResult := saves(Save, model.Returned(0)) // the result is the written object too
	switch {
	case method == "List" && holdsItems(result):
		// Only the list itself loses its kind, but the server sends none with the items of a built-in one.
		label := Fetched
		if strings.HasPrefix(model.TypeName(result), "k8s.io/api/") {
			label = FetchedBare
		}
		return does(model.Returns(0, model.Unknown(label))), true
	case !IsAPIObject(result):
	case method == "Get":
		return does(returnsFetched(result, arg)), true
	case method == "Patch":
		return does(model.Emits(RawPatch, arg), returnsFetched(result, arg)), true
	case method == "Create":
		return does(createsOwned(arg), saves(Save, arg), returnsFetched(result, model.Nothing()), savesResult), true
	case method == "Update":
		return does(saves(Save, arg), returnsFetched(result, model.Nothing()), savesResult), true
	case method == "UpdateStatus":
		return does(saves(SaveStatus, arg), returnsFetched(result, model.Nothing())), true
	}
	return nil, false
}

// typedLister matches Get and List of a generated lister.
func typedLister(callee model.Callee) ([]model.Effect, bool) {
	params, results := callee.Signature.Params(), callee.Signature.Results()
	if !isGenerated(callee.Receiver, "Lister", "List") || results.Len() != 2 || params.Len() != 1 {
		return nil, false
	}
	result := results.At(0).Type()
	if list, ok := result.(*types.Slice); ok && kinds.BareName(callee.Name) == "List" && IsAPIObject(list.Elem()) {
		return does(model.Returns(0, model.Unknown(labelOf(list.Elem())))), true
	}
	return does(returnsFetched(result, model.Arg(0))), kinds.BareName(callee.Name) == "Get" && IsAPIObject(result)
}

// returnsFetched returns a new object, or the nil that comes with an error.
func returnsFetched(t types.Type, name model.Expr) model.Effect {
	return model.Returns(0, model.AnyOf(model.Nothing(), model.New("", fetched(labelOf(t), model.Nothing(), name))))
}

func labelOf(t types.Type) model.Label {
	if strings.HasPrefix(model.TypeName(t), metaPkg) {
		return Fetched // unstructured and metadata-only objects keep their kind
	}
	return FetchedBare
}

// isGenerated reports whether t is an interface with the name and the method that a generator gives it.
func isGenerated(t types.Type, suffix, method string) bool {
	return t != nil && types.IsInterface(t) && strings.HasSuffix(model.TypeName(t), suffix) && HasMember(t, method)
}

func IsAPIObject(t types.Type) bool {
	return !types.IsInterface(t) && HasMember(t, "GetOwnerReferences")
}

func holdsItems(t types.Type) bool { return HasMember(t, "Items") && HasMember(t, "GetContinue") }

func HasMember(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	return member != nil
}

// StatusKeepsOwners reports whether a write to the status of a Go type's objects may store their
// owner references too. For most built-in kinds, the server resets only the spec.
func StatusKeepsOwners(goType string) bool {
	kind, isBuiltin := kinds.BuiltinKind(goType)
	return isBuiltin && kind.Name != "Pod" || goType == "" || strings.HasPrefix(goType, metaPkg)
}
