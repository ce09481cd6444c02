// Package api tells the calls that read, write or change an API object, for the rules that read functions directly.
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
	Runtime        = kube.Runtime
	Client         = Runtime + "/pkg/client"
	ControllerUtil = kube.ControllerUtil
	Cache          = kube.ToolsCache
	Meta           = "k8s.io/apimachinery/pkg/api/meta"
	MetaV1         = kube.MetaV1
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

// RequestOf matches the methods of controller-runtime's client through any interface, and those of generated clientsets.
func RequestOf(c code.Call) (Request, bool) {
	verb, isStatus := Verb(strings.TrimSuffix(c.Method, "Status")), strings.HasSuffix(c.Method, "Status")
	if c.Is(ControllerUtil, "CreateOrUpdate", "CreateOrPatch") || c.Is(Runtime, "CreateOrUpdate") {
		return Request{Verb: CreateOrUpdate, Object: c.Arg(3), Refills: true}, true
	}
	if !c.Common().IsInvoke() || !slices.Contains([]Verb{Get, List, Create, Update, Patch, Apply}, verb) {
		return Request{}, false
	}
	switch option := OptionOf(c.Common().Signature()); {
	case strings.HasPrefix(option, "SubResource"):
		writer, ok := code.CallOf(code.Resolve(c.Arg(0)))
		return Request{Verb: verb, Object: c.Arg(2), OfStatus: true, Refills: true}, ok && writer.Method == "Status"
	case option != "" && verb == Get:
		return Request{Verb: verb, Object: c.Arg(3), Refills: true}, true
	case option != "":
		return Request{Verb: verb, Object: c.Arg(2), Refills: true}, true
	}
	isTyped := strings.Contains(c.Package, "/typed/") && (verb == Create || verb == Update || verb == Apply) && len(c.Args) == 4
	return Request{Verb: verb, Object: c.Arg(2), OfStatus: isStatus}, isTyped
}

// OptionOf returns the name of the type of a method's options, if that is of controller-runtime's client.
func OptionOf(signature *types.Signature) string {
	if !signature.Variadic() {
		return ""
	}
	list, ok := signature.Params().At(signature.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	if name, ok := strings.CutPrefix(model.TypeName(list.Elem()), Client+"."); ok && strings.HasSuffix(name, "Option") {
		return name
	}
	return ""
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
	case isSetter && c.Arg(0) != nil && (c.Package == MetaV1 || c.Package == MetaV1+"/unstructured"):
		return c.Arg(0), name
	}
	return nil, ""
}

// IsObject reports whether t is an API object or a list of them, a pointer to one, or an interface of those.
func IsObject(t types.Type) bool {
	switch code.Pointee(t).Underlying().(type) {
	case *types.Struct:
		return HasMethod(t, "DeepCopyObject") && HasMethod(t, "GetResourceVersion")
	case *types.Interface:
		return HasMethod(t, "DeepCopyObject") || HasMethod(t, "GetOwnerReferences")
	}
	return false
}

// HasMethod reports whether t, or a pointer to it, has an exported method.
func HasMethod(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, isMethod := member.(*types.Func)
	return isMethod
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

// HandlerSlot returns the name of the field that a store fills, if it is one of client-go's event handlers.
func HandlerSlot(store *ssa.Store) string {
	field, ok := store.Addr.(*ssa.FieldAddr)
	if !ok {
		return ""
	}
	switch strings.TrimPrefix(model.TypeName(field.X.Type()), Cache+".") {
	case "ResourceEventHandlerFuncs", "ResourceEventHandlerDetailedFuncs", "FilteringResourceEventHandler":
		return code.FieldName(field.X.Type(), field.Field)
	}
	return ""
}

// IsHandlerMethod reports whether a function is one of the three that make its receiver a ResourceEventHandler.
func IsHandlerMethod(fn *ssa.Function) bool {
	receiver, names := fn.Signature.Recv(), []string{"OnAdd", "OnUpdate", "OnDelete"}
	return receiver != nil && slices.Contains(names, fn.Name()) && len(fn.Params) > 1 && IsAny(fn.Params[1].Type()) &&
		!slices.ContainsFunc(names, func(name string) bool { return !HasMethod(receiver.Type(), name) })
}

// IsAny reports whether t is the empty interface.
func IsAny(t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	_, isParam := types.Unalias(t).(*types.TypeParam)
	return ok && methods.Empty() && !isParam
}
