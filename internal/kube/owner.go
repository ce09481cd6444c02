package kube

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
)

// The events of owner references. A type is a Const, as made by flow.Expr.TypeOf.
const (
	// BuildReference has a reference's Kind and APIVersion, and its owner's type.
	BuildReference flow.EventKind = "build reference"
	// SetOwners has an object or its ObjectMeta, the list of references it is given, their UIDs, and
	// the MissingField of any.
	SetOwners flow.EventKind = "set owners"
	// Own has the types of a child and of its owners, the namespaces of both, the owners' UIDs,
	// and the child or its ObjectMeta.
	Own flow.EventKind = "own"
	// ReplaceUID has the UID that an assignment to a reference overwrites.
	ReplaceUID flow.EventKind = "replace UID"
	// FillField is an assignment to a reference, with its MissingField.
	FillField flow.EventKind = "fill field"
	// ReplaceKind is a store to a reference's Kind or APIVersion. It has the Kind that the reference was built with.
	ReplaceKind flow.EventKind = "replace kind"
)

const (
	// MissingUID labels the UID that a literal of a reference leaves out. Its Name is the type of
	// the object whose name the literal has, if that is known.
	MissingUID flow.Label = "missing UID"
	// MissingField labels what else such a literal leaves out. Its Name is that field.
	MissingField flow.Label = "missing field"
	// KindOfObject labels the Kind that a scheme gives for an object. Its ObjectField is the object's type.
	KindOfObject flow.Label = "kind of an object"
	// WholeGVK labels the string form of a GroupVersionKind, as in "apps/v1, Kind=Deployment".
	WholeGVK flow.Label = "GroupVersionKind string"
	// JoinedAPIVersion labels the string form of a GroupVersion. It has the fields GroupField and VersionField.
	JoinedAPIVersion flow.Label = "GroupVersion string"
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

var checkingSetters = slices.Concat(
	in(controllerUtil, "SetControllerReference", "SetOwnerReference"), in(controllerRuntime, "SetControllerReference"))

// ChecksScope reports whether an Own event is from a function that fails on an owner out of reach.
func ChecksScope(own *flow.Event) bool { return slices.Contains(checkingSetters, own.Name) }

// SharesChild reports whether an Own event adds an owner beside any others, and not as their controller.
func SharesChild(own *flow.Event) bool { return own.Name == controllerUtil+".SetOwnerReference" }

var ownerTable = Table{
	Calls: slices.Concat(kindCalls, applyCalls, []Call{
		{
			Names: in(metaPkg, "NewControllerRef"),
			Effects: does(
				flow.Emits(BuildReference, flow.Arg(1).Select("Kind"), apiVersionOf(flow.Arg(1)), typeOfObject(flow.Arg(0))),
				flow.Returns(0, flow.New("", referenceTo(flow.Arg(0)).With(builtKindField, flow.Arg(1).Select("Kind")))),
			),
		},
		{
			Names: checkingSetters,
			Effects: does(
				flow.Stores(flow.Arg(1).Address(ownersPath), flow.New("", flow.Nothing().With(flow.Element,
					flow.AnyOf(flow.Arg(1).Load(ownersPath).Elements(), referenceTo(flow.Arg(0)))))),
				setsOwners(flow.Arg(1), flow.Arg(1).Load(ownersPath), referenceTo(flow.Arg(0))),
				owns(flow.Arg(1), flow.Arg(1).Load(namespacePath), referenceTo(flow.Arg(0))),
			),
		},
		{
			Names:   slices.Concat(in(metaPkg+".Object", "SetOwnerReferences"), in(unstructuredPkg+".Unstructured", "SetOwnerReferences")),
			Effects: givesOwners(flow.Receiver().Load(namespacePath), flow.Arg(0)),
		},
		{Names: in(metaPkg+".ObjectMeta", "SetOwnerReferences"), Effects: givesOwners(flow.Receiver().Load("Namespace"), flow.Arg(0))},
		{
			Names:   in(metaPkg, "GetControllerOf", "GetControllerOfNoCopy"),
			Effects: does(flow.Returns(0, flow.AnyOf(flow.Nothing(), flow.New("", flow.AnyOf(flow.Arg(0).Load(ownersPath).Elements(), flow.Unknown("")))))),
		},
		{Names: in(metaPkg, "IsControlledBy")},
	}),
	Assignments: map[string][]flow.Effect{
		metaPkg + ".ObjectMeta.OwnerReferences": givesOwners(flow.Receiver().Load("Namespace"), flow.Arg(0)),
		".ObjectMeta":                           append(givesOwners(flow.Arg(0).Select("Namespace"), flow.Arg(0).Select("OwnerReferences")), movesUID(flow.Receiver().Address("ObjectMeta"), flow.Arg(0))),
		ownerReference + ".UID":                 does(flow.Emits(ReplaceUID, flow.Receiver().Load("UID"))),
		ownerReference + ".Kind":                replacesKind,
		ownerReference + ".APIVersion":          replacesKind,
		ownerReference + ".Name":                does(fillsField),
	},
	Shapes:   []Shape{copiesMetadata, appliesOwners},
	Literals: map[string]flow.LiteralModel{ownerReference: referenceLiteral},
	Tested:   []flow.EventKind{Own},
}

var (
	fillsField   = flow.Emits(FillField, flow.Receiver().Load(missingField))
	replacesKind = does(flow.Emits(ReplaceKind, flow.Receiver().Load(builtKindField)), fillsField)
)

// kindCalls model the parts of a kind's name. A GroupVersion and a GroupVersionKind share their field names.
var kindCalls = []Call{
	{
		Names:   in(runtimePkg+"client/apiutil", "GVKForObject"),
		Effects: does(flow.Returns(0, flow.Unknown("").With("Kind", flow.Unknown(KindOfObject).With(ObjectField, typeOfObject(flow.Arg(0)))))),
	},
	{Names: in(schemaPkg+".GroupVersion", "WithKind"), Effects: does(flow.Returns(0, groupVersionOf(flow.Receiver()).With("Kind", flow.Arg(0))))},
	{Names: in(schemaPkg+".GroupVersion", "String", "Identifier"), Effects: does(flow.Returns(0, apiVersionOf(flow.Receiver())))},
	{Names: in(schemaPkg+".GroupKind", "WithVersion"), Effects: does(flow.Returns(0, flow.Receiver().With("Version", flow.Arg(0))))},
	{Names: in(schemaPkg+".GroupVersionKind", "GroupVersion"), Effects: does(flow.Returns(0, groupVersionOf(flow.Receiver())))},
	{Names: in(schemaPkg+".GroupVersionKind", "String"), Effects: does(flow.Returns(0, flow.Unknown(WholeGVK)))},
	{
		Names:   in(schemaPkg+".GroupVersionKind", "ToAPIVersionAndKind"),
		Effects: does(flow.Returns(0, apiVersionOf(flow.Receiver())), flow.Returns(1, flow.Receiver().Select("Kind"))),
	},
	{Names: in(metaPkg+".TypeMeta", "GetObjectKind"), Effects: does(flow.Returns(0, flow.Receiver()))},
	{Names: in(apimachinery+"runtime.Object", "GetObjectKind"), Effects: does(flow.Returns(0, flow.Receiver().Address("TypeMeta")))},
	{
		Names: slices.Concat(in(metaPkg+".TypeMeta", "GroupVersionKind"), in(schemaPkg+".ObjectKind", "GroupVersionKind")),
		Effects: does(flow.Returns(0,
			flow.Unknown("", flow.Receiver().Load("APIVersion")).With("Kind", flow.Receiver().Load("Kind")))),
	},
	{
		Names: slices.Concat(in(metaPkg+".TypeMeta", "SetGroupVersionKind"), in(schemaPkg+".ObjectKind", "SetGroupVersionKind")),
		Effects: does(
			flow.Stores(flow.Receiver().Address("APIVersion"), apiVersionOf(flow.Arg(0))),
			flow.Stores(flow.Receiver().Address("Kind"), flow.Arg(0).Select("Kind")),
		),
	},
}

func groupVersionOf(e flow.Expr) flow.Expr {
	return flow.Unknown("").With("Group", e.Select("Group")).With("Version", e.Select("Version"))
}

func apiVersionOf(e flow.Expr) flow.Expr {
	return flow.Unknown(JoinedAPIVersion).With(GroupField, e.Select("Group")).With(VersionField, e.Select("Version"))
}

func typeOfObject(object flow.Expr) flow.Expr { return object.TypeOf("ObjectMeta") }

// movesUID is for metadata that is copied into another object, as in a conversion between API
// versions. The UID may then stand for an object of either type.
func movesUID(to, metadata flow.Expr) flow.Effect {
	uid := metadata.Select("UID")
	return flow.Stores(to.Address("UID"), uid.WithTypeOf(uidPath, flow.AnyOf(uid.TypeOf(uidPath), typeOfObject(to)))).If(uid)
}

// copiesMetadata is a shape, so that it follows deepCopy's store.
func copiesMetadata(callee flow.Callee) ([]flow.Effect, bool) {
	if callee.Name != metaPkg+".ObjectMeta.DeepCopyInto" {
		return nil, false
	}
	return does(movesUID(flow.Arg(0), flow.Receiver().Deref())), true
}

func referenceTo(owner flow.Expr) flow.Expr {
	return flow.Unknown("").With("Name", owner.Load(namePath)).With("UID", owner.Load(uidPath)).
		With(ownerTypeField, typeOfObject(owner)).With(ownerNamespaceField, owner.Load(namespacePath))
}

// referenceLiteral takes the owner to be the object whose UID the literal has.
func referenceLiteral(fields []string) []flow.Effect {
	reference, ownerType := flow.Arg(0), flow.Arg(0).Select("UID").TypeOf(uidPath)
	if !slices.Contains(fields, "UID") {
		// It may be only a key to look for, so it is judged once an object is given it.
		return does(flow.Stores(flow.Receiver().Address("UID"), flow.Unknown(MissingUID, reference.Select("Name").TypeOf(namePath))))
	}
	missing := flow.Nothing()
	for _, field := range []string{"Name", "Kind", "APIVersion"} {
		if !slices.Contains(fields, field) {
			missing = flow.Unknown(MissingField, flow.Literal(field))
		}
	}
	return does(
		flow.Stores(flow.Receiver().Address(missingField), missing),
		flow.Emits(BuildReference, reference.Select("Kind"), reference.Select("APIVersion"), ownerType),
		flow.Stores(flow.Receiver().Address(ownerTypeField), ownerType),
		flow.Stores(flow.Receiver().Address(builtKindField), reference.Select("Kind")),
	)
}

// givesOwners is for a receiver that is given a whole list of references.
func givesOwners(namespace, list flow.Expr) []flow.Effect {
	return does(setsOwners(flow.Receiver(), list, list.Elements()).If(list), owns(flow.Receiver(), namespace, list.Elements()).If(list))
}

func setsOwners(child, list, references flow.Expr) flow.Effect {
	return flow.Emits(SetOwners, child, list, references.Select("UID"), references.Select(missingField))
}

func owns(child, namespace, references flow.Expr) flow.Effect {
	return flow.Emits(Own, typeOfObject(child), references.Select(ownerTypeField),
		namespace, references.Select(ownerNamespaceField), references.Select("UID"), child)
}

// IsReconcile reports whether a function is the method through which a controller is handed a
// request or an object: controller-runtime's Reconcile, or Knative's ReconcileKind.
func IsReconcile(fn *types.Func) bool {
	if fn == nil || fn.Signature().Recv() == nil || fn.Name() != "Reconcile" && fn.Name() != "ReconcileKind" {
		return false
	}
	params := fn.Signature().Params()
	if params.Len() == 0 || params.Len() > 2 {
		return false
	}
	subject := params.At(params.Len() - 1).Type()
	return isAPIObject(subject) || hasMember(subject, "NamespacedName")
}

// MakesController reports whether a function returns a reference with Controller set.
func MakesController(callee types.Object) bool {
	fn, ok := callee.(*types.Func)
	return ok && flow.FuncName(fn) == metaPkg+".NewControllerRef"
}
