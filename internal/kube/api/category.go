package api

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// A Category says what the values of a type are to a request.
type Category uint8

// The categories.
const (
	Unrelated Category = iota
	// ClientType is of configs, clients, and whatever else holds the means to make a request.
	ClientType
	// TypedObject tells its kind by its Go type, and UntypedObject by what is stored in it. AnyObject is an interface of either.
	TypedObject
	UntypedObject
	AnyObject
	// KindName is of the structs that name a group, a kind or a resource.
	KindName
	// Content is the inside of API objects, which is not followed.
	Content
)

// TellsKind reports whether values of the category say what a request is for.
func (c Category) TellsKind() bool { return TypedObject <= c && c <= KindName }

// The names of types and packages.
const (
	Schema         = kube.APIMachinery + "runtime/schema"
	Scheme         = kube.APIMachinery + "runtime.Scheme"
	TypeMeta       = kube.MetaV1 + ".TypeMeta"
	ObjectMeta     = kube.MetaV1 + ".ObjectMeta"
	OwnerReference = kube.MetaV1 + ".OwnerReference"
	RBAC           = "k8s.io/api/rbac/v1"
	Unstructured   = kube.MetaV1 + "/unstructured"
	REST           = kube.ClientGo + "rest"
	Clientcmd      = kube.ClientGo + "tools/clientcmd"
	Lasso          = "github.com/rancher/lasso/pkg/"
)

var namedCategories = func() map[string]Category {
	all := map[string]Category{}
	add := func(category Category, names ...[]string) {
		for _, name := range slices.Concat(names...) {
			all[name] = category
		}
	}
	groupsAndKinds := []string{"GroupVersion", "GroupKind", "GroupResource", "GroupVersionKind", "GroupVersionResource"}
	add(KindName, in(Schema, groupsAndKinds...), in(kube.MetaV1, groupsAndKinds...), []string{TypeMeta, OwnerReference, Meta + ".RESTMapping"})
	add(UntypedObject, in(Unstructured, "Unstructured", "UnstructuredList"), in(kube.MetaV1, "PartialObjectMetadata", "PartialObjectMetadataList"))
	add(AnyObject, []string{kube.APIMachinery + "runtime.ApplyConfiguration", Schema + ".ObjectKind"})
	add(Unrelated, []string{ObjectMeta}, in(RBAC, "PolicyRule", "RoleRef", "AggregationRule"),
		in(kube.ClientGo+"applyconfigurations/rbac/v1", "PolicyRuleApplyConfiguration", "RoleRefApplyConfiguration"))
	add(ClientType,
		in(REST, "Config", "Interface", "RESTClient", "Request"),
		in(Clientcmd, "ClientConfig", "OverridingClientConfig", "DeferredLoadingClientConfig", "DirectClientConfig"),
		in(kube.ResourceLock, "Interface", "LeaseLock", "MultiLock"),
		in(kube.ClientGo+"tools/record", "EventBroadcaster", "EventSink", "EventRecorderAdapter"),
		in(kube.ClientGo+"tools/events", "EventBroadcaster", "EventBroadcasterAdapter", "EventSink", "EventSinkImpl"),
		in(kube.ClientGo+"kubernetes/typed/core/v1", "EventSinkImpl"),
		in(kube.ToolsCache, "Getter"),
		in(kube.RuntimePkg+"builder", "Builder", "TypedBuilder", "WebhookBuilder"),
		in(Lasso+"client", "SharedClientFactory"), in(Lasso+"cache", "SharedCacheFactory"),
		in(Lasso+"controller", "SharedControllerFactory", "SharedController"))
	return all
}()

// clientMethods tell a type that holds a client, whoever declares it.
var clientMethods = []string{"GetAPIReader", "IndexField", "GetInformer", "RESTClient", "ServerGroups", "InformerFor"}

// A Table answers for the types and functions of one package and its imports. The zero Table is ready for use.
type Table struct{ categories map[types.Type]Category }

// Category returns that of a type, or of what it points to.
func (t *Table) Category(of types.Type) Category {
	of = types.Unalias(code.Pointee(of))
	category, known := t.categories[of]
	if !known {
		if t.categories == nil {
			t.categories = map[types.Type]Category{}
		}
		t.categories[of] = Unrelated // for an interface whose methods return itself
		category = t.categorize(of)
		t.categories[of] = category
	}
	return category
}

// IsClient reports whether values of a type hold the means to make a request.
func (t *Table) IsClient(of types.Type) bool { return t.Category(of) == ClientType }

