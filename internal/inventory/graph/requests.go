package graph

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says which calls of the libraries are requests.

// The fields of library options that change what a program needs.
const (
	managerOptions   = RuntimePkg + "manager.Options."
	Election         = managerOptions + "LeaderElection"
	ElectionID       = managerOptions + "LeaderElectionID"
	ElectionSpace    = managerOptions + "LeaderElectionNamespace"
	ManagerScheme    = managerOptions + "Scheme"
	CustomClient     = managerOptions + "NewClient"
	UncachedBefore15 = managerOptions + "ClientDisableCacheFor"
	Uncached         = RuntimePkg + "client.CacheOptions.DisableFor"
	CachesUntyped    = RuntimePkg + "client.CacheOptions.Unstructured"
	CacheReader      = RuntimePkg + "client.CacheOptions.Reader"
	ClientScheme     = RuntimePkg + "client.Options.Scheme"
	CacheScheme      = RuntimePkg + "cache.Options.Scheme"
	ClusterScheme    = RuntimePkg + "cluster.Options.Scheme"
)

// CacheLimits are the options that may keep a cache to some namespaces. A selector on metadata.namespace does so too.
var CacheLimits = []string{
	RuntimePkg + "cache.Options.DefaultNamespaces", RuntimePkg + "cache.Options.Namespaces", RuntimePkg + "cache.Options.Namespace",
	RuntimePkg + "cache.ByObject.Namespaces", managerOptions + "Namespace", managerOptions + "NewCache",
	RuntimePkg + "cache.ByObject.Field", RuntimePkg + "cache.Options.DefaultFieldSelector",
}

var settings = append([]string{Election, ElectionID, ElectionSpace, CustomClient, CachesUntyped}, CacheLimits...)

var listAndWatch = []string{"list", "watch"}

// A recipe makes a call's request, once the call is known to matter.
type recipe func(*builder) *Request

func requestOf(c code.Call) recipe {
	for _, match := range []func(code.Call) recipe{runtimeRequest, helperRequest, watchRequest, typedRequest, informerRequest, rawRequest, otherRequest} {
		if made := match(c); made != nil {
			return func(b *builder) *Request {
				request := made(b)
				request.Call, request.InWrapper = c.Method, c.Parent().Name() == c.Method && api.OptionOf(c.Parent().Signature) != ""
				return request
			}
		}
	}
	return nil
}

// objectOf returns the kinds of an argument. In a case of a type switch on it, that is the case's type.
func (b *builder) objectOf(c code.Call, i int) Value {
	if assertion := assertionAt(c.Block()); assertion != nil && assertion.X == c.Arg(i) {
		return b.typeValue(assertion.AssertedType, c.Parent())
	}
	if _, isAny := c.Arg(i).(*ssa.Parameter); isAny && slices.ContainsFunc(code.Conditions(c.Block()), func(test ssa.Value) bool { return asksAbout(test, c.Arg(i)) }) {
		return append(b.value(c.Arg(i)), Term{Kind: Picked})
	}
	return b.value(c.Arg(i))
}

// asksAbout reports whether a test is a function of an object alone, which may sort it by its kind.
func asksAbout(test, object ssa.Value) bool {
	call, ok := test.(*ssa.Call)
	return ok && !call.Call.IsInvoke() && len(call.Call.Args) == 1 && call.Call.Args[0] == object && types.IsInterface(object.Type())
}

// assertionAt returns the nearest test of an object's type that has succeeded when a block runs.
func assertionAt(block *ssa.BasicBlock) *ssa.TypeAssert {
	for ; block.Idom() != nil; block = block.Idom() {
		from := block.Idom()
		branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
		if !ok || len(block.Preds) != 1 || from.Succs[0] != block {
			continue
		}
		if outcome, ok := branch.Cond.(*ssa.Extract); ok {
			if assertion, ok := outcome.Tuple.(*ssa.TypeAssert); ok && isTypedObject(assertion.AssertedType) {
				return assertion
			}
		}
	}
	if uses := code.Uses(block.Parent()); len(uses) == 1 { // the literal may be written in such a case
		return assertionAt(uses[0].Block())
	}
	return nil
}

