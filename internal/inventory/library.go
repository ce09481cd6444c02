package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// This file says what the libraries return.

// The Index of a Client term says how it reads.
const (
	asConfigured = iota // a config, a manager or a clientset
	delegating          // a manager's client: from its cache, but for some kinds
	direct
	fromCache
)

var (
	clientcmd  = graph.ClientGo + "tools/clientcmd."
	ownLoaders = []string{
		graph.ClientGo + "rest.InClusterConfig", graph.Runtime + ".GetConfig", graph.Runtime + ".GetConfigOrDie",
		graph.RuntimePkg + "client/config.GetConfig", graph.RuntimePkg + "client/config.GetConfigOrDie", graph.RuntimePkg + "client/config.GetConfigWithContext",
		clientcmd + "BuildConfigFromFlags", clientcmd + "NewNonInteractiveDeferredLoadingClientConfig", clientcmd + "NewInteractiveDeferredLoadingClientConfig",
	}
	otherLoaders = []string{
		clientcmd + "RESTConfigFromKubeConfig", clientcmd + "NewClientConfigFromBytes", clientcmd + "NewDefaultClientConfig",
		clientcmd + "NewNonInteractiveClientConfig", clientcmd + "BuildConfigFromKubeconfigGetter", graph.ClientGo + "rest.AnonymousClientConfig",
	}
	readModes = map[string]int{
		graph.RuntimePkg + "cluster.Cluster.GetClient": delegating, graph.RuntimePkg + "cluster.Cluster.GetAPIReader": direct,
		graph.RuntimePkg + "cluster.Cluster.GetCache": fromCache, graph.RuntimePkg + "cache.New": fromCache,
		graph.RuntimePkg + "client.New": direct, graph.RuntimePkg + "client.NewWithWatch": direct,
	}
	// methodModes are the same, for a program's own interface of a manager.
	methodModes = map[string]int{"GetClient": delegating, "GetAPIReader": direct, "GetCache": fromCache}
)

// globalScheme is client-go's, which a manager takes if it is given none.
var globalScheme = graph.Term{Kind: graph.Made, Name: graph.ClientGo + "kubernetes/scheme.Scheme"}

// libraryResult returns what a call of code that has no graph gives.
func libraryResult(e *evaluation, call *site, result graph.Term, chain []binding) terms {
	argument := func(i int) terms {
		inner := e.evaluation(call.arg(i), chain)
		if e.unbound == nil {
			e.unbound = inner.unbound
		}
		return inner.found
	}
	made := graph.Term{Kind: graph.Made, Name: result.Name, Index: call.index}
	switch name := call.name(); {
	case slices.Contains(ownLoaders, call.Callee):
		return terms{{Kind: graph.Client, Name: graph.OwnCluster}, made}
	case slices.Contains(otherLoaders, call.Callee):
		return terms{{Kind: graph.Client, Name: graph.OtherCluster}, made}
	case strings.HasSuffix(model.Qualifier(call.Callee), "/fake"):
		return terms{{Kind: graph.Client, Name: graph.NoCluster}}
	case call.Callee == model.Qualifier(graph.Scheme)+".NewScheme":
		return terms{made}
	case strings.HasSuffix(name, "ControllerManagedBy"):
		return append(argument(1).of(graph.Client), made)
	case strings.HasPrefix(name, "DeepCopy"), strings.HasPrefix(call.Callee, graph.RuntimePkg+"builder."):
		return argument(0)
	case call.Callee == graph.Scheme+".New", name == "GVKForObject", name == "GroupVersionKindFor":
		return argument(1).of(graph.Type, graph.Named, graph.Unknown)
	case strings.HasPrefix(call.Callee, graph.Schema+"."):
		return renamed(name, argument(0), argument(1), argument(2))
	case name == "Status":
		return append(argument(0), graph.Term{Kind: graph.Part, Name: "status"})
	case name == "SubResource":
		return append(argument(0), graph.Term{Kind: graph.Part, Name: argument(1).only(graph.Text)})
	}
	// Anything else is built from its receiver and its arguments.
	var built terms
	for i := range call.Args {
		built = append(built, argument(i).of(graph.Client, graph.Made, graph.Resource, graph.Space)...)
	}
	mode, changes := readModes[call.Callee]
	if call.Method != "" {
		mode, changes = methodModes[call.Method]
	}
	for i := range built {
		if changes && built[i].Kind == graph.Client {
			built[i].Index = mode
		}
	}
	if strings.Contains(call.Callee, "/typed/") || call.name() == "Namespace" {
		built = append(built.of(graph.Client, graph.Made, graph.Resource), graph.Term{Kind: graph.Space, Name: argument(1).only(graph.Text)})
	}
	if call.name() == "Resource" && !argument(1).has(graph.Resource) || !built.has(graph.Client) {
		built = append(built, graph.Term{Kind: graph.Unknown})
	}
	return built
}

// renamed follows the functions of package schema that put a kind's name together.
func renamed(function string, receiver, first, second terms) (names terms) {
	if version, kind := first.only(graph.Text), second.only(graph.Text); function == "FromAPIVersionAndKind" && version != "" && kind != "" {
		return terms{{Kind: graph.Named, Name: strings.Repeat("/", 1-min(1, strings.Count(version, "/"))) + version + "/" + kind}}
	}
	for _, term := range receiver {
		prefix, last := term.Name[:strings.LastIndexByte(term.Name, '/')+1], first.only(graph.Text)
		switch {
		case term.Kind != graph.Named && term.Kind != graph.Resource:
			names = append(names, graph.Term{Kind: graph.Unknown})
		case function == "GroupVersion":
			names = append(names, graph.Term{Kind: graph.Named, Name: prefix})
		case function == "WithKind" && last != "":
			names = append(names, graph.Term{Kind: graph.Named, Name: prefix + last})
		case function == "WithResource" && last != "":
			names = append(names, graph.Term{Kind: graph.Resource, Name: prefix + last})
		default:
			names = append(names, graph.Term{Kind: graph.Unknown})
		}
	}
	return names
}

// libraryVariable returns what a variable holds that no graph need tell, or nil.
func (p *program) libraryVariable(name string) graph.Value {
	if name == globalScheme.Name {
		return graph.Value{globalScheme}
	}
	if graph.OwnershipBy(name) == graph.Controlled { // the root package of controller-runtime has it as a variable
		return graph.Value{{Kind: graph.Func, Name: name}}
	}
	if kind := kinds.GroupVersionIn(name, p.kinds.KindsOf); kind.APIVersion() != "" {
		return graph.Value{{Kind: graph.Named, Name: kind.Group + "/" + kind.Version + "/"}}
	}
	return nil
}
