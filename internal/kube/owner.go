package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// The events of owner references. A type is a Const, as made by model.Expr.TypeOf.
const (
	// BuildReference has a reference's Kind and APIVersion, and its owner's type.
	BuildReference model.EventKind = "build reference"
	// SetOwners has an object or its ObjectMeta, the list of references it is given, their UIDs, and
	// the MissingField of any.
	SetOwners model.EventKind = "set owners"
	// Own has the types of a child and of its owners, the namespaces of both, the owners' UIDs,
	// and the child or its ObjectMeta.
	Own model.EventKind = "own"
	// ReplaceUID has the UID that an assignment to a reference overwrites.
	ReplaceUID model.EventKind = "replace UID"
	// FillField is an assignment to a reference, with its MissingField.
	FillField model.EventKind = "fill field"
	// ReplaceKind is a store to a reference's Kind or APIVersion. It has the Kind that the reference was built with.
	ReplaceKind model.EventKind = "replace kind"
)

const (
	// MissingUID labels the UID that a literal of a reference leaves out. Its Name is the type of
	// the object whose name the literal has, if that is known.
	MissingUID model.Label = "missing UID"
	// MissingField labels what else such a literal leaves out. Its Name is that field.
	MissingField model.Label = "missing field"
	// KindOfObject labels the Kind that a scheme gives for an object. Its ObjectField is the object's type.
	KindOfObject model.Label = "kind of an object"
	// WholeGVK labels the string form of a GroupVersionKind, as in "apps/v1, Kind=Deployment".
	WholeGVK model.Label = "GroupVersionKind string"
	// JoinedAPIVersion labels the string form of a GroupVersion. It has the fields GroupField and VersionField.
	JoinedAPIVersion model.Label = "GroupVersion string"
)

// ObjectField is the field of a KindOfObject.
const ObjectField = "$object"

// The fields of a JoinedAPIVersion.
const (
	GroupField   = "$group"
	VersionField = "$version"
)

// CheckingSetters give an object an owner, and fail on one that is out of its reach.
var CheckingSetters = slices.Concat(
	In(ControllerUtil, "SetControllerReference", "SetOwnerReference"), In(Runtime, "SetControllerReference"))