// runtimeRequest matches the methods of controller-runtime's client, through any interface.
func runtimeRequest(c code.Call) recipe {
	option := api.OptionOf(c.Common().Signature())
	verb := map[string]string{
		"Get": "get", "List": "list", "Watch": "watch", "Create": "create", "Update": "update", "Patch": "patch", "Apply": "patch",
		"Delete": "delete", "DeleteAllOf": "deletecollection",
	}[c.Method]
	if option == "" || verb == "" || !c.Common().IsInvoke() {
		return nil
	}
	return func(b *builder) *Request {
		r := &Request{Verbs: []string{verb}, Via: ViaRuntime, Client: b.value(c.Arg(0)), Object: b.objectOf(c, 2)}
		switch {
		case strings.HasPrefix(option, "SubResource"):
			r.Subresource = "?"
		case verb == "get":
			key := constantFields(c.Arg(2))
			r.Via, r.Object, r.Namespace, r.Name = ViaRead, b.objectOf(c, 3), key["Namespace"], key["Name"]
		case verb == "list":
			r.Via = ViaRead
		}
		if c.Method == "Apply" {
			r.Object = appliedObject(b, c.Arg(2))
		}
		if r.Subresource == "" && (c.Method == "Apply" || c.Method == "Patch" && isApply(c.Arg(3))) {
			r.Verbs = append(r.Verbs, "create")
		}
		return r
	}
}

func isApply(patch ssa.Value) bool {
	if text, _ := constantText(patch); text == "application/apply-patch+yaml" {
		return true
	}
	if box, ok := patch.(*ssa.MakeInterface); ok {
		patch = box.X
	}
	if call, ok := patch.(*ssa.Call); ok && len(call.Call.Args) == 2 { // as in RawPatch
		return isApply(call.Call.Args[0])
	}
	load, ok := patch.(*ssa.UnOp)
	if !ok {
		return false
	}
	place, _ := placeOf(load.X)
	return place == RuntimePkg+"client.Apply"
}

// appliedObject returns the kind of an apply configuration.
func appliedObject(b *builder, configuration ssa.Value) Value {
	switch v := configuration.(type) {
	case *ssa.MakeInterface:
		name := strings.TrimSuffix(model.TypeName(v.X.Type()), "ApplyConfiguration")
		if builtin, ok := strings.CutPrefix(name, ClientGo+"applyconfigurations/"); ok {
			name = "k8s.io/api/" + builtin
		}
		return Value{{Kind: Type, Name: name}}
	case *ssa.Call:
		if code.Describe(v).Method == "ApplyConfigurationFromUnstructured" {
			return b.value(v.Call.Args[0])
		}
	}
	return nil
}

// helperRequest matches the functions that read an object and then write it, or name its owner.
func helperRequest(c code.Call) recipe {
	isRuntime := c.Package == Runtime || c.Package == RuntimePkg+"controller/controllerutil"
	write := map[string]string{"CreateOrUpdate": "update", "CreateOrPatch": "patch"}[c.Method]
	switch {
	case isRuntime && write != "":
		return func(b *builder) *Request {
			verbs := []string{"get", "create", write}
			if write == "patch" && setsOnlyStatus(code.FunctionOf(c.Arg(4)), code.Resolve(c.Arg(3)).Type()) {
				verbs = verbs[:1] // the object is taken to exist, and an empty patch is not sent
			}
			return &Request{Verbs: verbs, Via: ViaRead, Client: b.value(c.Arg(2)), Object: b.objectOf(c, 3)}
		}
	case isRuntime && c.Method == "SetControllerReference" && !hasOptions(c), c.Name == metaPkg+".NewControllerRef":
		return func(b *builder) *Request {
			return &Request{Verbs: []string{"update"}, Subresource: "finalizers", Via: ViaOwner, Object: b.objectOf(c, 1)}
		}
	}
	return nil
}

func hasOptions(c code.Call) bool {
	_, isNil := c.Args[len(c.Args)-1].(*ssa.Const)
	return c.Common().Signature().Variadic() && !isNil
}

