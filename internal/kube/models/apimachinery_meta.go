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
			Names:   in(metaPkg, "GetControllerOf", "GetControllerOfNoCopy"),
			Effects: does(model.Returns(0, model.AnyOf(model.Nothing(), model.New("", model.AnyOf(model.Arg(0).Load(ownersPath).Elements(), model.Unknown("")))))),
		},
		{Names: in(metaPkg+".ObjectMeta", "GetObjectMeta"), Effects: does(returnsSelf)},
		{Names: in(apimachinery+"api/meta", "Accessor"), Effects: does(model.Returns(0, model.Arg(0)))},
		{Names: in(untyped, "SetUnstructuredContent"), Effects: does(model.Stores(model.Receiver().Address("Object"), model.Arg(0)))},
		{Names: slices.Concat(
			in(metaPkg, "IsControlledBy"),
			in(untyped, "GetKind", "SetKind", "GetAPIVersion", "SetAPIVersion", "GroupVersionKind", "SetGroupVersionKind"),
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

// accessorCalls models the getters and setters of an ObjectMeta, of any object, and of an unstructured one.
func accessorCalls() (calls []Call) {
	self := model.Receiver()
	for receiver, prefix := range map[string]string{metaPkg + ".ObjectMeta": "", metaPkg + ".Object": "ObjectMeta.", untyped: "ObjectMeta."} {
		add := func(field string, value model.Expr, set ...model.Effect) {
			calls = append(calls, Call{Names: in(receiver, "Get"+field), Effects: does(model.Returns(0, value))}, Call{Names: in(receiver, "Set"+field), Effects: set})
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
			add(field, model.Unknown("", self.Load(prefix+field)))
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
