package graph

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
)

// Import paths, and their prefixes.
const (
	ClientGo   = "k8s.io/client-go/"
	Runtime    = "sigs.k8s.io/controller-runtime"
	RuntimePkg = Runtime + "/pkg/"
	Schema     = "k8s.io/apimachinery/pkg/runtime/schema"
	Scheme     = "k8s.io/apimachinery/pkg/runtime.Scheme"

	metaPkg    = "k8s.io/apimachinery/pkg/apis/meta/v1"
	restConfig = ClientGo + "rest.Config"
)

// The Name of a Client term says which cluster it reaches.
const (
	OwnCluster   = "own"
	OtherCluster = "other"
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
	if isClientType(t) || isTypeParam(t) || flow.TypeName(t) == cobraCommand || slices.Contains(kindNames, flow.TypeName(t)) || isObject(t) {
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
	name := flow.TypeName(t)
	path, methods := PackageOf(name), types.IsInterface(t)
	switch {
	case slices.Contains(clientTypes, name), strings.HasSuffix(name, ".Clientset"), strings.HasSuffix(name, ".DynamicClient"):
		return true
	case strings.Contains(path, "/typed/"), strings.Contains(path, "/externalversions"):
		return true
	case !methods || isObject(t):
		return false
	case slices.ContainsFunc(clientPackages, func(prefix string) bool { return strings.HasPrefix(path, prefix) }):
		return true
	}
	for method := range t.Underlying().(*types.Interface).Methods() {
		if slices.Contains(clientMethods, method.Name()) || runtimeOption(method.Signature()) != "" {
			return true
		}
	}
	return false
}

func hasMethod(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, isMethod := member.(*types.Func)
	return isMethod
}

// isObject reports whether t is an API object or a list of them, a pointer to one, or an interface of those.
func isObject(t types.Type) bool {
	switch pointee(t).Underlying().(type) {
	case *types.Struct:
		return hasMethod(t, "DeepCopyObject") && hasMethod(t, "GetResourceVersion")
	case *types.Interface:
		return hasMethod(t, "DeepCopyObject") || hasMethod(t, "GetOwnerReferences")
	}
	return false
}

// isTypedObject reports whether t says by itself what kind its objects are.
func isTypedObject(t types.Type) bool {
	return isStruct(pointee(t)) && !isTypeParam(pointee(t)) && isObject(t) && !slices.Contains(untypedObjects, flow.TypeName(t))
}

// runtimeOption returns the name of the type of a method's options, if that is of controller-runtime's client.
func runtimeOption(signature *types.Signature) string {
	if !signature.Variadic() {
		return ""
	}
	list, ok := signature.Params().At(signature.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	if name, ok := strings.CutPrefix(flow.TypeName(list.Elem()), RuntimePkg+"client."); ok && strings.HasSuffix(name, "Option") {
		return name
	}
	return ""
}
