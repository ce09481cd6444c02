package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
)

// The events that pair a config with something that was built from one. Their arguments are the
// config's content, a pointer to the other part, and the content of that part's config. For an
// HTTP client, its transport comes last.
const (
	// PairClient has an HTTP client that is used as it is, even if it is nil.
	PairClient flow.EventKind = "pair client"
	// PairOptionalClient has an HTTP client for which nil means "build one".
	PairOptionalClient flow.EventKind = "pair optional client"
	PairMapper         flow.EventKind = "pair mapper"
	PairReader         flow.EventKind = "pair reader"
	// PairElection has a manager's LeaderElectionConfig first, and its main config last.
	PairElection flow.EventKind = "pair election"
)

// The labels of caches and clusters. Each names the interface that declares its Start method.
const (
	CacheLabel   flow.Label = runtimePkg + "cache.Informers"
	ClusterLabel flow.Label = clusterType
)

// UncachedClient labels a client of controller-runtime that reads from the server.
const UncachedClient flow.Label = "uncached client"

// RuntimeModule is the path of controller-runtime's module.
const RuntimeModule = controllerRuntime

const (
	httpClientType = "net/http.Client"
	clusterType    = runtimePkg + "cluster.Cluster"
	// optionsField of a cluster is what its option functions write to.
	optionsField = "$options"
)

var transports = []Call{
	{Names: in(restPkg, "HTTPClientFor"), Effects: builds(httpClientFor(flow.Arg(0).Deref()))},
	{Names: in(restPkg, "TransportFor"), Effects: builds(builtFrom("", flow.Arg(0).Deref()))},
	{Names: in(restPkg, "TLSConfigFor", "HTTPWrappersForConfig"), Effects: does(onConfig(UseConfig, flow.Arg(0)))},
	{Names: in(RESTConfig, "TransportConfig"), Effects: does(onConfig(UseConfig, flow.Receiver()))},
	{Names: in(httpClientType, "CloseIdleConnections")},
	{Names: in(clientGo+"tools/leaderelection/resourcelock", "NewFromKubeconfig"), Effects: does(onConfig(UseConfig, flow.Arg(4)))},
	{
		Names:   slices.Concat(in(runtimePkg+"leaderelection", "NewResourceLock"), in(openshiftElection, "ToLeaderElectionWithLease")),
		Effects: does(onConfig(UseConfig, flow.Arg(0))),
	},
}

var runtimeClients = []Call{
	{
		Names: in(runtimePkg+"client", "New", "NewWithWatch"),
		Effects: append(pairsClientOptions(flow.Arg(0), flow.Arg(1)), onConfig(UseConfig, flow.Arg(0)),
			flow.Returns(0, flow.AnyOf(flow.Unknown(UncachedClient), flow.Unknown("").When(flow.Arg(1).Select("Cache"))))),
	},
	// These pass each request on to the client that they are given.
	{Names: in(clientPkg, "NewNamespacedClient", "NewDryRunClient"), Effects: does(flow.Returns(0, flow.Arg(0)))},
	{Names: in(clientPkg, "WithFieldOwner"), Effects: does(flow.Returns(0, flow.Arg(0))), Only: Versions{From: "v0.18"}},
	{Names: in(clientPkg, "WithFieldValidation"), Effects: does(flow.Returns(0, flow.Arg(0))), Only: Versions{From: "v0.19"}},
	{
		Names:   in(clientGo+"discovery", "NewDiscoveryClientForConfig", "NewDiscoveryClientForConfigOrDie"),
		Effects: append(builds(builtFrom("", flow.Arg(0).Deref())), flow.Emits(NeedConfig, flow.Arg(0))),
	},
	{
		Names:   slices.Concat(in(clientGo+"discovery/cached/memory", "NewMemCacheClient"), in(clientGo+"restmapper", "NewDeferredDiscoveryRESTMapper")),
		Effects: does(flow.Returns(0, builtFrom("", flow.Arg(0).Load(builtFromField)))),
	},
	{
		Names: in(runtimePkg+"cache", "New"),
		Effects: slices.Concat(pairsOptions(flow.Arg(0), flow.Arg(1)), builds(builtFrom(CacheLabel, flow.Arg(0).Deref())),
			does(onConfig(KeepConfig, flow.Arg(0)))),
	},
	{Names: in(runtimePkg+"client/apiutil", "NewDynamicRESTMapper"), Effects: builds(builtFrom("", flow.Arg(0).Deref()))},
	{
		Names: in(runtimePkg+"cluster", "New"),
		Effects: slices.Concat(manages(ClusterLabel),
			does(flow.Runs(flow.Arg(1).Elements(), flow.Returned(0).Address(optionsField))),
			does(pairsClient(PairOptionalClient, flow.Arg(0), flow.Returned(0).Load(optionsField+".HTTPClient"))),
			takesClusterOptions(flow.Returned(0).Load(optionsField))),
	},
	{
		Names: slices.Concat(in(controllerRuntime, "NewManager"), in(runtimePkg+"manager", "New")),
		Effects: slices.Concat(manages(""), takesClusterOptions(flow.Arg(1)),
			takesElectionConfig(flow.Arg(1).Select("LeaderElectionConfig")),
			does(flow.Escapes(flow.Arg(1).Select("WebhookServer"), flow.Arg(1).Select("Metrics"), flow.Arg(1).Select("TLSOpts")))),
	},
}

