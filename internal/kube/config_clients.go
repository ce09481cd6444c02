package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// The events that pair a config with something that was built from one. Their arguments are the
// config's content, a pointer to the other part, and the content of that part's config. For an
// HTTP client, its transport comes last.
const (
	// PairClient has an HTTP client that is used as it is, even if it is nil.
	PairClient model.EventKind = "pair client"
	// PairOptionalClient has an HTTP client for which nil means "build one".
	PairOptionalClient model.EventKind = "pair optional client"
	PairMapper         model.EventKind = "pair mapper"
	PairReader         model.EventKind = "pair reader"
	// PairElection has a manager's LeaderElectionConfig first, and its main config last.
	PairElection model.EventKind = "pair election"
)

// The labels of caches and clusters. Each names the interface that declares its Start method.
const (
	CacheLabel   model.Label = runtimePkg + "cache.Informers"
	ClusterLabel model.Label = clusterType
)

// UncachedClient labels a client of controller-runtime that reads from the server.
const UncachedClient model.Label = "uncached client"

// RuntimeModule is the path of controller-runtime's module.
const RuntimeModule = controllerRuntime

const (
	httpClientType = "net/http.Client"
	clusterType    = runtimePkg + "cluster.Cluster"
	// optionsField of a cluster is what its option functions write to.
	optionsField = "$options"
)

var transports = []Call{
	{Names: in(restPkg, "HTTPClientFor"), Effects: builds(httpClientFor(model.Arg(0).Deref()))},
	{Names: in(restPkg, "TransportFor"), Effects: builds(builtFrom("", model.Arg(0).Deref()))},
	{Names: in(restPkg, "TLSConfigFor", "HTTPWrappersForConfig"), Effects: does(onConfig(UseConfig, model.Arg(0)))},
	{Names: in(RESTConfig, "TransportConfig"), Effects: does(onConfig(UseConfig, model.Receiver()))},
	{Names: in(httpClientType, "CloseIdleConnections")},
	{Names: in(clientGo+"tools/leaderelection/resourcelock", "NewFromKubeconfig"), Effects: does(onConfig(UseConfig, model.Arg(4)))},
	{
		Names:   slices.Concat(in(runtimePkg+"leaderelection", "NewResourceLock"), in(openshiftElection, "ToLeaderElectionWithLease")),
		Effects: does(onConfig(UseConfig, model.Arg(0))),
	},
}

var runtimeClients = []Call{
	{
		Names: in(runtimePkg+"client", "New", "NewWithWatch"),
		Effects: append(pairsClientOptions(model.Arg(0), model.Arg(1)), onConfig(UseConfig, model.Arg(0)),
			model.Returns(0, model.AnyOf(model.Unknown(UncachedClient), model.Unknown("").When(model.Arg(1).Select("Cache"))))),
	},
	// These pass each request on to the client that they are given.
	{Names: in(clientPkg, "NewNamespacedClient", "NewDryRunClient"), Effects: does(model.Returns(0, model.Arg(0)))},
	{Names: in(clientPkg, "WithFieldOwner"), Effects: does(model.Returns(0, model.Arg(0))), Only: Versions{From: "v0.18"}},
	{Names: in(clientPkg, "WithFieldValidation"), Effects: does(model.Returns(0, model.Arg(0))), Only: Versions{From: "v0.19"}},
	{
		Names:   in(clientGo+"discovery", "NewDiscoveryClientForConfig", "NewDiscoveryClientForConfigOrDie"),
		Effects: append(builds(builtFrom("", model.Arg(0).Deref())), model.Emits(NeedConfig, model.Arg(0))),
	},
	{
		Names:   slices.Concat(in(clientGo+"discovery/cached/memory", "NewMemCacheClient"), in(clientGo+"restmapper", "NewDeferredDiscoveryRESTMapper")),
		Effects: does(model.Returns(0, builtFrom("", model.Arg(0).Load(builtFromField)))),
	},
	{
		Names: in(runtimePkg+"cache", "New"),
		Effects: slices.Concat(pairsOptions(model.Arg(0), model.Arg(1)), builds(builtFrom(CacheLabel, model.Arg(0).Deref())),
			does(onConfig(KeepConfig, model.Arg(0)))),
	},
	{Names: in(runtimePkg+"client/apiutil", "NewDynamicRESTMapper"), Effects: builds(builtFrom("", model.Arg(0).Deref()))},
	{
		Names: in(runtimePkg+"cluster", "New"),
		Effects: slices.Concat(manages(ClusterLabel),
			does(model.Runs(model.Arg(1).Elements(), model.Returned(0).Address(optionsField))),
			does(pairsClient(PairOptionalClient, model.Arg(0), model.Returned(0).Load(optionsField+".HTTPClient"))),
			takesClusterOptions(model.Returned(0).Load(optionsField))),
	},
	{
		Names: slices.Concat(in(controllerRuntime, "NewManager"), in(runtimePkg+"manager", "New")),
		Effects: slices.Concat(manages(""), takesClusterOptions(model.Arg(1)),
			takesElectionConfig(model.Arg(1).Select("LeaderElectionConfig")),
			does(model.Escapes(model.Arg(1).Select("WebhookServer"), model.Arg(1).Select("Metrics"), model.Arg(1).Select("TLSOpts")))),
	},
}

