package kube

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/flow/model"
)

const (
	// NeedScheme and NeedConfig have what a library function cannot do without.
	NeedScheme, NeedConfig model.EventKind = "need scheme", "need config"
	// Register has a reconciler that a builder completes, and what it holds at that moment.
	Register model.EventKind = "register"
)

// dependencyTable lists what a reconciler depends on. A method call on a nil one panics.
var dependencyTable = Table{
	Receivers: slices.Concat(
		In(runtimePkg+"client", "Client", "WithWatch", "Reader", "Writer", "StatusClient"),
		In(runtimePkg+"cache", "Cache"),
		In(clientGo+"kubernetes", "Interface", "Clientset"),
		In(clientGo+"dynamic", "Interface", "DynamicClient"),
		In(restPkg, "Interface"),
		In(runtimePkg+"manager", "Manager"),
		In(clientGo+"discovery", "DiscoveryInterface", "CachedDiscoveryInterface", "DiscoveryClient"),
		In(clientGo+"tools/record", "EventRecorder", "EventRecorderLogger"),
		In(clientGo+"tools/events", "EventRecorder"),
		In(clientGo+"tools/internal/events", "EventRecorder"),
		In(runtimePkg+"recorder", "EventRecorder"),
		In(apimachinery+"runtime", "Scheme"),
		In(apimachinery+"api/meta", "RESTMapper"),
	),
	Calls: []Call{
		{
			Names: slices.Concat(In(controllerRuntime, "SetControllerReference"),
				In(runtimePkg+"controller/controllerutil", "SetControllerReference", "SetOwnerReference")),
			Effects: does(model.Emits(NeedScheme, model.Arg(2))),
		},
		{Names: In(runtimePkg+"client/apiutil", "GVKForObject"), Effects: does(model.Emits(NeedScheme, model.Arg(1)))},
		{
			Names:   In(ControllerUtil, "RemoveOwnerReference", "RemoveControllerReference"),
			Effects: does(model.Emits(NeedScheme, model.Arg(2)), model.Changes(model.Arg(1))),
			Only:    Versions{From: "v0.17"},
		},
		{
			Names:   createOrUpdate,
			Effects: does(model.Emits(model.Invoke, model.Arg(1))),
		},
		{Names: createOrPatchAlias, Effects: does(model.Emits(model.Invoke, model.Arg(1))), Only: Versions{From: "v0.23"}},
	},
	ControlDependent: []model.EventKind{model.Invoke},
	Shapes:           []Shape{completion},
}

// isGeneratedDependency reports whether a type is a lister, or a clientset's client for one group.
func isGeneratedDependency(typeName string) bool {
	return strings.Contains(typeName, "/listers/") && strings.HasSuffix(typeName, "Lister") ||
		strings.Contains(typeName, "/typed/") && strings.HasSuffix(typeName, "Interface")
}

// completion matches the methods of a controller builder that take the reconciler.
func completion(callee model.Callee) ([]model.Effect, bool) {
	if !endsBuilder(callee) || callee.Signature.Params().Len() != 1 {
		return nil, false
	}
	return does(model.Emits(Register, model.Arg(0), model.Arg(0).Deref())), true
}

// Injectors returns the methods by which a manager fills a reconciler's dependencies. moduleVersion
// gives the version of a module, or "" if it is not known.
func Injectors(moduleVersion func(module string) string) []string {
	if semver.Compare(moduleVersion(controllerRuntime), "v0.15.0") >= 0 {
		return nil
	}
	return []string{"InjectClient", "InjectAPIReader", "InjectCache", "InjectScheme", "InjectMapper", "InjectConfig", "InjectDecoder", "InjectFunc"}
}
