package kube

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// The events of owner references. A type is a Const, as made by flow.Expr.TypeOf.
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

const (
	schemaPkg      = apimachinery + "runtime/schema"
	ownerReference = metaPkg + ".OwnerReference"

	// A reference remembers what it was built from in these fields.
	ownerTypeField      = "$ownerType"
	ownerNamespaceField = "$ownerNamespace"
	missingField        = "$missing"
	builtKindField      = "$builtKind"
)

var CheckingSetters = slices.Concat(
	In(ControllerUtil, "SetControllerReference", "SetOwnerReference"), In(controllerRuntime, "SetControllerReference"))

var ownerTable = Table{
	Calls: slices.Concat(kindCalls, applyCalls, []Call{
		{
			Names: In(metaPkg, "NewControllerRef"),
			Effects: does(
				model.Emits(BuildReference, model.Arg(1).Select("Kind"), apiVersionOf(model.Arg(1)), typeOfObject(model.Arg(0))),
				model.Returns(0, model.New("", referenceTo(model.Arg(0)).With(builtKindField, model.Arg(1).Select("Kind")))),
			),
		},
		{
			Names: CheckingSetters,
			Effects: does(
				model.Stores(model.Arg(1).Address(ownersPath), model.New("", model.Nothing().With(model.Element,
					model.AnyOf(model.Arg(1).Load(ownersPath).Elements(), referenceTo(model.Arg(0)))))),
				setsOwners(model.Arg(1), model.Arg(1).Load(ownersPath), referenceTo(model.Arg(0))),
				owns(model.Arg(1), model.Arg(1).Load(namespacePath), referenceTo(model.Arg(0))),
			),
		},
		{
			Names:   slices.Concat(In(metaPkg+".Object", "SetOwnerReferences"), In(unstructuredPkg+".Unstructured", "SetOwnerReferences")),
			Effects: givesOwners(model.Receiver().Load(namespacePath), model.Arg(0)),
		},
		{Names: In(metaPkg+".ObjectMeta", "SetOwnerReferences"), Effects: givesOwners(model.Receiver().Load("Namespace"), model.Arg(0))},
		{
			Names:   In(metaPkg, "GetControllerOf", "GetControllerOfNoCopy"),
			Effects: does(model.Returns(0, model.AnyOf(model.Nothing(), model.New("", model.AnyOf(model.Arg(0).Load(ownersPath).Elements(), model.Unknown("")))))),
		},
		{Names: In(metaPkg, "IsControlledBy")},
	}),
	Assignments: map[string][]model.Effect{
		metaPkg + ".ObjectMeta.OwnerReferences": givesOwners(model.Receiver().Load("Namespace"), model.Arg(0)),
		".ObjectMeta":                           append(givesOwners(model.Arg(0).Select("Namespace"), model.Arg(0).Select("OwnerReferences")), movesUID(model.Receiver().Address("ObjectMeta"), model.Arg(0))),
		ownerReference + ".UID":                 does(model.Emits(ReplaceUID, model.Receiver().Load("UID"))),
		ownerReference + ".Kind":                replacesKind,
		ownerReference + ".APIVersion":          replacesKind,
		ownerReference + ".Name":                does(fillsField),
	},
	Shapes:           []Shape{copiesMetadata, appliesOwners},
	Literals:         map[string]model.LiteralModel{ownerReference: referenceLiteral},
	ControlDependent: []model.EventKind{Own},
}

var (
	fillsField   = model.Emits(FillField, model.Receiver().Load(missingField))
	replacesKind = does(model.Emits(ReplaceKind, model.Receiver().Load(builtKindField)), fillsField)
)