var clusterAccessors = []Call{
	{Names: in(clusterType, "GetConfig"), Effects: does(model.Returns(0, model.Receiver().Load(sharedField)))},
	{
		Names:   in(clusterType, "GetHTTPClient"),
		Effects: does(model.Returns(0, httpClientFor(model.Receiver().Load(privateField)))),
		Only:    Versions{From: "v0.15"},
	},
	{
		Names:   in(clusterType, "GetRESTMapper", "GetCache"),
		Effects: does(model.Returns(0, builtFrom("", model.Receiver().Load(privateField)))),
	},
	{Names: in(clusterType, "GetAPIReader"), Effects: does(model.Returns(0, model.Unknown(UncachedClient)))},
	// The rest leave the cluster's config alone.
	{Names: in(clusterType, "GetScheme", "GetClient", "GetFieldIndexer", "Start")},
	{Names: in(clusterType, "GetEventRecorderFor"), Only: Versions{Through: "v0.22"}},
	{Names: in(runtimePkg+"recorder.Provider", "GetEventRecorderFor")},
	{Names: in(runtimePkg+"recorder.Provider", "GetEventRecorder"), Only: Versions{From: "v0.23"}},
	{Names: in(runtimePkg+"manager.Manager", "Start", "Elected", "GetLogger", "GetWebhookServer", "GetControllerOptions")},
	{Names: in(runtimePkg+"manager.Manager", "AddHealthzCheck", "AddReadyzCheck"), Effects: does(model.Escapes(model.Arg(1)))},
}

// LendsConfig reports whether the method of this name returns a config that its receiver keeps.
func LendsConfig(method string) bool { return method == clusterType+".GetConfig" }

// BringsClient reports whether the call behind an event is given an HTTP client, and so ignores the
// baked fields of its config. A manager builds a client of its own whatever its options hold.
func BringsClient(body *flow.FuncInfo, use *summary.Event) bool {
	brings := false
	for e := range body.Of(PairClient, PairOptionalClient, ManageConfig) {
		if e.Pos != use.Pos || e.Origin != use.Origin {
			continue
		}
		if e.Kind == ManageConfig {
			return false
		}
		brings = brings || e.Args[1].IsSet() && !e.Args[2].IsZero()
	}
	return brings
}

func builds(result model.Expr) []model.Effect {
	return does(onConfig(UseConfig, model.Arg(0)), model.Returns(0, result))
}

func httpClientFor(config model.Expr) model.Expr {
	return model.New("", model.Nothing().With("Transport", builtFrom("transport", config)))
}

func manages(label model.Label) []model.Effect {
	cluster := model.Nothing().With(sharedField, model.Arg(0)).With(privateField, model.Arg(0).Deref())
	return append(builds(model.New(label, cluster)), onConfig(ManageConfig, model.Arg(0)))
}

// takesClusterOptions models the options that a cluster and a manager have in common.
func takesClusterOptions(options model.Expr) []model.Effect {
	effects := slices.Concat(pairsClientOptions(model.Arg(0), options.Select("Client")), pairsOptions(model.Arg(0), options.Select("Cache")))
	for _, field := range []string{"Client", "Cache", "NewClient", "NewCache", "MapperProvider", "EventBroadcaster"} {
		effects = append(effects, model.Escapes(options.Select(field)))
	}
	return effects
}

