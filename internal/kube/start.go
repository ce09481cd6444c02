package kube

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// The labels of things that work only once they are started. Each is the name of a type that has
// the thing's Start or Run method, so that a call through any other interface finds that model.
const (
	InformerFactory   model.Label = clientGo + "informers.SharedInformerFactory"
	Informer          model.Label = toolsCache + ".SharedInformer"
	Broadcaster       model.Label = clientGo + "tools/record.EventBroadcaster"
	CertWatcher       model.Label = runtimePkg + "certwatcher.CertWatcher"
	ControllerBuilder model.Label = runtimePkg + "builder.Builder"
	Unmanaged         model.Label = runtimePkg + "controller.TypedController"
	Reflector         model.Label = toolsCache + ".Reflector"
	WebhookBuilder    model.Label = runtimePkg + "builder.WebhookBuilder"
)

// ClusterRun labels a part of a cluster that its cache has too, since starting either will do.
const ClusterRun model.Label = "cluster"

// ManagerRun is the same part of a manager.
const ManagerRun model.Label = "manager"

// runField of a cluster, and of its cache, holds the ClusterRun.
const runField = "$run"

// Each of these events has such a thing as its first argument.
const (
	// Start sets the thing going.
	Start model.EventKind = "start"
	// Rely is a use that makes sense only if the thing runs.
	Rely model.EventKind = "rely"
	// Request asks a factory for an informer. See RequestedResource.
	Request model.EventKind = "request"
	// RunInformer runs one informer, which may be a factory's.
	RunInformer model.EventKind = "run informer"
)

// Fill has a store, such as an informer's, that is written to by hand.
const Fill model.EventKind = "fill"

var (
	starts      = model.Emits(Start, model.Receiver())
	relies      = model.Emits(Rely, model.Receiver())
	returnsSelf = model.Returns(0, model.Receiver())

	// A model of an interface's method stands in for a wrapper's method too, which may start or use
	// all that the wrapper holds.
	wrapperUses = model.Escapes(model.Receiver().Deref())

	watchesInformer = does(model.Emits(Rely, model.Receiver().Load("Informer")),
		model.Escapes(model.Receiver().Load("Handler"), model.Receiver().Load("Predicates")))

	clusterRun    = model.Receiver().Load(runField)
	startsCluster = model.Emits(Start, clusterRun)
)

func needsNoCache(option string) model.Effect {
	return model.Emits(Start, model.Returned(0).Load(runField)).If(model.Arg(1).Select(option))
}

func makes(label model.Label) model.Effect {
	return model.Returns(0, model.New(label, model.Nothing()))
}

// originalField of a builder points to the builder itself, so that a copy's Complete counts for it.
const originalField = "$original"

func makesBuilder(label model.Label) []model.Effect {
	return does(makes(label), model.Stores(model.Returned(0).Address(originalField), model.Returned(0)))
}

var startTable = Table{
	Calls: slices.Concat(informerCalls, []Call{
		{Names: In(clientGo+"tools/record", "NewBroadcaster", "NewBroadcasterWithCorrelatorOptions"), Effects: does(makes(Broadcaster))},
		{Names: In(clientGo+"tools/events", "NewBroadcaster"), Effects: does(makes(Broadcaster), model.Escapes(model.Arg(0)))},
		{Names: In(clientGo+"tools/events", "NewEventBroadcasterAdapter"), Effects: does(makes(Broadcaster))},
		{
			Names:   In(clientGo+"tools/events", "NewEventBroadcasterAdapterWithContext"),
			Effects: does(makes(Broadcaster)),
			Only:    Versions{From: "v0.30"},
		},

		// The config table makes caches and clusters.
		{Names: In(string(CacheLabel), "Start"), Effects: does(starts, startsCluster, wrapperUses), Only: Versions{Through: "v0.24"}},
		{Names: In(cacheAPI+".Informers", "Start"), Effects: does(starts, startsCluster, wrapperUses), Only: Versions{From: "v0.25"}},
		{
			Names:   In(runtimePkg+"cluster", "New"),
			Effects: does(model.Stores(model.Returned(0).Address(runField), model.New(ClusterRun, model.Nothing()))),
		},
		{
			Names: slices.Concat(In(controllerRuntime, "NewManager"), In(runtimePkg+"manager", "New")),
			Effects: does(model.Stores(model.Returned(0).Address(runField), model.New(ManagerRun, model.Nothing())),
				// With these options, its client may need no cache.
				needsNoCache("NewClient"), needsNoCache("Client.Cache"), needsNoCache("ClientDisableCacheFor")),
		},
		{Names: In(ClusterType, "Start"), Effects: does(startsCluster, wrapperUses)},
		{Names: In(runtimePkg+"manager.Manager", "Start"), Effects: does(startsCluster)},
		{Names: In(runtimePkg+"controller", "NewUnmanaged"), Effects: does(makes(Unmanaged))},
		{Names: In(runtimePkg+"controller", "NewTypedUnmanaged"), Effects: does(makes(Unmanaged)), Only: Versions{From: "v0.19"}},
		{Names: In(string(Unmanaged), "Start"), Effects: does(starts), Only: Versions{From: "v0.19"}},
		{Names: In(runtimePkg+"controller.Controller", "Start"), Effects: does(starts), Only: Versions{Through: "v0.18"}},
		{Names: In(runtimePkg+"source.Informer", "Start"), Effects: watchesInformer, Only: Versions{Through: "v0.22"}},
		{Names: In(runtimePkg+"source.TypedInformer", "Start"), Effects: watchesInformer, Only: Versions{From: "v0.23"}},
		{Names: In(toolsCache, "NewReflector"), Effects: does(makes(Reflector), model.Escapes(model.Arg(0), model.Arg(2)))},
		{Names: In(toolsCache, "NewNamedReflector"), Effects: does(makes(Reflector), model.Escapes(model.Arg(1), model.Arg(3)))},
		{Names: In(string(Reflector), "Run"), Effects: does(starts, model.Has(model.CallsUnknown))},
		{Names: In(ClusterType, "GetClient", "GetCache", "GetFieldIndexer"), Effects: does(model.Emits(Rely, clusterRun))},
		{Names: In(ClusterType, "GetCache"), Effects: does(model.Stores(model.Returned(0).Address(runField), clusterRun))},

		{Names: In(runtimePkg+"certwatcher", "New"), Effects: does(makes(CertWatcher))},
		// Code that reloads the certificate by itself needs no running watcher.
		{Names: In(string(CertWatcher), "Start", "ReadCertificate"), Effects: does(starts)},
		{Names: In(string(CertWatcher), "GetCertificate")},

		{
			Names:   slices.Concat(In(controllerRuntime, "NewControllerManagedBy"), In(runtimePkg+"builder", "ControllerManagedBy")),
			Effects: append(makesBuilder(ControllerBuilder), model.Emits(Rely, model.Arg(0).Load(runField))),
		},
		{Names: In(runtimePkg+"builder", "TypedControllerManagedBy"), Effects: makesBuilder(ControllerBuilder), Only: Versions{From: "v0.19"}},
		{
			Names:   slices.Concat(In(controllerRuntime, "NewWebhookManagedBy"), In(runtimePkg+"builder", "WebhookManagedBy")),
			Effects: makesBuilder(WebhookBuilder),
		},
	}),
	Shapes:      []Shape{builderMethod, factoryConstructor},
	Guesses:     []Shape{startableMethod, informerConstructor, factoryMethod, informerAccessor},
	Propagation: map[model.EventKind]model.Propagation{Fill: model.PropagateAlways},
}

