package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const (
	unstructuredPkg = metaPkg + "/unstructured"
	ownerReference  = metaPkg + ".OwnerReference"
	untyped         = unstructuredPkg + ".Unstructured"
)

// metaTable is of the metadata of objects: its accessors, and owner references.
var metaTable = Table{
	Calls: append(accessorCalls(), []Call{
		{
			Names: in(metaPkg, "NewControllerRef"),
			Effects: does(
				model.Emits(kube.BuildReference, model.Arg(1).Select("Kind"), apiVersionOf(model.Arg(1)), typeOfObject(model.Arg(0))),
				model.Returns(0, model.New("", referenceTo(model.Arg(0)).With(builtKindField, model.Arg(1).Select("Kind")))),
			),
		},
		{
			Names: in(metaPkg, "GetControllerOf", "GetControllerOfNoCopy"),
			Effects: does(model.Returns(0, model.AnyOf(model.Nothing(),
				model.New("", model.AnyOf(model.Arg(0).Load(ownersPath).Elements(), model.Unknown("")))))),
		},
		{Names: in(metaPkg, "SetMetaDataAnnotation"), Effects: does(changes(model.Arg(0), "Annotations"))},
		{Names: in(metaPkg, "SetMetaDataLabel"), Effects: does(changes(model.Arg(0), "Labels"))},
		{Names: in(apimachinery+"api/meta", "SetStatusCondition", "RemoveStatusCondition"), Effects: does(changes(model.Arg(0), ""))},
		{Names: in(metaPkg+".ObjectMeta", "GetObjectMeta"), Effects: does(returnsSelf)},
		{Names: in(apimachinery+"api/meta", "Accessor"), Effects: does(model.Returns(0, model.Arg(0)))},
		{
			Names:   in(untyped, "SetUnstructuredContent"),
			Effects: does(model.Stores(model.Receiver().Address("Object"), model.Arg(0)), changes(model.Receiver(), "Object")),
		},
		{Names: in(untyped, "SetKind", "SetAPIVersion", "SetGroupVersionKind"), Effects: does(changes(model.Receiver(), "TypeMeta"))},
		{Names: slices.Concat(
			in(metaPkg, "IsControlledBy"),
			in(untyped, "GetKind", "GetAPIVersion", "GroupVersionKind"),
			in(unstructuredPkg, "NestedString", "NestedBool", "NestedInt64", "NestedStringSlice", "NestedStringMap"),
		)},
	}...),
	Assignments: map[string][]model.Effect{
		metaPkg + ".ObjectMeta.OwnerReferences": givesOwners(model.Receiver().Load("Namespace"), model.Arg(0)),
		".ObjectMeta": append(givesOwners(model.Arg(0).Select("Namespace"), model.Arg(0).Select("OwnerReferences")),
			movesUID(model.Receiver().Address("ObjectMeta"), model.Arg(0))),
		ownerReference + ".UID":        does(model.Emits(kube.ReplaceUID, model.Receiver().Load("UID"))),
		ownerReference + ".Kind":       replacesKind,
		ownerReference + ".APIVersion": replacesKind,
		ownerReference + ".Name":       does(fillsField),
	},
	Shapes:           []Shape{copiesMetadata},
	Literals:         map[string]model.LiteralModel{ownerReference: referenceLiteral},
	ControlDependent: []model.EventKind{kube.Own},
}

var (
	fillsField   = model.Emits(kube.FillField, model.Receiver().Load(missingField))
	replacesKind = does(model.Emits(kube.ReplaceKind, model.Receiver().Load(builtKindField)), fillsField)
)

// plainMetadata is the metadata that has accessors, and that no rule follows.
var plainMetadata = []string{
	"GenerateName", "ResourceVersion", "Generation", "CreationTimestamp", "DeletionTimestamp",
	"DeletionGracePeriodSeconds", "Labels", "Annotations", "Finalizers", "ManagedFields",
}