// watchRequest matches what starts an informer in one of controller-runtime's caches.
func watchRequest(c code.Call) recipe {
	client, object := 0, 0
	switch {
	case c.Package == RuntimePkg+"builder" && c.Args[0] != nil && slices.Contains([]string{"For", "Owns", "Watches", "WatchesMetadata"}, c.Method) &&
		!strings.HasSuffix(c.Owner, "WebhookBuilder") && api.IsObject(c.Args[1].Type()):
		object = 1
	case c.Package == RuntimePkg+"source" && (c.Method == "Kind" || c.Method == "TypedKind"):
		client, object = 1, 2
	case strings.HasPrefix(c.Package, RuntimePkg) && slices.Contains([]string{"IndexField", "GetInformer", "GetInformerForKind"}, c.Method):
		object = 2
	default:
		return nil
	}
	return func(b *builder) *Request {
		return &Request{Verbs: listAndWatch, Via: ViaWatch, Client: b.value(c.Arg(client)), Object: b.objectOf(c, object), AnyOwner: c.Method == "Owns" && mayMatchEveryOwner(c)}
	}
}

func mayMatchEveryOwner(owns code.Call) bool {
	options := code.Elements(owns.Args[len(owns.Args)-1])
	return hasOptions(owns) && options == nil || slices.ContainsFunc(options, func(option ssa.Value) bool {
		name := model.TypeName(code.Resolve(option).Type())
		return name != RuntimePkg+"builder.Predicates" && name != RuntimePkg+"builder.projectAs"
	})
}

// storedRequest matches source.Kind up to v0.14, where it is a struct.
func storedRequest(place string, object Value) *Request {
	if place != RuntimePkg+"source.Kind.Type" {
		return nil
	}
	return &Request{Verbs: listAndWatch, Via: ViaWatch, Object: object, Call: "Kind"}
}

// typedVerbs has the methods of generated and dynamic clients, each with its verbs and any subresource.
var typedVerbs = map[string]string{
	"Get": "get", "List": "list", "Watch": "watch", "Create": "create", "Update": "update", "Patch": "patch", "Apply": "patch create",
	"Delete": "delete", "DeleteCollection": "deletecollection", "UpdateStatus": "update/status", "ApplyStatus": "patch/status",
	"PatchStatus": "patch/status", "GetScale": "get/scale", "UpdateScale": "update/scale", "ApplyScale": "patch/scale", "GetLogs": "get/log",
	"Evict": "create/eviction", "EvictV1": "create/eviction", "EvictV1beta1": "create/eviction", "Bind": "create/binding",
	"CreateToken": "create/token", "UpdateApproval": "update/approval", "UpdateEphemeralContainers": "update/ephemeralcontainers",
	"UpdateResize": "update/resize", "Finalize": "update/finalize", "ProxyGet": "get/proxy",
}

// typedRequest matches the methods of a clientset's client for one kind, and of the dynamic and metadata clients.
func typedRequest(c code.Call) recipe {
	verbs, subresource, _ := strings.Cut(typedVerbs[c.Method], "/")
	if verbs == "" || !c.Common().IsInvoke() {
		return nil
	}
	isUntyped := c.Package == ClientGo+"dynamic" || c.Package == ClientGo+"metadata"
	object := kindServedBy(c.Args[0].Type())
	if !isUntyped && (object == "" || !strings.Contains(c.Package, "/typed/")) {
		return nil
	}
	return func(b *builder) *Request {
		r := &Request{Verbs: strings.Fields(verbs), Subresource: subresource, Via: ViaClientset, Client: b.value(c.Arg(0)), Object: Value{{Kind: Type, Name: object}}}
		if isUntyped {
			r.Object = r.Client
		}
		if subresource == "" && hasOptions(c) {
			r.Subresource = firstText(b, c.Args[len(c.Args)-1])
		}
		if c.Method == "Patch" && r.Subresource == "" && isApply(c.Arg(3)) {
			r.Verbs = append(r.Verbs, "create")
		}
		if c.Method == "Get" || c.Method == "Delete" || c.Method == "Patch" {
			r.Name, _ = constantText(c.Arg(2))
		}
		return r
	}
}

