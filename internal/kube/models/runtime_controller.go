package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// controllerTable is of controller-runtime's builders, controllers and sources, and says when they call the code that they are handed.
var controllerTable = Table{
	Calls: []Call{
		{
			Names:   slices.Concat(in(controllerRuntime, "NewControllerManagedBy"), in(runtimePkg+"builder", "ControllerManagedBy")),
			Effects: append(makesBuilder(kube.ControllerBuilder), model.Emits(kube.Rely, model.Arg(0).Load(runField))),
		},
		{Names: in(runtimePkg+"builder", "TypedControllerManagedBy"), Effects: makesBuilder(kube.ControllerBuilder), Only: Versions{From: "v0.19"}},
		{Names: in(runtimePkg+"controller", "NewUnmanaged"), Effects: does(makes(kube.Unmanaged))},
		{Names: in(runtimePkg+"controller", "NewTypedUnmanaged"), Effects: does(makes(kube.Unmanaged)), Only: Versions{From: "v0.19"}},
		{Names: in(string(kube.Unmanaged), "Start"), Effects: does(starts), Only: Versions{From: "v0.19"}},
		{Names: in(runtimePkg+"controller.Controller", "Start"), Effects: does(starts), Only: Versions{Through: "v0.18"}},
		// The adapter fetches the object, and calls a method of the same name as its own.
		{
			Names:   in(runtimePkg+"reconcile", "AsReconciler"),
			Effects: does(model.Escapes(model.Arg(0)), model.Returns(0, model.Arg(1))),
			Only:    Versions{From: "v0.17"},
		},

		{Names: in(runtimePkg+"source", "Channel"), Effects: makesChannelSource, Only: Versions{From: "v0.18"}},
		{Names: in(runtimePkg+"source", "TypedChannel"), Effects: makesChannelSource, Only: Versions{From: "v0.19"}},
		{Names: in(channelSource, "Start"), Effects: does(model.Emits(kube.Watch, model.Receiver().Load("Source"))), Only: Versions{Through: "v0.17"}},
		{Names: in(runtimePkg+"source.Informer", "Start"), Effects: watchesInformer, Only: Versions{Through: "v0.22"}},
		{Names: in(runtimePkg+"source.TypedInformer", "Start"), Effects: watchesInformer, Only: Versions{From: "v0.23"}},

		{Names: in(runtimePkg+"log", "IntoContext"), Effects: does(model.Returns(0, model.Arg(0)))},
	},
	Shapes: []Shape{registration, builderMethod, completion},
	Channels: func(element types.Type) (model.Label, bool) {
		name := model.TypeName(element)
		return kube.TriggerChan, name == runtimePkg+"event.GenericEvent" || name == runtimePkg+"event.TypedGenericEvent"
	},
	Imports: []string{runtimePkg + "builder", runtimePkg + "controller", runtimePkg + "event", runtimePkg + "source"},
}

// channelSource labels what the function source.Channel returns. It has the name and the field
// of the struct that the function replaced, so one model serves both.
const channelSource = runtimePkg + "source.Channel"

var (
	makesChannelSource = does(model.Returns(0, model.New(channelSource, model.Nothing().With("Source", model.Arg(0)))),
		model.Emits(kube.HandleChannel, model.Arg(1)))
	watchesInformer = does(model.Emits(kube.Rely, model.Receiver().Load("Informer")),
		model.Escapes(model.Receiver().Load("Handler"), model.Receiver().Load("Predicates")))
)

// originalField of a builder points to the builder itself, so that a copy's Complete counts for it.
const originalField = "$original"

func makesBuilder(label model.Label) []model.Effect {
	return does(makes(label), model.Stores(model.Returned(0).Address(originalField), model.Returned(0)))
}

// builderMethod matches the methods of controller and webhook builders.
func builderMethod(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != runtimePkg+"builder" || callee.Receiver == nil || !isRegistrar(callee.Receiver) {
		return nil, false
	}
	if endsBuilder(callee) {
		return does(starts, model.Emits(kube.Start, model.Receiver().Load(originalField))), true
	}
	results := callee.Signature.Results()
	return does(returnsSelf), results.Len() == 1 && model.TypeName(results.At(0).Type()) == model.TypeName(callee.Receiver)
}

// completion matches the methods of a controller builder that take the reconciler.
func completion(callee model.Callee) ([]model.Effect, bool) {
	if !endsBuilder(callee) || callee.Signature.Params().Len() != 1 {
		return nil, false
	}
	return does(model.Emits(kube.Register, model.Arg(0), model.Arg(0).Deref())), true
}

func endsBuilder(callee model.Callee) bool {
	name := model.BareName(callee.Name)
	return callee.Package == runtimePkg+"builder" && (name == "Complete" || name == "Build")
}

// registrars are the packages that take sources, handlers, predicates and reconcilers. Their
// signatures have changed in many releases, but what they do with each kind of argument has not.
var registrars = []string{runtimePkg + "builder", runtimePkg + "controller", runtimePkg + "source", runtimePkg + "handler", runtimePkg + "predicate"}

// callbackPackages declare the interfaces whose methods a registrar calls later.
var callbackPackages = []string{runtimePkg + "reconcile", runtimePkg + "handler", runtimePkg + "predicate", runtimePkg + "webhook/admission"}

func registration(callee model.Callee) ([]model.Effect, bool) {
	if !slices.Contains(registrars, callee.Package) || callee.Receiver != nil && !isRegistrar(callee.Receiver) {
		return nil, false
	}
	var effects []model.Effect
	params := callee.Signature.Params()
	for i := range params.Len() {
		arg, t := model.Arg(i), params.At(i).Type()
		if callee.Signature.Variadic() && i == params.Len()-1 {
			arg, t = arg.Elements(), t.(*types.Slice).Elem()
		}
		effects = append(effects, registered(arg, t)...)
	}
	return effects, true
}

// isRegistrar tells builders and controllers from the handlers and sources in the same packages.
func isRegistrar(receiver types.Type) bool {
	name := model.TypeName(receiver)
	return strings.HasSuffix(name, "Builder") || strings.HasSuffix(name, "Controller")
}

func registered(arg model.Expr, t types.Type) []model.Effect {
	name := model.TypeName(t)
	path := model.Qualifier(name)
	switch underlying := t.Underlying().(type) {
	case *types.Signature:
		return does(model.RunsLater(arg, ""))
	case *types.Struct:
		if path == runtimePkg+"controller" {
			return does(model.RunsLater(arg.Select("Reconciler"), "Reconcile"), model.Escapes(arg.Select("RateLimiter")))
		}
	case *types.Interface:
		if path == runtimePkg+"source" {
			return does(model.RunsMethod(arg, "Start"))
		}
		if slices.Contains(callbackPackages, path) {
			var effects []model.Effect
			for method := range underlying.Methods() {
				effects = append(effects, model.RunsLater(arg, method.Name()))
			}
			return effects
		}
	}
	return nil
}
