package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const (
	restPkg      = clientGo + "rest"
	clientcmdPkg = clientGo + "tools/clientcmd"
)

// restTable is of client-go's configs, and of what it builds from them.
var restTable = Table{
	Calls:  slices.Concat(loaders, copiers, transports),
	Fields: []string{kube.RESTConfig + ".*"},
	Receivers: slices.Concat(
		in(restPkg, "Interface"),
		in(clientGo+"dynamic", "Interface", "DynamicClient"),
		in(clientGo+"discovery", "DiscoveryInterface", "CachedDiscoveryInterface", "DiscoveryClient"),
	),
	Imports: []string{clientcmdPkg, clientGo + "dynamic"},
	Words:   []string{"WrapTransport"}, // as in the helpers that add metrics or tracing to a config
}

var loaders = []Call{
	{Names: in(restPkg, "InClusterConfig"), Effects: loads(kube.OwnLoad, model.Nothing())},
	{
		Names: in(clientcmdPkg, "BuildConfigFromFlags"),
		Effects: does(model.Returns(0, model.New(kube.ConfigLabel,
			loaded(kube.OwnLoad, model.FirstSet(model.Arg(1), model.Arg(0))).With(kube.URLField, model.Arg(0)).With(kube.PathField, model.Arg(1))))),
	},
	{Names: in(clientcmdPkg, "RESTConfigFromKubeConfig"), Effects: loads(kube.ForeignLoad, model.Nothing())},
	{Names: in(clientcmdPkg, "BuildConfigFromKubeconfigGetter"), Effects: append(loads(kube.ForeignLoad, model.Unknown("")), model.Runs(model.Arg(1)))},
	// A ClientConfig is modelled as the config that it will load.
	{
		Names:   in(clientcmdPkg, "NewNonInteractiveDeferredLoadingClientConfig", "NewInteractiveDeferredLoadingClientConfig"),
		Effects: defersLoad(kube.OwnLoad, chosenBy(model.Arg(0), model.Arg(1))),
	},
	{Names: in(clientcmdPkg, "NewClientConfigFromBytes"), Effects: defersLoad(kube.ForeignLoad, model.Nothing())},
	{Names: in(clientcmdPkg, "NewDefaultClientConfig", "NewNonInteractiveClientConfig"), Effects: defersLoad(kube.ForeignLoad, model.Unknown(""))},
	{
		Names:   in(clientcmdPkg+".ClientConfig", "ClientConfig"),
		Effects: does(model.Returns(0, model.New(kube.ConfigLabel, model.Receiver().Load(kube.BuiltFromField)))),
	},
}

// chosenBy is what picks the cluster of a deferred loader. Rules that are not a literal have an unknown path.
func chosenBy(rules, overrides model.Expr) model.Expr {
	return model.FirstSet(overrides.Load("ClusterInfo.Server"), overrides.Load("CurrentContext"), rules.Load("ExplicitPath"),
		model.AnyOf(model.Nothing(), model.Unknown("").When(rules.Load("Precedence")), model.Unknown("").When(rules.Load("KubeconfigGetter"))))
}

func defersLoad(label model.Label, kubeconfig model.Expr) []model.Effect {
	return does(model.Returns(0, builtFrom("", loaded(label, kubeconfig))))
}

var copiers = []Call{
	{
		Names:   slices.Concat(in(restPkg, "CopyConfig"), in(clientGo+"dynamic", "ConfigFor"), in(clientGo+"metadata", "ConfigFor")),
		Effects: copies(model.Arg(0).Deref()),
	},
	{Names: in(restPkg, "AnonymousClientConfig"), Effects: copies(anonymous(model.Arg(0).Deref()))},
	{Names: in(restPkg, "DefaultKubernetesUserAgent"), Effects: does(model.Returns(0, model.Unknown(kube.DefaultAgent)))},
	{Names: in(restPkg, "AddUserAgent"), Effects: append(sets(model.Arg(0), "UserAgent"), model.Returns(0, model.Arg(0)))},
	{Names: in(kube.RESTConfig, "Wrap"), Effects: append(sets(model.Receiver(), "WrapTransport"), model.Escapes(model.Arg(0)))},
	// These fill in defaults, and change neither the cluster nor the identity.
	{Names: in(restPkg, "SetKubernetesDefaults", "LoadTLSFiles"), Effects: does(onConfig(kube.CopyConfig, model.Arg(0)))},
}

func anonymous(config model.Expr) model.Expr {
	for _, field := range slices.Concat(kube.CredentialFields, []string{"AuthConfigPersister", "Transport", "WrapTransport"}) {
		config = config.With(field, model.Nothing())
	}
	return config
}

var transports = []Call{
	{Names: in(restPkg, "HTTPClientFor"), Effects: builds(httpClientFor(model.Arg(0).Deref()))},
	{Names: in(restPkg, "TransportFor"), Effects: builds(builtFrom("", model.Arg(0).Deref()))},
	{Names: in(restPkg, "TLSConfigFor", "HTTPWrappersForConfig"), Effects: does(onConfig(kube.UseConfig, model.Arg(0)))},
	{Names: in(kube.RESTConfig, "TransportConfig"), Effects: does(onConfig(kube.UseConfig, model.Receiver()))},
	{
		Names:   in(clientGo+"discovery", "NewDiscoveryClientForConfig", "NewDiscoveryClientForConfigOrDie"),
		Effects: append(builds(builtFrom("", model.Arg(0).Deref())), model.Emits(kube.NeedConfig, model.Arg(0))),
	},
	{
		Names:   slices.Concat(in(clientGo+"discovery/cached/memory", "NewMemCacheClient"), in(clientGo+"restmapper", "NewDeferredDiscoveryRESTMapper")),
		Effects: does(model.Returns(0, builtFrom("", model.Arg(0).Load(kube.BuiltFromField)))),
	},
	{Names: in(clientGo+"util/retry", "RetryOnConflict"), Effects: does(model.Runs(model.Arg(1)))},
	{Names: in(clientGo+"util/retry", "OnError"), Effects: does(model.Runs(model.Arg(2)), model.Runs(model.Arg(1)))},
}
