package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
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
	ClusterLabel model.Label = ClusterType
)

// UncachedClient labels a client of controller-runtime that reads from the server.
const UncachedClient model.Label = "uncached client"

// RuntimeModule is the path of controller-runtime's module.
const RuntimeModule = controllerRuntime

const (
	HttpClientType = "net/http.Client"
	ClusterType    = runtimePkg + "cluster.Cluster"
	// optionsField of a cluster is what its option functions write to.
	optionsField = "$options"
)

var transports = []Call{
	{Names: In(restPkg, "HTTPClientFor"), Effects: builds(httpClientFor(model.Arg(0).Deref()))},
	{Names: In(restPkg, "TransportFor"), Effects: builds(builtFrom("", model.Arg(0).Deref()))},
	{Names: In(restPkg, "TLSConfigFor", "HTTPWrappersForConfig"), Effects: does(onConfig(UseConfig, model.Arg(0)))},
	{Names: In(RESTConfig, "TransportConfig"), Effects: does(onConfig(UseConfig, model.Receiver()))},
	{Names: In(HttpClientType, "CloseIdleConnections")},
	{Names: In(clientGo+"tools/leaderelection/resourcelock", "NewFromKubeconfig"), Effects: does(onConfig(UseConfig, model.Arg(4)))},
	{
		Names:   slices.Concat(In(runtimePkg+"leaderelection", "NewResourceLock"), In(openshiftElection, "ToLeaderElectionWithLease")),
		Effects: does(onConfig(UseConfig, model.Arg(0))),
	},
}

var runtimeClients = []Call{
	{
		Names: In(runtimePkg+"client", "New", "NewWithWatch"),
		Effects: append(pairsClientOptions(model.Arg(0), model.Arg(1)), onConfig(UseConfig, model.Arg(0)),
			model.Returns(0, model.AnyOf(model.Unknown(UncachedClient), model.Unknown("").When(model.Arg(1).Select("Cache"))))),
	},
	// These pass each request on to the client that they are given.
	{Names: In(clientPkg, "NewNamespacedClient", "NewDryRunClient"), Effects: does(model.Returns(0, model.Arg(0)))},
	{Names: In(clientPkg, "WithFieldOwner"), Effects: does(model.Returns(0, model.Arg(0))), Only: Versions{From: "v0.18"}},
	{Names: In(clientPkg, "WithFieldValidation"), Effects: does(model.Returns(0, model.Arg(0))), Only: Versions{From: "v0.19"}},
	{
		Names:   In(clientGo+"discovery", "NewDiscoveryClientForConfig", "NewDiscoveryClientForConfigOrDie"),
		Effects: append(builds(builtFrom("", model.Arg(0).Deref())), model.Emits(NeedConfig, model.Arg(0))),
	},
	{
		Names:   slices.Concat(In(clientGo+"discovery/cached/memory", "NewMemCacheClient"), In(clientGo+"restmapper", "NewDeferredDiscoveryRESTMapper")),
		Effects: does(model.Returns(0, builtFrom("", model.Arg(0).Load(BuiltFromField)))),
	},
	{
		Names: In(runtimePkg+"cache", "New"),
		Effects: slices.Concat(pairsOptions(model.Arg(0), model.Arg(1)), builds(builtFrom(CacheLabel, model.Arg(0).Deref())),
			does(onConfig(KeepConfig, model.Arg(0)))),
	},
	{Names: In(runtimePkg+"client/apiutil", "NewDynamicRESTMapper"), Effects: builds(builtFrom("", model.Arg(0).Deref()))},
	{
		Names: In(runtimePkg+"cluster", "New"),
		Effects: slices.Concat(manages(ClusterLabel),
			does(model.Runs(model.Arg(1).Elements(), model.Returned(0).Address(optionsField))),
			does(pairsClient(PairOptionalClient, model.Arg(0), model.Returned(0).Load(optionsField+".HTTPClient"))),
			takesClusterOptions(model.Returned(0).Load(optionsField))),
	},
	{
		Names: slices.Concat(In(controllerRuntime, "NewManager"), In(runtimePkg+"manager", "New")),
		Effects: slices.Concat(manages(""), takesClusterOptions(model.Arg(1)),
			takesElectionConfig(model.Arg(1).Select("LeaderElectionConfig")),
			does(model.Escapes(model.Arg(1).Select("WebhookServer"), model.Arg(1).Select("Metrics"), model.Arg(1).Select("TLSOpts")))),
	},
}

var clusterAccessors = []Call{
	{Names: In(ClusterType, "GetConfig"), Effects: does(model.Returns(0, model.Receiver().Load(SharedField)))},
	{
		Names:   In(ClusterType, "GetHTTPClient"),
		Effects: does(model.Returns(0, httpClientFor(model.Receiver().Load(PrivateField)))),
		Only:    Versions{From: "v0.15"},
	},
	{
		Names:   In(ClusterType, "GetRESTMapper", "GetCache"),
		Effects: does(model.Returns(0, builtFrom("", model.Receiver().Load(PrivateField)))),
	},
	{Names: In(ClusterType, "GetAPIReader"), Effects: does(model.Returns(0, model.Unknown(UncachedClient)))},
	// The rest leave the cluster's config alone.
	{Names: In(ClusterType, "GetScheme", "GetClient", "GetFieldIndexer", "Start")},
	{Names: In(ClusterType, "GetEventRecorderFor"), Only: Versions{Through: "v0.22"}},
	{Names: In(runtimePkg+"recorder.Provider", "GetEventRecorderFor")},
	{Names: In(runtimePkg+"recorder.Provider", "GetEventRecorder"), Only: Versions{From: "v0.23"}},
	{Names: In(runtimePkg+"manager.Manager", "Start", "Elected", "GetLogger", "GetWebhookServer", "GetControllerOptions")},
	{Names: In(runtimePkg+"manager.Manager", "AddHealthzCheck", "AddReadyzCheck"), Effects: does(model.Escapes(model.Arg(1)))},
}

// LendsConfig reports whether the method of this name returns a config that its receiver keeps.
func LendsConfig(method string) bool { return method == ClusterType+".GetConfig" }

func builds(result model.Expr) []model.Effect {
	return does(onConfig(UseConfig, model.Arg(0)), model.Returns(0, result))
}

func httpClientFor(config model.Expr) model.Expr {
	return model.New("", model.Nothing().With("Transport", builtFrom("transport", config)))
}

func manages(label model.Label) []model.Effect {
	cluster := model.Nothing().With(SharedField, model.Arg(0)).With(PrivateField, model.Arg(0).Deref())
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
	pair := model.Emits(kind, config.Deref(), client, transport.Load(BuiltFromField), transport)
	if kind == PairOptionalClient {
		return pair.If(client)
	}
	return pair
}

func pairs(kind model.EventKind, config, part model.Expr) model.Effect {
	return model.Emits(kind, config.Deref(), part, part.Load(BuiltFromField)).If(part)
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
	return len(paramsOf(signature, HttpClientType)) > 0
}

func pairsByType(signature *types.Signature, config model.Expr, isConstructor bool) []model.Effect {
	var effects []model.Effect
	if clients := paramsOf(signature, HttpClientType); len(clients) == 1 && isConstructor {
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