// firstText returns the constant that a list of strings starts with, or "?".
func firstText(b *builder, list ssa.Value) string {
	if _, local := placeOf(list); len(b.written[local]) > 0 {
		if text, ok := constantText(b.written[local][0]); ok {
			return text
		}
	}
	return "?"
}

// kindServedBy returns the type of the objects of a generated client, lister or informer.
func kindServedBy(t types.Type) string {
	if strings.HasSuffix(model.TypeName(t), ".EvictionInterface") {
		return "k8s.io/api/core/v1.Pod"
	}
	for _, name := range []string{"Create", "List", "Lister"} {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		method, ok := member.(*types.Func)
		if !ok || method.Signature().Results().Len() == 0 {
			continue
		}
		result := method.Signature().Results().At(0).Type()
		if list, ok := result.(*types.Slice); ok {
			result = list.Elem()
		}
		if name == "Lister" {
			return kindServedBy(result)
		} else if isTypedObject(result) {
			return model.TypeName(result)
		}
	}
	return ""
}

// informerRequest matches the calls that ask a factory for an informer.
func informerRequest(c code.Call) recipe {
	isFactory := strings.HasSuffix(c.Owner, "InformerFactory")
	switch {
	case !c.Common().IsInvoke():
	case c.Method == "ForResource" && isFactory, c.Method == "InformerFor" && isFactory:
		return func(b *builder) *Request {
			return &Request{Verbs: listAndWatch, Via: ViaClientset, Client: b.value(c.Arg(0)), Object: b.value(c.Arg(1))}
		}
	case (c.Method == "Informer" || c.Method == "Lister") && api.HasMethod(c.Args[0].Type(), "Informer"):
		if object := kindServedBy(c.Args[0].Type()); object != "" {
			return func(b *builder) *Request {
				return &Request{Verbs: listAndWatch, Via: ViaClientset, Client: b.value(c.Arg(0)), Object: Value{{Kind: Type, Name: object}}}
			}
		}
	}
	return nil
}

// rawRequest matches a request that is put together by hand, as for exec, and a ListWatch on a REST client.
func rawRequest(c code.Call) recipe {
	isListWatch := c.Package == ClientGo+"tools/cache" && strings.HasSuffix(c.Method, "ListWatchFromClient")
	if !isListWatch && c.Name != ClientGo+"rest.Request.Resource" {
		return nil
	}
	return func(b *builder) *Request {
		r, client, name := &Request{Verbs: listAndWatch, Via: ViaClientset}, c.Arg(1), c.Arg(2)
		if !isListWatch {
			r.Verbs, client, name = []string{"?"}, c.Arg(0), c.Arg(1)
			for step := c; step.Value() != nil && len(callsOn(step.Value())) == 1; {
				if step = callsOn(step.Value())[0]; step.Method == "SubResource" {
					r.Subresource = firstText(b, step.Args[1])
				}
			}
		}
		// The chain leads back to the client of one group.
		for step, ok := unconverted(client).(*ssa.Call); ok; step, ok = client.(*ssa.Call) {
			made := code.Describe(step)
			if verb := map[string]string{"Get": "get", "Post": "create", "Put": "update", "Patch": "patch", "Delete": "delete"}[made.Method]; verb != "" {
				r.Verbs = []string{verb}
			}
			resource, isConstant := constantText(name)
			if client = made.Arg(0); made.Method == "RESTClient" && made.Package == ClientGo+"kubernetes/typed/core/v1" && isConstant {
				r.Client, r.Object = b.value(client), Value{{Kind: Resource, Name: "/v1/" + resource}}
				break
			}
		}
		return r
	}
}

func unconverted(v ssa.Value) ssa.Value {
	if conversion, ok := v.(*ssa.ChangeInterface); ok {
		return conversion.X
	}
	return v
}

