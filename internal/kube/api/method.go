package api

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file matches the methods of clients by their names and signatures.

// A RuntimeMethod is one of controller-runtime's client, or of its clients for subresources.
type RuntimeMethod struct {
	Name, verb string
	Positions
}

// The methods. The engine's rows take their names and positions from here.
var (
	RuntimeGet         = RuntimeMethod{"Get", "get", Positions{Key: 2, Object: 3}}
	RuntimeList        = RuntimeMethod{"List", "list", Positions{Object: 2}}
	RuntimeCreate      = RuntimeMethod{"Create", "create", Positions{Object: 2}}
	RuntimeUpdate      = RuntimeMethod{"Update", "update", Positions{Object: 2}}
	RuntimePatch       = RuntimeMethod{"Patch", "patch", Positions{Object: 2, Patch: 3}}
	RuntimeDelete      = RuntimeMethod{"Delete", "delete", Positions{Object: 2}}
	RuntimeDeleteAllOf = RuntimeMethod{"DeleteAllOf", "deletecollection", Positions{Object: 2}}

	runtimeMethods = []RuntimeMethod{
		RuntimeGet, RuntimeList, RuntimeCreate, RuntimeUpdate, RuntimePatch, RuntimeDelete, RuntimeDeleteAllOf,
		{"Watch", "watch", Positions{Object: 2}}, {"Apply", "patch", Positions{Object: 2}},
	}
)

// typedVerbs has the methods of generated and dynamic clients, each with its verb and any subresource.
var typedVerbs = map[string]string{
	"Get": "get", "List": "list", "Watch": "watch", "Create": "create", "Update": "update", "Patch": "patch", "Apply": "patch",
	"Delete": "delete", "DeleteCollection": "deletecollection", "UpdateStatus": "update/status", "ApplyStatus": "patch/status",
	"GetScale": "get/scale", "UpdateScale": "update/scale", "ApplyScale": "patch/scale", "Bind": "create/binding", "CreateToken": "create/token",
	"UpdateApproval": "update/approval", "UpdateEphemeralContainers": "update/ephemeralcontainers", "UpdateResize": "update/resize",
	"Finalize": "update/finalize",
}

// expansionVerbs has the methods that client-go adds to its generated clients by hand. They take none of the usual options.
var expansionVerbs = map[string]string{
	"PatchStatus": "patch/status", "GetLogs": "get/log", "ProxyGet": "get/proxy", "Rollback": "create/rollback", "Search": "list",
	"Evict": "create/eviction", "EvictV1": "create/eviction", "EvictV1beta1": "create/eviction",
	"CreateWithEventNamespace": "create", "UpdateWithEventNamespace": "update", "PatchWithEventNamespace": "patch",
}

// MethodOp returns the request of a client's method, whichever type declares it.
func MethodOp(name string, signature *types.Signature) (Op, bool) {
	for _, match := range []func(string, *types.Signature) (Op, bool){runtimeMethod, typedMethod, expansionMethod, recorderMethod} {
		if op, ok := match(name, signature); ok {
			return op, true
		}
	}
	return Op{}, false
}

// isClientMethod reports whether only a client can have such a method.
func isClientMethod(name string, signature *types.Signature) bool {
	_, matches := MethodOp(name, signature)
	return matches
}

func runtimeMethod(name string, signature *types.Signature) (Op, bool) {
	i := slices.IndexFunc(runtimeMethods, func(method RuntimeMethod) bool { return method.Name == name })
	if i < 0 {
		return Op{}, false
	}
	method, params := runtimeMethods[i], signature.Params()
	// Get has had options since v0.13.
	isKeyed := method == RuntimeGet && params.Len() >= 3 && model.TypeName(params.At(1).Type()) == ObjectKey
	takesKeyAndObject := isKeyed && params.Len() == 3 && IsObject(params.At(2).Type())
	if OptionOf(signature) == "" && !takesKeyAndObject {
		return Op{}, false
	}
	op := sends(ViaRuntime, method.verb)
	op.Positions, op.Refills = method.Positions, method != RuntimeDelete && method != RuntimeDeleteAllOf
	if isKeyed || method == RuntimeList {
		op.Via = ViaRead
	} else if method == RuntimeGet { // that of a subresource takes its object in place of a key
		op.Positions = Positions{Object: method.Key}
	}
	return op, true
}