// cacheAPI declares, from v0.25, the interfaces that packages cache and client have aliases for.
const cacheAPI = runtimePkg + "cache/cacheapi"

// A methodGroup gives effects to those methods of a type whose names begin with one of its prefixes.
type methodGroup struct {
	prefixes []string
	effects  []model.Effect
}

func methods(effect model.Effect, prefixes ...string) methodGroup {
	return methodGroup{prefixes, does(effect)}
}

var (
	broadcasterMethods = []methodGroup{{[]string{"Start"}, does(starts, wrapperUses)}, methods(relies, "NewRecorder", "DeprecatedNewLegacyRecorder")}
	storeMethods       = []methodGroup{methods(model.Emits(Fill, model.Receiver()), "Add", "Update", "Replace")}
	cacheMethods       = []methodGroup{methods(relies, "GetInformer", "WaitForCacheSync")}
	informerMethods    = []methodGroup{
		{[]string{"Run"}, does(runsInformer, wrapperUses)},
		methods(returnsSelf, "GetController"),
		methods(relies, "AddEventHandler", "AddTypedEventHandler", "GetStore", "GetIndexer", "GetTypedIndexer", "HasSynced"),
	}
)

// startableMethods holds the types that declare the methods of startable things. Releases keep adding
// variants such as RunWithContext, hence the prefixes. No other method starts or keeps its receiver.
var startableMethods = map[string][]methodGroup{
	string(Broadcaster):                               broadcasterMethods,
	clientGo + "tools/events.EventBroadcaster":        broadcasterMethods,
	clientGo + "tools/events.EventBroadcasterAdapter": broadcasterMethods,
	string(Informer):                                  informerMethods,
	toolsCache + ".SharedIndexInformer":               informerMethods,
	toolsCache + ".TypedSharedIndexInformer":          informerMethods,
	toolsCache + ".Controller":                        informerMethods,
	toolsCache + ".Store":                             storeMethods,
	string(CacheLabel):                                cacheMethods,
	cacheAPI + ".Informers":                           cacheMethods,
	cacheAPI + ".FieldIndexer":                        nil,
	runtimePkg + "client.FieldIndexer":                nil,
	string(CertWatcher):                               {methods(returnsSelf, "With")},
}

func startableMethod(callee model.Callee) ([]model.Effect, bool) {
	declarer, name := SplitName(callee.Name)
	groups, ok := startableMethods[declarer]
	for _, group := range groups {
		if slices.ContainsFunc(group.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return slices.Clone(group.effects), true
		}
	}
	return nil, ok
}

// builderMethod matches the methods of controller and webhook builders.
func builderMethod(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != runtimePkg+"builder" || callee.Receiver == nil || !isRegistrar(callee.Receiver) {
		return nil, false
	}
	if endsBuilder(callee) {
		return does(starts, model.Emits(Start, model.Receiver().Load(originalField))), true
	}
	results := callee.Signature.Results()
	return does(returnsSelf), results.Len() == 1 && model.TypeName(results.At(0).Type()) == model.TypeName(callee.Receiver)
}

func endsBuilder(callee model.Callee) bool {
	_, name := SplitName(callee.Name)
	return callee.Package == runtimePkg+"builder" && (name == "Complete" || name == "Build")
}

// SplitName splits a qualified name at its last dot.
func SplitName(qualified string) (qualifier, name string) {
	dot := strings.LastIndexByte(qualified, '.')
	return qualified[:max(0, dot)], qualified[dot+1:]
}
