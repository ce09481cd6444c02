package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
) // RESTConfig is the name of client-go's config type.
const RESTConfig = clientGo + "rest.Config"

// The events of a config. The first argument of each is the pointer, and the second what it points to.
const (
	// UseConfig builds a client, or hands the config to code that may.
	UseConfig model.EventKind = "use config"
	// CopyConfig copies the config through a library function.
	CopyConfig model.EventKind = "copy config"
	// KeepConfig builds a cache, which reads the fields that are not baked into its HTTP client later.
	KeepConfig model.EventKind = "keep config"
	// ManageConfig builds a manager or a cluster, whose GetConfig returns the same pointer.
	ManageConfig model.EventKind = "manage config"
)

const (
	ConfigLabel model.Label = "config"
	// OwnLoad labels what a loader returns that may fall back to the pod's own account.
	OwnLoad model.Label = "loaded config"
	// ForeignLoad labels what was parsed from a kubeconfig that the program holds in memory.
	ForeignLoad model.Label = "parsed config"
	// Environment labels the value of the environment variable that the atom names.
	Environment model.Label = "environment"
)

// The fields that only these models know.
const (
	// KubeconfigField of a loaded config holds the argument that chose its cluster. Where that may
	// be empty, the config may be the in-cluster one.
	KubeconfigField = "$kubeconfig"
	// UrlField and pathField of a loaded config hold the server's address and the kubeconfig's path, where a loader takes both.
	UrlField, PathField = "$url", "$path"
	// BuiltFromField of a transport, mapper or cache holds the config as it was when that was built.
	BuiltFromField = "$builtFrom"
	// SharedField of a cluster is the pointer that it was given, and privateField its own copy.
	SharedField, PrivateField = "$shared", "$private"
)

const (
	restPkg      = clientGo + "rest"
	clientcmdPkg = clientGo + "tools/clientcmd"
)

// DefaultAgent labels the user agent that a client takes if its config has none.
const DefaultAgent model.Label = "default user agent"

var configTable = Table{
	Calls:   slices.Concat(loaders, copiers, transports, runtimeClients, clusterAccessors),
	Shapes:  []Shape{mapperTakesClient, managerRunsHook, lockSetsTimeout},
	Guesses: []Shape{takesConfig},
	Fields:  []string{RESTConfig + ".*", HttpClientType + ".Transport"},
	Imports: []string{clientcmdPkg, runtimePkg + "client/config", runtimePkg + "cluster"},
	Words:   []string{"WrapTransport"}, // as in the helpers that add metrics or tracing to a config
}

var loaders = []Call{
	{Names: In("os", "Getenv", "LookupEnv"), Effects: does(model.Returns(0, model.Unknown(Environment, model.Arg(0))))},
	{
		Names: slices.Concat(In(restPkg, "InClusterConfig"),
			In(controllerRuntime, "GetConfig", "GetConfigOrDie"), In(runtimePkg+"client/config", "GetConfig", "GetConfigOrDie")),
		Effects: loads(OwnLoad, model.Nothing()),
	},
	{Names: In(runtimePkg+"client/config", "GetConfigWithContext"), Effects: loads(OwnLoad, model.AnyOf(model.Arg(0), model.Nothing()))},
	{
		Names: In(clientcmdPkg, "BuildConfigFromFlags"),
		Effects: does(model.Returns(0, model.New(ConfigLabel,
			loaded(OwnLoad, model.FirstSet(model.Arg(1), model.Arg(0))).With(UrlField, model.Arg(0)).With(PathField, model.Arg(1))))),
	},
	{Names: In(clientcmdPkg, "RESTConfigFromKubeConfig"), Effects: loads(ForeignLoad, model.Nothing())},
	{
		Names:   In(clientcmdPkg, "BuildConfigFromKubeconfigGetter"),
		Effects: append(loads(ForeignLoad, model.Unknown("")), model.Runs(model.Arg(1))),
	},
	// A ClientConfig is modelled as the config that it will load.
	{
		Names:   In(clientcmdPkg, "NewNonInteractiveDeferredLoadingClientConfig", "NewInteractiveDeferredLoadingClientConfig"),
		Effects: defersLoad(OwnLoad, chosenBy(model.Arg(0), model.Arg(1))),
	},
	{Names: In(clientcmdPkg, "NewClientConfigFromBytes"), Effects: defersLoad(ForeignLoad, model.Nothing())},
	{
		Names:   In(clientcmdPkg, "NewDefaultClientConfig", "NewNonInteractiveClientConfig"),
		Effects: defersLoad(ForeignLoad, model.Unknown("")),
	},
	{
		Names:   In(clientcmdPkg+".ClientConfig", "ClientConfig"),
		Effects: does(model.Returns(0, model.New(ConfigLabel, model.Receiver().Load(BuiltFromField)))),
	},
}