// OptionOf returns the name of the type of a method's options, if that is of controller-runtime's client.
func OptionOf(signature *types.Signature) string {
	if !signature.Variadic() {
		return ""
	}
	list, ok := signature.Params().At(signature.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	if name, ok := strings.CutPrefix(model.TypeName(list.Elem()), Client+"."); ok && strings.HasSuffix(name, "Option") {
		return name
	}
	return ""
}

func typedMethod(name string, signature *types.Signature) (Op, bool) {
	if typedVerbs[name] == "" || position(signature, isOptions) == 0 {
		return Op{}, false
	}
	op := typedOp(typedVerbs[name], signature)
	if op.Subresource == "" || op.Subresource == "status" {
		op.Object = position(signature, func(param *types.Var) bool { return IsObject(param.Type()) })
	}
	// The scale client takes the resource with each call.
	if resource := position(signature, func(param *types.Var) bool { return model.Qualifier(model.TypeName(param.Type())) == Schema }); resource > 0 {
		op.Object, op.Subresource = resource, "scale"
	}
	return op, true
}

func isOptions(param *types.Var) bool {
	name, isMeta := strings.CutPrefix(model.TypeName(param.Type()), kube.MetaV1+".")
	return isMeta && strings.HasSuffix(name, "Options")
}

func expansionMethod(name string, signature *types.Signature) (Op, bool) {
	verb := expansionVerbs[strings.TrimSuffix(name, "WithContext")]
	if verb == "" {
		return Op{}, false
	}
	isBuiltin := func(v *types.Var) bool {
		return kube.Within(model.Qualifier(model.TypeName(v.Type())), []string{"k8s.io/api", REST})
	}
	return typedOp(verb, signature), position(signature, isBuiltin) > 0 || signature.Results().Len() > 0 && isBuiltin(signature.Results().At(0))
}

func typedOp(verbAndPart string, signature *types.Signature) Op {
	verb, subresource, _ := strings.Cut(verbAndPart, "/")
	op := sends(ViaClientset, verb)
	op.Subresource, op.Namespace = subresource, named(signature, "namespace")
	op.Patch = position(signature, func(param *types.Var) bool {
		return model.TypeName(param.Type()) == kube.APIMachinery+"types.PatchType"
	})
	if op.Name = named(signature, "name"); op.Name == 0 && op.Namespace == 0 {
		op.Name = position(signature, func(param *types.Var) bool { return code.IsBasic(param.Type(), types.IsString) })
	}
	if signature.Variadic() {
		op.Parts = signature.Params().Len()
	}
	return op
}

// recorderMethod tells the two APIs of events apart by the related object, which only the newer one takes.
func recorderMethod(name string, signature *types.Signature) (Op, bool) {
	params := signature.Params()
	isEvent := slices.Contains([]string{"Event", "Eventf", "AnnotatedEventf"}, name) && params.Len() >= 4 && signature.Results().Len() == 0
	if !isEvent || !IsObject(params.At(0).Type()) {
		return Op{}, false
	}
	if IsObject(params.At(1).Type()) {
		return sends(ViaRecorder, "create", "patch").on("events.k8s.io/events"), true
	}
	return sends(ViaRecorder, "create", "patch").on("/events"), true
}

// position returns the number of the first parameter that passes a test, as in Positions.
func position(signature *types.Signature, test func(*types.Var) bool) int {
	return 1 + slices.IndexFunc(slices.Collect(signature.Params().Variables()), test)
}

func named(signature *types.Signature, names ...string) int {
	return position(signature, func(param *types.Var) bool { return slices.Contains(names, param.Name()) })
}