var clusterAccessors = []Call{
	{Names: in(clusterType, "GetConfig"), Effects: does(flow.Returns(0, flow.Receiver().Load(sharedField)))},
	{
		Names:   in(clusterType, "GetHTTPClient"),
		Effects: does(flow.Returns(0, httpClientFor(flow.Receiver().Load(privateField)))),
		Only:    Versions{From: "v0.15"},
	},
	{
		Names:   in(clusterType, "GetRESTMapper", "GetCache"),
		Effects: does(flow.Returns(0, builtFrom("", flow.Receiver().Load(privateField)))),
	},
	{Names: in(clusterType, "GetAPIReader"), Effects: does(flow.Returns(0, flow.Unknown(UncachedClient)))},
	// The rest leave the cluster's config alone.
	{Names: in(clusterType, "GetScheme", "GetClient", "GetFieldIndexer", "Start")},
	{Names: in(clusterType, "GetEventRecorderFor"), Only: Versions{Through: "v0.22"}},
	{Names: in(runtimePkg+"recorder.Provider", "GetEventRecorderFor")},
	{Names: in(runtimePkg+"recorder.Provider", "GetEventRecorder"), Only: Versions{From: "v0.23"}},
	{Names: in(runtimePkg+"manager.Manager", "Start", "Elected", "GetLogger", "GetWebhookServer", "GetControllerOptions")},
	{Names: in(runtimePkg+"manager.Manager", "AddHealthzCheck", "AddReadyzCheck"), Effects: does(flow.Escapes(flow.Arg(1)))},
}

// LendsConfig reports whether the method of this name returns a config that its receiver keeps.
func LendsConfig(method string) bool { return method == clusterType+".GetConfig" }

