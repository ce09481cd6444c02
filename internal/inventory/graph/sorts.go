package graph

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// Import paths, and their prefixes.
const (
	ClientGo   = kube.ClientGo
	Runtime    = kube.Runtime
	RuntimePkg = kube.RuntimePkg
	Schema     = "k8s.io/apimachinery/pkg/runtime/schema"
	Scheme     = "k8s.io/apimachinery/pkg/runtime.Scheme"

	metaPkg    = kube.MetaV1
	restConfig = kube.RESTConfig
)

// The Name of a Client term says which cluster it reaches.
const (
	OwnCluster   = "own"
	OtherCluster = "other"
	NoCluster    = "none" // a fake, as for a dry run
)

var (
	untypedObjects = []string{
		metaPkg + "/unstructured.Unstructured", metaPkg + "/unstructured.UnstructuredList",
		metaPkg + ".PartialObjectMetadata", metaPkg + ".PartialObjectMetadataList",
	}
	kindNames = []string{Schema + ".GroupVersion", Schema + ".GroupVersionKind", Schema + ".GroupVersionResource"}

	// clientPackages declare configs, clients and what is built from those.
	clientPackages = []string{
		ClientGo + "kubernetes", ClientGo + "dynamic", ClientGo + "metadata", ClientGo + "informers", ClientGo + "tools/record",
		ClientGo + "tools/events", ClientGo + "tools/internal/events", RuntimePkg + "recorder",
	}
	clientTypes = []string{
		restConfig, Scheme, ClientGo + "tools/clientcmd.ClientConfig", RuntimePkg + "manager.Manager", RuntimePkg + "cluster.Cluster",
		RuntimePkg + "builder.Builder", RuntimePkg + "builder.TypedBuilder", RuntimePkg + "reconcile.Reconciler", RuntimePkg + "reconcile.TypedReconciler",
	}
	// clientMethods tell an interface that holds a client, whoever declares it.
	clientMethods = []string{"GetClient", "GetAPIReader", "IndexField", "GetInformer", "Status", "SubResource", "Discovery", "RESTClient", "ForResource", "Lister"}
)

// carries reports whether values of a type can be, or lead to, something that a request is made with or on.
func (b *builder) carries(t types.Type) bool {
	carries, known := b.sorts[t]
	if !known {
		b.sorts[t] = false // for types that contain themselves
		carries = b.canCarry(t)
		b.sorts[t] = carries
	}
	return carries
}

func (b *builder) canCarry(t types.Type) bool {
	if isClientType(t) || code.IsTypeParam(t) || model.TypeName(t) == cobraCommand || slices.Contains(kindNames, model.TypeName(t)) || api.IsObject(t) {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		return b.carries(t.Key()) || b.carries(t.Elem())
	case *types.Signature:
		return b.carries(t.Params()) || b.carries(t.Results())
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return b.carries(v.Type()) })
	case *types.Chan:
		return false
	case interface{ Elem() types.Type }:
		return b.carries(t.Elem())
	}
	return false
}

func isClientType(t types.Type) bool {
	name := model.TypeName(t)
	path, methods := model.Qualifier(name), types.IsInterface(t)
	switch {
	case slices.Contains(clientTypes, name), strings.HasSuffix(name, ".Clientset"), strings.HasSuffix(name, ".DynamicClient"):
		return true
	case strings.Contains(path, "/typed/"), strings.Contains(path, "/externalversions"):
		return true
	case !methods || api.IsObject(t):
		return false
	case slices.ContainsFunc(clientPackages, func(prefix string) bool { return strings.HasPrefix(path, prefix) }):
		return true
	}
	for method := range t.Underlying().(*types.Interface).Methods() {
		if slices.Contains(clientMethods, method.Name()) || api.OptionOf(method.Signature()) != "" {
			return true
		}
	}
	return false
}

// isTypedObject reports whether t says by itself what kind its objects are.
func isTypedObject(t types.Type) bool {
	return isStruct(code.Pointee(t)) && !code.IsTypeParam(code.Pointee(t)) && api.IsObject(t) && !slices.Contains(untypedObjects, model.TypeName(t))
}
