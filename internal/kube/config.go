package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
)

// RESTConfig is the name of client-go's config type.
const RESTConfig = clientGo + "rest.Config"

// The events of a config. The first argument of each is the pointer, and the second what it points to.
const (
	// UseConfig builds a client, or hands the config to code that may.
	UseConfig flow.EventKind = "use config"
	// CopyConfig copies the config through a library function.
	CopyConfig flow.EventKind = "copy config"
	// KeepConfig builds a cache, which reads the fields that are not baked into its HTTP client later.
	KeepConfig flow.EventKind = "keep config"
	// ManageConfig builds a manager or a cluster, whose GetConfig returns the same pointer.
	ManageConfig flow.EventKind = "manage config"
)

const (
	configLabel flow.Label = "config"
	// ownLoad labels what a loader returns that may fall back to the pod's own account.
	ownLoad flow.Label = "loaded config"
	// foreignLoad labels what was parsed from a kubeconfig that the program holds in memory.
	foreignLoad flow.Label = "parsed config"
	// Environment labels the value of the environment variable that the atom names.
	Environment flow.Label = "environment"
)

// The fields that only these models know.
const (
	// kubeconfigField of a loaded config holds the argument that chose its cluster. Where that may
	// be empty, the config may be the in-cluster one.
	kubeconfigField = "$kubeconfig"
	// urlField and pathField of a loaded config hold the server's address and the kubeconfig's path, where a loader takes both.
	urlField, pathField = "$url", "$path"
	// builtFromField of a transport, mapper or cache holds the config as it was when that was built.
	builtFromField = "$builtFrom"
	// sharedField of a cluster is the pointer that it was given, and privateField its own copy.
	sharedField, privateField = "$shared", "$private"
)

const (
	restPkg      = clientGo + "rest"
	clientcmdPkg = clientGo + "tools/clientcmd"
)

// DefaultAgent labels the user agent that a client takes if its config has none.
const DefaultAgent flow.Label = "default user agent"

var configTable = Table{
	Calls:   slices.Concat(loaders, copiers, transports, runtimeClients, clusterAccessors),
	Shapes:  []Shape{mapperTakesClient, managerRunsHook, lockSetsTimeout},
	Guesses: []Shape{takesConfig},
	Fields:  []string{RESTConfig + ".*", httpClientType + ".Transport"},
	Imports: []string{clientcmdPkg, runtimePkg + "client/config", runtimePkg + "cluster"},
	Words:   []string{"WrapTransport"}, // as in the helpers that add metrics or tracing to a config
}

var loaders = []Call{
	{Names: in("os", "Getenv", "LookupEnv"), Effects: does(flow.Returns(0, flow.Unknown(Environment, flow.Arg(0))))},
	{
		Names: slices.Concat(in(restPkg, "InClusterConfig"),
			in(controllerRuntime, "GetConfig", "GetConfigOrDie"), in(runtimePkg+"client/config", "GetConfig", "GetConfigOrDie")),
		Effects: loads(ownLoad, flow.Nothing()),
	},
	{Names: in(runtimePkg+"client/config", "GetConfigWithContext"), Effects: loads(ownLoad, flow.AnyOf(flow.Arg(0), flow.Nothing()))},
	{
		Names: in(clientcmdPkg, "BuildConfigFromFlags"),
		Effects: does(flow.Returns(0, flow.New(configLabel,
			loaded(ownLoad, flow.FirstSet(flow.Arg(1), flow.Arg(0))).With(urlField, flow.Arg(0)).With(pathField, flow.Arg(1))))),
	},
	{Names: in(clientcmdPkg, "RESTConfigFromKubeConfig"), Effects: loads(foreignLoad, flow.Nothing())},
	{
		Names:   in(clientcmdPkg, "BuildConfigFromKubeconfigGetter"),
		Effects: append(loads(foreignLoad, flow.Unknown("")), flow.Runs(flow.Arg(1))),
	},
	// A ClientConfig is modelled as the config that it will load.
	{
		Names:   in(clientcmdPkg, "NewNonInteractiveDeferredLoadingClientConfig", "NewInteractiveDeferredLoadingClientConfig"),
		Effects: defersLoad(ownLoad, chosenBy(flow.Arg(0), flow.Arg(1))),
	},
	{Names: in(clientcmdPkg, "NewClientConfigFromBytes"), Effects: defersLoad(foreignLoad, flow.Nothing())},
	{
		Names:   in(clientcmdPkg, "NewDefaultClientConfig", "NewNonInteractiveClientConfig"),
		Effects: defersLoad(foreignLoad, flow.Unknown("")),
	},
	{
		Names:   in(clientcmdPkg+".ClientConfig", "ClientConfig"),
		Effects: does(flow.Returns(0, flow.New(configLabel, flow.Receiver().Load(builtFromField)))),
	},
}