// sharedMetadata is the metadata that is a map or a slice.
var sharedMetadata = []string{"Labels", "Annotations", "Finalizers", "OwnerReferences"}

// accessorCalls models the getters and setters of an ObjectMeta, of any object, and of an unstructured one.
func accessorCalls() (calls []Call) {
	self := model.Receiver()
	for receiver, prefix := range map[string]string{metaPkg + ".ObjectMeta": "", metaPkg + ".Object": "ObjectMeta.", untyped: "ObjectMeta."} {
		add := func(field string, value model.Expr, set ...model.Effect) {
			get := does(model.Returns(0, value))
			if slices.Contains(sharedMetadata, field) {
				get = append(get, model.Accesses(model.Take, self, prefix+field))
			}
			set = append(set, changes(self, prefix+field))
			calls = append(calls, Call{Names: in(receiver, "Get"+field), Effects: get}, Call{Names: in(receiver, "Set"+field), Effects: set})
		}
		for _, field := range []string{"Name", "Namespace", "UID", "OwnerReferences"} {
			value, set := self.Load(prefix+field), does(model.Stores(self.Address(prefix+field), model.Arg(0)))
			if receiver == untyped {
				value = model.AnyOf(value, model.Unknown("")) // it may also have been filled in through its map
			} else if prefix+field == uidPath {
				value = value.WithTypeOf(uidPath, typeOfObject(self))
			}
			if field == "OwnerReferences" {
				set = append(set, givesOwners(self.Load(prefix+"Namespace"), model.Arg(0))...)
			}
			add(field, value, set...)
		}
		for _, field := range plainMetadata {
			value := model.Unknown("", self.Load(prefix+field))
			if receiver != untyped && slices.Contains(sharedMetadata, field) {
				// The result is the object's own map or slice, until the setter replaces that.
				add(field, model.AnyOf(self.Load(prefix+field), model.Anything()), model.Stores(self.Address(prefix+field), model.Anything().Copied()))
				continue
			}
			add(field, value)
		}
	}
	return calls
}

// movesUID is for metadata that is copied into another object, as in a conversion between API
// versions. The UID may then stand for an object of either type.
func movesUID(to, metadata model.Expr) model.Effect {
	uid := metadata.Select("UID")
	return model.Stores(to.Address("UID"), uid.WithTypeOf(uidPath, model.AnyOf(uid.TypeOf(uidPath), typeOfObject(to)))).If(uid)
}

// copiesMetadata is a shape, so that it follows deepCopy's store.
func copiesMetadata(callee model.Callee) ([]model.Effect, bool) {
	if callee.Name != metaPkg+".ObjectMeta.DeepCopyInto" {
		return nil, false
	}
	return does(movesUID(model.Arg(0), model.Receiver().Deref())), true
}

// referenceLiteral takes the owner to be the object whose UID the literal has.
func referenceLiteral(fields []string) []model.Effect {
	reference, ownerType := model.Arg(0), model.Arg(0).Select("UID").TypeOf(uidPath)
	if !slices.Contains(fields, "UID") {
		// It may be only a key to look for, so it is judged once an object is given it.
		return does(model.Stores(model.Receiver().Address("UID"), model.Unknown(kube.MissingUID, reference.Select("Name").TypeOf(namePath))))
	}
	missing := model.Nothing()
	for _, field := range []string{"Name", "Kind", "APIVersion"} {
		if !slices.Contains(fields, field) {
			missing = model.Unknown(kube.MissingField, model.Literal(field))
		}
	}
	return does(
		model.Stores(model.Receiver().Address(missingField), missing),
		model.Emits(kube.BuildReference, reference.Select("Kind"), reference.Select("APIVersion"), ownerType),
		model.Stores(model.Receiver().Address(ownerTypeField), ownerType),
		model.Stores(model.Receiver().Address(builtKindField), reference.Select("Kind")),
	)
}