// BringsClient reports whether the call behind an event is given an HTTP client, and so ignores the
// baked fields of its config. A manager builds a client of its own whatever its options hold.
func BringsClient(body *flow.Body, use *flow.Event) bool {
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

func builds(result flow.Expr) []flow.Effect {
	return does(onConfig(UseConfig, flow.Arg(0)), flow.Returns(0, result))
}

func httpClientFor(config flow.Expr) flow.Expr {
	return flow.New("", flow.Nothing().With("Transport", builtFrom("transport", config)))
}

func manages(label flow.Label) []flow.Effect {
	cluster := flow.Nothing().With(sharedField, flow.Arg(0)).With(privateField, flow.Arg(0).Deref())
	return append(builds(flow.New(label, cluster)), onConfig(ManageConfig, flow.Arg(0)))
}

// takesClusterOptions models the options that a cluster and a manager have in common.
func takesClusterOptions(options flow.Expr) []flow.Effect {
	effects := slices.Concat(pairsClientOptions(flow.Arg(0), options.Select("Client")), pairsOptions(flow.Arg(0), options.Select("Cache")))
	for _, field := range []string{"Client", "Cache", "NewClient", "NewCache", "MapperProvider", "EventBroadcaster"} {
		effects = append(effects, flow.Escapes(options.Select(field)))
	}
	return effects
}

func takesElectionConfig(config flow.Expr) []flow.Effect {
	return does(onConfig(UseConfig, config).If(config), flow.Emits(PairElection, config.Deref(), config, flow.Arg(0).Deref()).If(config))
}

func pairsClient(kind flow.EventKind, config, client flow.Expr) flow.Effect {
	transport := client.Load("Transport")
	pair := flow.Emits(kind, config.Deref(), client, transport.Load(builtFromField), transport)
	if kind == PairOptionalClient {
		return pair.If(client)
	}
	return pair
}

func pairs(kind flow.EventKind, config, part flow.Expr) flow.Effect {
	return flow.Emits(kind, config.Deref(), part, part.Load(builtFromField)).If(part)
}

// pairsOptions models the options that a client and a cache have in common.
func pairsOptions(config, options flow.Expr) []flow.Effect {
	return does(pairsClient(PairOptionalClient, config, options.Select("HTTPClient")), pairs(PairMapper, config, options.Select("Mapper")))
}

func pairsClientOptions(config, options flow.Expr) []flow.Effect {
	return append(pairsOptions(config, options), pairs(PairReader, config, options.Select("Cache").Load("Reader")))
}

// mapperTakesClient matches the mapper's constructor from v0.15, when it began to take an HTTP client.
func mapperTakesClient(callee flow.Callee) ([]flow.Effect, bool) {
	if callee.Package != runtimePkg+"client/apiutil" || !strings.HasSuffix(callee.Name, ".NewDynamicRESTMapper") {
		return nil, false
	}
	return pairsByType(callee.Signature, flow.Arg(0), true), true
}

// clientConstructors end the names of the functions that read a config and keep nothing of it.
// Generated clientsets have the same ones in every project.
var clientConstructors = []string{"ForConfig", "ForConfigOrDie", "ForConfigAndClient", "RESTClientFor", "RESTClientForGVK"}

// takesConfig matches the calls that are handed a config, and pairs it with what is passed beside it.
func takesConfig(callee flow.Callee) ([]flow.Effect, bool) {
	configs := paramsOf(callee.Signature, RESTConfig)
	if len(configs) == 0 || !mayBuildClient(callee.Signature) {
		return nil, false
	}
	isConstructor := slices.ContainsFunc(clientConstructors, func(suffix string) bool { return strings.HasSuffix(callee.Name, suffix) })
	var effects []flow.Effect
	if len(configs) == 1 {
		effects = pairsByType(callee.Signature, configs[0], isConstructor)
	}
	for _, config := range configs {
		if effects = append(effects, onConfig(UseConfig, config)); !isConstructor {
			effects = append(effects, flow.Escapes(config))
		} else {
			effects = append(effects, flow.Emits(NeedConfig, config))
		}
	}
	if callee.Receiver != nil {
		effects = append(effects, flow.Escapes(flow.Receiver()))
	}
	return effects, true
}

// mayBuildClient leaves out the functions that only adjust a config, as options do.
func mayBuildClient(signature *types.Signature) bool {
	for result := range signature.Results().Variables() {
		if name := flow.TypeName(result.Type()); name != RESTConfig && result.Type() != types.Universe.Lookup("error").Type() {
			return true
		}
	}
	return len(paramsOf(signature, httpClientType)) > 0
}

func pairsByType(signature *types.Signature, config flow.Expr, isConstructor bool) []flow.Effect {
	var effects []flow.Effect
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
		switch flow.TypeName(t) {
		case runtimePkg + "client.Options":
			effects = slices.Concat(effects, pairsClientOptions(config, flow.Arg(i)), does(flow.Escapes(flow.Arg(i))))
		case runtimePkg + "cache.Options":
			effects = slices.Concat(effects, pairsOptions(config, flow.Arg(i)), does(flow.Escapes(flow.Arg(i))))
		}
	}
	return effects
}

// paramsOf returns the arguments that are pointers to the named type.
func paramsOf(signature *types.Signature, typeName string) []flow.Expr {
	var args []flow.Expr
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if _, isPointer := t.Underlying().(*types.Pointer); isPointer && flow.TypeName(t) == typeName {
			args = append(args, flow.Arg(i))
		}
	}
	return args
}
