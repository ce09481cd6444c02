package models

import (
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file has the terms for reading and writing API objects, and for giving them owners.

const (
	namePath      = "ObjectMeta.Name"
	namespacePath = "ObjectMeta.Namespace"
	uidPath       = "ObjectMeta.UID"
	ownersPath    = "ObjectMeta.OwnerReferences"
)

// A reference remembers what it was built from in these fields.
const (
	ownerTypeField      = "$ownerType"
	ownerNamespaceField = "$ownerNamespace"
	missingField        = "$missing"
	builtKindField      = "$builtKind"
)

// fetched wraps the name in a struct, so that only a constant namespace can become the unknown's Name.
func fetched(label model.Label, namespace, name model.Expr) model.Expr {
	return model.Unknown(label, namespace, model.Nothing().With("Name", name))
}

func saves(kind model.EventKind, object model.Expr, more ...model.Expr) model.Effect {
	return model.Emits(kind, append([]model.Expr{object, object.Load(ownersPath)}, more...)...)
}

// changes and takes are for a function that writes to an API object or a part of one, or reads more than scalars there.
func changes(operand model.Expr, path string) model.Effect {
	return model.Accesses(model.Change, operand, path)
}

func takes(operand model.Expr) model.Effect { return model.Accesses(model.Take, operand, "") }

func createsOwned(object model.Expr) model.Effect {
	owners := object.Load(ownersPath)
	return model.Emits(kube.CreateOwned, object.Load(namePath), typeOfObject(object), owners.Elements().Select("UID")).If(owners)
}

func typeOfObject(object model.Expr) model.Expr { return object.TypeOf("ObjectMeta") }

func referenceTo(owner model.Expr) model.Expr {
	return model.Unknown("").With("Name", owner.Load(namePath)).With("UID", owner.Load(uidPath)).
		With(ownerTypeField, typeOfObject(owner)).With(ownerNamespaceField, owner.Load(namespacePath))
}

// givesOwners is for a receiver that is given a whole list of references.
func givesOwners(namespace, list model.Expr) []model.Effect {
	return does(setsOwners(model.Receiver(), list, list.Elements()).If(list), owns(model.Receiver(), namespace, list.Elements()).If(list))
}

func setsOwners(child, list, references model.Expr) model.Effect {
	return model.Emits(kube.SetOwners, child, list, references.Select("UID"), references.Select(missingField))
}

func owns(child, namespace, references model.Expr) model.Effect {
	return model.Emits(kube.Own, typeOfObject(child), references.Select(ownerTypeField),
		namespace, references.Select(ownerNamespaceField), references.Select("UID"), child)
}