// otherRequest matches events, and elections that client-go runs.
func otherRequest(c code.Call) recipe {
	switch isEvent := strings.HasSuffix(c.Owner, "EventRecorder") || strings.HasSuffix(c.Owner, "EventRecorderLogger"); {
	case isEvent && strings.Contains(c.Method, "Event") && (strings.HasPrefix(c.Package, ClientGo) || strings.HasPrefix(c.Package, RuntimePkg)):
		group := "events.k8s.io"
		if c.Package == ClientGo+"tools/record" {
			group = ""
		}
		return func(b *builder) *Request {
			return &Request{Verbs: []string{"create", "patch"}, Via: ViaRecorder, Client: b.value(c.Arg(0)), Object: Value{{Kind: Resource, Name: group + "/v1/events"}}}
		}
	case c.Name == ClientGo+"tools/leaderelection.RunOrDie", c.Name == ClientGo+"tools/leaderelection.NewLeaderElector":
		return func(*builder) *Request { return LeaseRequest() }
	case mentionedRequest(c.Name) != nil:
		return func(*builder) *Request { return mentionedRequest(c.Name) }
	}
	return nil
}

// LeaseRequest returns what an election asks for.
func LeaseRequest() *Request {
	return &Request{Verbs: []string{"get", "create", "update"}, Via: ViaElection, Object: Value{{Kind: Resource, Name: "coordination.k8s.io/v1/leases"}}}
}

// mentionedRequest matches the function that is passed to protect a metrics endpoint.
func mentionedRequest(name string) *Request {
	if name != RuntimePkg+"metrics/filters.WithAuthenticationAndAuthorization" {
		return nil
	}
	return &Request{Verbs: []string{"create"}, Via: ViaAuthFilter, Call: "WithAuthenticationAndAuthorization", Object: Value{
		{Kind: Resource, Name: "authentication.k8s.io/v1/tokenreviews"}, {Kind: Resource, Name: "authorization.k8s.io/v1/subjectaccessreviews"},
	}}
}

// IsForbidden is the test with which code allows for a request that is denied.
const IsForbidden = "k8s.io/apimachinery/pkg/api/errors.IsForbidden"

// RegisterTypes gives types to a builder of controller-runtime, which later adds them to a scheme.
const RegisterTypes = RuntimePkg + "scheme.Builder.Register"

// isLibraryStep reports whether a call that returns nothing of note tells something of the program.
func isLibraryStep(name string) bool {
	return name == IsForbidden || name == AddCommand || name == RegisterTypes || OwnershipBy(name) != "" || IsSchemeAdder(name) || strings.HasPrefix(name, RuntimePkg+"builder.") ||
		strings.HasSuffix(name, "/pkg/source.Channel") || strings.HasSuffix(name, "/pkg/controller.New")
}

// An Ownership is a sort of owner reference that code gives to an object.
type Ownership string

// The sorts.
const (
	Controlled Ownership = "controller"
	Plain      Ownership = "plain"
	ByHand     Ownership = "by hand" // of either sort, to an object that is not followed
)

// OwnershipBy says what sort of reference a function, or a store to a field, makes. A function's object is its second argument.
func OwnershipBy(name string) Ownership {
	switch strings.TrimPrefix(name, RuntimePkg+"controller/controllerutil.") {
	case "SetControllerReference", Runtime + ".SetControllerReference":
		return Controlled
	case "SetOwnerReference":
		return Plain
	case metaPkg + ".NewControllerRef", metaPkg + ".OwnerReference.Controller", metaPkg + ".ObjectMeta.OwnerReferences":
		return ByHand
	}
	if strings.HasPrefix(name, "k8s.io/") && (strings.HasSuffix(name, ".SetOwnerReferences") || strings.HasSuffix(name, ".WithOwnerReferences")) {
		return ByHand
	}
	return ""
}

// IsSchemeAdder reports whether a function or a variable is one by which a package adds its types to a scheme.
func IsSchemeAdder(name string) bool {
	last := model.BareName(name)
	return last == "AddToScheme" || last == "Install" || last == "SchemeBuilder" || last == "AddToSchemes"
}

// takesScheme reports whether code that has no graph is given a scheme, to which it may add.
func takesScheme(c code.Call) bool {
	return slices.ContainsFunc(c.Args, func(arg ssa.Value) bool { return arg != nil && model.TypeName(arg.Type()) == Scheme })
}