func (t *Table) categorize(of types.Type) Category {
	name := model.TypeName(of)
	if category, isNamed := namedCategories[name]; isNamed {
		return category
	}
	_, isStruct := of.Underlying().(*types.Struct)
	switch {
	case types.IsInterface(of) && IsObject(of):
		return AnyObject
	case types.IsInterface(of) && t.holdsClient(of):
		return ClientType
	case !isStruct:
		return Unrelated
	case strings.HasSuffix(name, "ApplyConfiguration"):
		return applyCategory(of)
	case IsObject(of):
		return t.objectCategory(of)
	case HasMethod(of, "DeepCopyInto"):
		return Content
	case t.holdsClient(of):
		return ClientType
	}
	return Unrelated
}

// applyCategory tells the configuration of a whole object from that of a part.
func applyCategory(of types.Type) Category {
	if HasMethod(of, "WithAPIVersion") && HasMethod(of, "WithFinalizers") {
		return TypedObject
	}
	return Content
}

// objectCategory sets apart the structs that only wrap an object, and so have its methods.
func (t *Table) objectCategory(of types.Type) Category {
	for field := range of.Underlying().(*types.Struct).Fields() {
		if field.Embedded() && IsObject(field.Type()) && !declares(of, "DeepCopyObject") {
			return Unrelated
		}
	}
	return TypedObject
}

func declares(of types.Type, method string) bool {
	_, path, _ := types.LookupFieldOrMethod(of, true, nil, method)
	return len(path) == 1
}

func (t *Table) holdsClient(of types.Type) bool {
	if slices.ContainsFunc(clientMethods, func(name string) bool { return HasMethod(of, name) }) || isInformerAccessor(of) {
		return true
	}
	methods := methodsOf(of)
	if slices.ContainsFunc(methods, func(method *types.Func) bool { return isClientMethod(method.Name(), method.Signature()) }) {
		return true
	}
	// Getters such as SecretsGetter only lead to a client.
	isGetter := func(method *types.Func) bool { return t.returnsClient(method.Signature()) }
	if HasMethod(of, "WaitForCacheSync") {
		return slices.ContainsFunc(methods, isGetter)
	}
	return len(methods) > 0 && !slices.ContainsFunc(methods, func(method *types.Func) bool { return !isGetter(method) })
}

func methodsOf(of types.Type) (methods []*types.Func) {
	if face, ok := of.Underlying().(*types.Interface); ok {
		return slices.Collect(face.Methods())
	}
	fields, _ := of.Underlying().(*types.Struct)
	embeds := fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Embedded)
	if named, ok := types.Unalias(of).(*types.Named); ok && !embeds {
		return slices.Collect(named.Methods()) // a method set is costly, and needed only for what is promoted
	}
	for selection := range types.NewMethodSet(types.NewPointer(of)).Methods() {
		methods = append(methods, selection.Obj().(*types.Func))
	}
	return methods
}

func (t *Table) returnsClient(signature *types.Signature) bool {
	return signature.Results().Len() > 0 && t.IsClient(signature.Results().At(0).Type())
}

func isInformerAccessor(of types.Type) bool {
	return types.IsInterface(of) && HasMethod(of, "Informer") && HasMethod(of, "Lister")
}

// KindServedBy returns the Go type of the objects of a generated client, lister or informer, or "".
func (t *Table) KindServedBy(of types.Type) string {
	if strings.HasSuffix(model.TypeName(of), ".EvictionInterface") {
		return "k8s.io/api/core/v1.Pod"
	}
	for _, name := range []string{"Create", "Get", "List", "Lister"} {
		member, _, _ := types.LookupFieldOrMethod(of, true, nil, name)
		method, ok := member.(*types.Func)
		if !ok || method.Signature().Results().Len() == 0 {
			continue
		}
		result := method.Signature().Results().At(0).Type()
		if list, ok := result.(*types.Slice); ok {
			result = list.Elem()
		}
		if name == "Lister" {
			return t.KindServedBy(result)
		} else if t.Category(result) == TypedObject && !strings.HasSuffix(model.TypeName(result), ".Scale") {
			return model.TypeName(result)
		}
	}
	return ""
}

// IsObject reports whether t is an API object or a list of them, a pointer to one, or an interface of those.
func IsObject(t types.Type) bool {
	switch code.Pointee(t).Underlying().(type) {
	case *types.Struct:
		return HasMethod(t, "DeepCopyObject") && HasMethod(t, "GetResourceVersion")
	case *types.Interface:
		return HasMethod(t, "DeepCopyObject") || HasMethod(t, "GetOwnerReferences")
	}
	return false
}

// HasMethod reports whether t, or a pointer to it, has an exported method.
func HasMethod(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, isMethod := member.(*types.Func)
	return isMethod
}

var in = kube.In