func takesElectionConfig(config model.Expr) []model.Effect {
	return does(onConfig(UseConfig, config).If(config), model.Emits(PairElection, config.Deref(), config, model.Arg(0).Deref()).If(config))
}

func pairsClient(kind model.EventKind, config, client model.Expr) model.Effect {
	transport := client.Load("Transport")
	pair := model.Emits(kind, config.Deref(), client, transport.Load(builtFromField), transport)
	if kind == PairOptionalClient {
		return pair.If(client)
	}
	return pair
}

func pairs(kind model.EventKind, config, part model.Expr) model.Effect {
	return model.Emits(kind, config.Deref(), part, part.Load(builtFromField)).If(part)
}

// pairsOptions models the options that a client and a cache have in common.
func pairsOptions(config, options model.Expr) []model.Effect {
	return does(pairsClient(PairOptionalClient, config, options.Select("HTTPClient")), pairs(PairMapper, config, options.Select("Mapper")))
}

func pairsClientOptions(config, options model.Expr) []model.Effect {
	return append(pairsOptions(config, options), pairs(PairReader, config, options.Select("Cache").Load("Reader")))
}

// mapperTakesClient matches the mapper's constructor from v0.15, when it began to take an HTTP client.
func mapperTakesClient(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != runtimePkg+"client/apiutil" || !strings.HasSuffix(callee.Name, ".NewDynamicRESTMapper") {
		return nil, false
	}
	return pairsByType(callee.Signature, model.Arg(0), true), true
}

// clientConstructors end the names of the functions that read a config and keep nothing of it.
// Generated clientsets have the same ones in every project.
var clientConstructors = []string{"ForConfig", "ForConfigOrDie", "ForConfigAndClient", "RESTClientFor", "RESTClientForGVK"}

// takesConfig matches the calls that are handed a config, and pairs it with what is passed beside it.
func takesConfig(callee model.Callee) ([]model.Effect, bool) {
	configs := paramsOf(callee.Signature, RESTConfig)
	if len(configs) == 0 || !mayBuildClient(callee.Signature) {
		return nil, false
	}
	isConstructor := slices.ContainsFunc(clientConstructors, func(suffix string) bool { return strings.HasSuffix(callee.Name, suffix) })
	var effects []model.Effect
	if len(configs) == 1 {
		effects = pairsByType(callee.Signature, configs[0], isConstructor)
	}
	for _, config := range configs {
		if effects = append(effects, onConfig(UseConfig, config)); !isConstructor {
			effects = append(effects, model.Escapes(config))
		} else {
			effects = append(effects, model.Emits(NeedConfig, config))
		}
	}
	if callee.Receiver != nil {
		effects = append(effects, model.Escapes(model.Receiver()))
	}
	return effects, true
}

// mayBuildClient leaves out the functions that only adjust a config, as options do.
func mayBuildClient(signature *types.Signature) bool {
	for result := range signature.Results().Variables() {
		if name := model.TypeName(result.Type()); name != RESTConfig && result.Type() != types.Universe.Lookup("error").Type() {
			return true
		}
	}
	return len(paramsOf(signature, httpClientType)) > 0
}

func pairsByType(signature *types.Signature, config model.Expr, isConstructor bool) []model.Effect {
	var effects []model.Effect
	if clients := paramsOf(signature, httpClientType); len(clients) == 1 && isConstructor {
		effects = does(pairsClient(PairClient, config, clients[0]))
	} else if len(clients) == 1 {
		effects = does(pairsClient(PairOptionalClient, config, clients[0]))
	}
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if _, byValue := t.Underlying().(*types.Struct); !byValue {
			continue
		}
		switch model.TypeName(t) {
		case runtimePkg + "client.Options":
			effects = slices.Concat(effects, pairsClientOptions(config, model.Arg(i)), does(model.Escapes(model.Arg(i))))
		case runtimePkg + "cache.Options":
			effects = slices.Concat(effects, pairsOptions(config, model.Arg(i)), does(model.Escapes(model.Arg(i))))
		}
	}
	return effects
}

// paramsOf returns the arguments that are pointers to the named type.
func paramsOf(signature *types.Signature, typeName string) []model.Expr {
	var args []model.Expr
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if _, isPointer := t.Underlying().(*types.Pointer); isPointer && model.TypeName(t) == typeName {
			args = append(args, model.Arg(i))
		}
	}
	return args
}
