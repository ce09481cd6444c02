package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// controllerTable says when controller-runtime calls the code that it is handed.
var controllerTable = Table{
	Calls: []Call{
		{Names: In(runtimePkg+"manager.Manager", "Add"), Effects: does(model.RunsLater(model.Arg(0), "Start"), model.RunsOptional(model.Arg(0), "Warmup"))},
		// The adapter fetches the object, and calls a method of the same name as its own.
		{
			Names:   In(runtimePkg+"reconcile", "AsReconciler"),
			Effects: does(model.Escapes(model.Arg(0)), model.Returns(0, model.Arg(1))),
			Only:    Versions{From: "v0.17"},
		},
	},
	Shapes: []Shape{registration},
	Imports: []string{controllerRuntime, runtimePkg + "manager", runtimePkg + "builder", runtimePkg + "controller", runtimePkg + "client",
		clientGo + "dynamic", clientGo + "informers"},
}

// registrars are the packages that take sources, handlers, predicates and reconcilers. Their
// signatures have changed in many releases, but what they do with each sort of argument has not.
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
	path := name[:max(0, strings.LastIndexByte(name, '.'))]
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