// chosenBy is what picks the cluster of a deferred loader. Rules that are not a literal have an unknown path.
func chosenBy(rules, overrides flow.Expr) flow.Expr {
	return flow.FirstSet(overrides.Load("ClusterInfo.Server"), overrides.Load("CurrentContext"), rules.Load("ExplicitPath"),
		flow.AnyOf(flow.Nothing(), flow.Unknown("").When(rules.Load("Precedence")), flow.Unknown("").When(rules.Load("KubeconfigGetter"))))
}

func loaded(label flow.Label, kubeconfig flow.Expr) flow.Expr {
	return flow.Unknown(label).With(kubeconfigField, kubeconfig)
}

func loads(label flow.Label, kubeconfig flow.Expr) []flow.Effect {
	return does(flow.Returns(0, flow.New(configLabel, loaded(label, kubeconfig))))
}

func defersLoad(label flow.Label, kubeconfig flow.Expr) []flow.Effect {
	return does(flow.Returns(0, builtFrom("", loaded(label, kubeconfig))))
}

var copiers = []Call{
	{
		Names:   slices.Concat(in(restPkg, "CopyConfig"), in(clientGo+"dynamic", "ConfigFor"), in(clientGo+"metadata", "ConfigFor")),
		Effects: copies(flow.Arg(0).Deref()),
	},
	{Names: in(restPkg, "AnonymousClientConfig"), Effects: copies(anonymous(flow.Arg(0).Deref()))},
	{Names: in(restPkg, "DefaultKubernetesUserAgent"), Effects: does(flow.Returns(0, flow.Unknown(DefaultAgent)))},
	{Names: in(restPkg, "AddUserAgent"), Effects: append(sets(flow.Arg(0), "UserAgent"), flow.Returns(0, flow.Arg(0)))},
	{Names: in(RESTConfig, "Wrap"), Effects: append(sets(flow.Receiver(), "WrapTransport"), flow.Escapes(flow.Arg(0)))},
	// These fill in defaults, and change neither the cluster nor the identity.
	{Names: in(restPkg, "SetKubernetesDefaults", "LoadTLSFiles"), Effects: does(onConfig(CopyConfig, flow.Arg(0)))},
}

// setters are the functions whose models write one field of a config.
var setters = map[string]string{restPkg + ".AddUserAgent": "UserAgent", RESTConfig + ".Wrap": "WrapTransport", newResourceLock: "Timeout"}

func sets(config flow.Expr, field string) []flow.Effect {
	return does(flow.Emits(flow.Write, config, flow.Unknown(""), config.Deref()), flow.Stores(config.Address(field), flow.Unknown("")))
}

func copies(content flow.Expr) []flow.Effect {
	return does(onConfig(CopyConfig, flow.Arg(0)), flow.Returns(0, flow.New(configLabel, content)))
}

func anonymous(config flow.Expr) flow.Expr {
	for _, field := range slices.Concat(credentialFields, []string{"AuthConfigPersister", "Transport", "WrapTransport"}) {
		config = config.With(field, flow.Nothing())
	}
	return config
}

func onConfig(kind flow.EventKind, config flow.Expr) flow.Effect {
	return flow.Emits(kind, config, config.Deref())
}

// builtFrom is a new object that remembers its config.
func builtFrom(label flow.Label, config flow.Expr) flow.Expr {
	return flow.New(label, flow.Nothing().With(builtFromField, config))
}
