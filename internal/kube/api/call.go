package api

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// Import paths.
const (
	Cache  = kube.ToolsCache
	MetaV1 = kube.MetaV1
)

// A Verb is the name of a client's method.
type Verb string

// The verbs. CreateOrUpdate stands for CreateOrPatch too.
const (
	Get            Verb = "Get"
	List           Verb = "List"
	Create         Verb = "Create"
	Update         Verb = "Update"
	Patch          Verb = "Patch"
	Apply          Verb = "Apply"
	CreateOrUpdate Verb = "CreateOrUpdate"
)

// A Request is a call of a client that takes an object.
type Request struct {
	Verb   Verb
	Object ssa.Value
	// OfStatus says that it goes to the status subresource.
	OfStatus bool
	// Refills says that the reply is decoded into the object, as controller-runtime does and a clientset does not.
	Refills bool
}

// RequestOf returns the request of a call through an interface that reads or writes a whole object.
func RequestOf(c code.Call) (Request, bool) {
	if op := byName()[c.Name]; slices.Contains(op.Through, "Create") {
		return Request{Verb: CreateOrUpdate, Object: c.Arg(3), Refills: true}, true
	}
	verb := Verb(strings.TrimSuffix(c.Method, "Status"))
	op, isRequest := MethodOp(c.Method, c.Common().Signature())
	if !isRequest || !c.Common().IsInvoke() || !slices.Contains([]Verb{Get, List, Create, Update, Patch, Apply}, verb) {
		return Request{}, false
	}
	if op.Via == ViaClientset {
		isWrite := verb == Create || verb == Update || verb == Apply
		return Request{Verb: verb, Object: c.Arg(2), OfStatus: op.Subresource == "status"}, isWrite && len(c.Args) == 4
	}
	request := Request{Verb: verb, Object: c.Arg(op.Object), Refills: op.Refills}
	if !strings.HasPrefix(OptionOf(c.Common().Signature()), "SubResource") && c.Owner != Client+".StatusWriter" {
		return request, true
	}
	writer, isCall := code.CallOf(code.Resolve(c.Arg(0)))
	request.OfStatus = true
	return request, isCall && writer.Method == "Status"
}

// ChangeOf returns what a library's function changes, and the field of the metadata if it is one of those.
func ChangeOf(c code.Call) (target ssa.Value, field string) {
	switch name, isSetter := strings.CutPrefix(c.Method, "Set"); {
	case c.Is(ControllerUtil, "AddFinalizer", "RemoveFinalizer"):
		return c.Arg(1), "Finalizers"
	case c.Is(ControllerUtil, "SetControllerReference", "SetOwnerReference"), c.Is(Runtime, "SetControllerReference"):
		return c.Arg(2), "OwnerReferences"
	case c.Is(MetaV1, "SetMetaDataAnnotation", "SetMetaDataLabel"):
		return c.Arg(1), strings.TrimPrefix(name, "MetaData") + "s"
	case c.Is(Meta, "SetStatusCondition", "RemoveStatusCondition"), c.Name == "delete", c.Name == "clear", c.Is("maps", "Copy", "DeleteFunc"):
		return c.Arg(1), ""
	case isSetter && c.Arg(0) != nil && slices.Contains([]string{MetaV1, Unstructured}, c.Package):
		return c.Arg(0), name
	}
	return nil, ""
}

// TypeOf returns the name of the type of the object in a value, which may be an interface.
func TypeOf(v ssa.Value) string {
	for types.IsInterface(v.Type()) {
		switch box := v.(type) {
		case *ssa.MakeInterface:
			v = box.X
		case *ssa.ChangeInterface:
			v = box.X
		default:
			return model.TypeName(code.Resolve(v).Type())
		}
	}
	return model.TypeName(v.Type())
}

// IsHandlerMethod reports whether a function is one of the three that make its receiver a ResourceEventHandler.
func IsHandlerMethod(fn *ssa.Function) bool {
	receiver, names := fn.Signature.Recv(), []string{"OnAdd", "OnUpdate", "OnDelete"}
	takesObject := len(fn.Params) > 1 && IsAny(fn.Params[1].Type())
	return receiver != nil && slices.Contains(names, fn.Name()) && takesObject &&
		!slices.ContainsFunc(names, func(name string) bool { return !HasMethod(receiver.Type(), name) })
}

// IsAny reports whether t is the empty interface.
func IsAny(t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	_, isParam := types.Unalias(t).(*types.TypeParam)
	return ok && methods.Empty() && !isParam
}