// kindCalls model the parts of a kind's name. A GroupVersion and a GroupVersionKind share their field names.
var kindCalls = []Call{
	{
		Names:   In(runtimePkg+"client/apiutil", "GVKForObject"),
		Effects: does(model.Returns(0, model.Unknown("").With("Kind", model.Unknown(KindOfObject).With(ObjectField, typeOfObject(model.Arg(0)))))),
	},
	{Names: In(schemaPkg+".GroupVersion", "WithKind"), Effects: does(model.Returns(0, groupVersionOf(model.Receiver()).With("Kind", model.Arg(0))))},
	{Names: In(schemaPkg+".GroupVersion", "String", "Identifier"), Effects: does(model.Returns(0, apiVersionOf(model.Receiver())))},
	{Names: In(schemaPkg+".GroupKind", "WithVersion"), Effects: does(model.Returns(0, model.Receiver().With("Version", model.Arg(0))))},
	{Names: In(schemaPkg+".GroupVersionKind", "GroupVersion"), Effects: does(model.Returns(0, groupVersionOf(model.Receiver())))},
	{Names: In(schemaPkg+".GroupVersionKind", "String"), Effects: does(model.Returns(0, model.Unknown(WholeGVK)))},
	{
		Names:   In(schemaPkg+".GroupVersionKind", "ToAPIVersionAndKind"),
		Effects: does(model.Returns(0, apiVersionOf(model.Receiver())), model.Returns(1, model.Receiver().Select("Kind"))),
	},
	{Names: In(metaPkg+".TypeMeta", "GetObjectKind"), Effects: does(model.Returns(0, model.Receiver()))},
	{Names: In(apimachinery+"runtime.Object", "GetObjectKind"), Effects: does(model.Returns(0, model.Receiver().Address("TypeMeta")))},
	{
		Names: slices.Concat(In(metaPkg+".TypeMeta", "GroupVersionKind"), In(schemaPkg+".ObjectKind", "GroupVersionKind")),
		Effects: does(model.Returns(0,
			model.Unknown("", model.Receiver().Load("APIVersion")).With("Kind", model.Receiver().Load("Kind")))),
	},
	{
		Names: slices.Concat(In(metaPkg+".TypeMeta", "SetGroupVersionKind"), In(schemaPkg+".ObjectKind", "SetGroupVersionKind")),
		Effects: does(
			model.Stores(model.Receiver().Address("APIVersion"), apiVersionOf(model.Arg(0))),
			model.Stores(model.Receiver().Address("Kind"), model.Arg(0).Select("Kind")),
		),
	},
}

func groupVersionOf(e model.Expr) model.Expr {
	return model.Unknown("").With("Group", e.Select("Group")).With("Version", e.Select("Version"))
}

func apiVersionOf(e model.Expr) model.Expr {
	return model.Unknown(JoinedAPIVersion).With(GroupField, e.Select("Group")).With(VersionField, e.Select("Version"))
}

func typeOfObject(object model.Expr) model.Expr { return object.TypeOf("ObjectMeta") }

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

func referenceTo(owner model.Expr) model.Expr {
	return model.Unknown("").With("Name", owner.Load(namePath)).With("UID", owner.Load(uidPath)).
		With(ownerTypeField, typeOfObject(owner)).With(ownerNamespaceField, owner.Load(namespacePath))
}

// referenceLiteral takes the owner to be the object whose UID the literal has.
func referenceLiteral(fields []string) []model.Effect {
	reference, ownerType := model.Arg(0), model.Arg(0).Select("UID").TypeOf(uidPath)
	if !slices.Contains(fields, "UID") {
		// It may be only a key to look for, so it is judged once an object is given it.
		return does(model.Stores(model.Receiver().Address("UID"), model.Unknown(MissingUID, reference.Select("Name").TypeOf(namePath))))
	}
	missing := model.Nothing()
	for _, field := range []string{"Name", "Kind", "APIVersion"} {
		if !slices.Contains(fields, field) {
			missing = model.Unknown(MissingField, model.Literal(field))
		}
	}
	return does(
		model.Stores(model.Receiver().Address(missingField), missing),
		model.Emits(BuildReference, reference.Select("Kind"), reference.Select("APIVersion"), ownerType),
		model.Stores(model.Receiver().Address(ownerTypeField), ownerType),
		model.Stores(model.Receiver().Address(builtKindField), reference.Select("Kind")),
	)
}

// givesOwners is for a receiver that is given a whole list of references.
func givesOwners(namespace, list model.Expr) []model.Effect {
	return does(setsOwners(model.Receiver(), list, list.Elements()).If(list), owns(model.Receiver(), namespace, list.Elements()).If(list))
}

func setsOwners(child, list, references model.Expr) model.Effect {
	return model.Emits(SetOwners, child, list, references.Select("UID"), references.Select(missingField))
}

func owns(child, namespace, references model.Expr) model.Effect {
	return model.Emits(Own, typeOfObject(child), references.Select(ownerTypeField),
		namespace, references.Select(ownerNamespaceField), references.Select("UID"), child)
}

// MakesController reports whether a function returns a reference with Controller set.
func MakesController(callee types.Object) bool {
	fn, ok := callee.(*types.Func)
	return ok && model.FuncName(fn) == metaPkg+".NewControllerRef"
}