// chosenBy is what picks the cluster of a deferred loader. Rules that are not a literal have an unknown path.
func chosenBy(rules, overrides model.Expr) model.Expr {
	return model.FirstSet(overrides.Load("ClusterInfo.Server"), overrides.Load("CurrentContext"), rules.Load("ExplicitPath"),
		model.AnyOf(model.Nothing(), model.Unknown("").When(rules.Load("Precedence")), model.Unknown("").When(rules.Load("KubeconfigGetter"))))
}

func loaded(label model.Label, kubeconfig model.Expr) model.Expr {
	return model.Unknown(label).With(KubeconfigField, kubeconfig)
}

func loads(label model.Label, kubeconfig model.Expr) []model.Effect {
	return does(model.Returns(0, model.New(ConfigLabel, loaded(label, kubeconfig))))
}

func defersLoad(label model.Label, kubeconfig model.Expr) []model.Effect {
	return does(model.Returns(0, builtFrom("", loaded(label, kubeconfig))))
}

var copiers = []Call{
	{
		Names:   slices.Concat(In(restPkg, "CopyConfig"), In(clientGo+"dynamic", "ConfigFor"), In(clientGo+"metadata", "ConfigFor")),
		Effects: copies(model.Arg(0).Deref()),
	},
	{Names: In(restPkg, "AnonymousClientConfig"), Effects: copies(anonymous(model.Arg(0).Deref()))},
	{Names: In(restPkg, "DefaultKubernetesUserAgent"), Effects: does(model.Returns(0, model.Unknown(DefaultAgent)))},
	{Names: In(restPkg, "AddUserAgent"), Effects: append(sets(model.Arg(0), "UserAgent"), model.Returns(0, model.Arg(0)))},
	{Names: In(RESTConfig, "Wrap"), Effects: append(sets(model.Receiver(), "WrapTransport"), model.Escapes(model.Arg(0)))},
	// These fill in defaults, and change neither the cluster nor the identity.
	{Names: In(restPkg, "SetKubernetesDefaults", "LoadTLSFiles"), Effects: does(onConfig(CopyConfig, model.Arg(0)))},
}

// Setters are the functions whose models write one field of a config.
var Setters = map[string]string{restPkg + ".AddUserAgent": "UserAgent", RESTConfig + ".Wrap": "WrapTransport", newResourceLock: "Timeout"}

func sets(config model.Expr, field string) []model.Effect {
	return does(model.Emits(model.Write, config, model.Unknown(""), config.Deref()), model.Stores(config.Address(field), model.Unknown("")))
}

func copies(content model.Expr) []model.Effect {
	return does(onConfig(CopyConfig, model.Arg(0)), model.Returns(0, model.New(ConfigLabel, content)))
}

func anonymous(config model.Expr) model.Expr {
	for _, field := range slices.Concat(CredentialFields, []string{"AuthConfigPersister", "Transport", "WrapTransport"}) {
		config = config.With(field, model.Nothing())
	}
	return config
}

func onConfig(kind model.EventKind, config model.Expr) model.Effect {
	return model.Emits(kind, config, config.Deref())
}

// builtFrom is a new object that remembers its config.
func builtFrom(label model.Label, config model.Expr) model.Expr {
	return model.New(label, model.Nothing().With(BuiltFromField, config))
}

// CredentialFields are what AnonymousClientConfig drops.
var CredentialFields = slices.Concat(
	[]string{"BearerToken", "BearerTokenFile", "Username", "Password", "AuthProvider", "ExecProvider"},
	In("Impersonate", "UserName", "UID", "Groups", "Extra"),
	In("TLSClientConfig", "CertFile", "KeyFile", "CertData", "KeyData"),
)
