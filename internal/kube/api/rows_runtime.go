package api

import (
	"slices"

	"github.com/kubevet/kubevet/internal/kube"
)

// The packages of controller-runtime.
const (
	Runtime        = kube.Runtime
	Client         = kube.RuntimePkg + "client"
	ControllerUtil = kube.ControllerUtil
	Builder        = kube.RuntimePkg + "builder"
	Manager        = kube.RuntimePkg + "manager"

	runtimeCache = kube.RuntimePkg + "cache"
	inject       = kube.RuntimePkg + "runtime/inject"
	envtest      = kube.RuntimePkg + "envtest"
)

// both names functions that the root package of controller-runtime repeats as variables.
func both(pkg string, names ...string) []string {
	return slices.Concat(in(pkg, names...), in(Runtime, names...))
}

func builder(methods ...string) []string {
	return slices.Concat(in(Builder+".Builder", methods...), in(Builder+".TypedBuilder", methods...))
}

func cache(methods ...string) []string {
	return slices.Concat(in(runtimeCache+".Informers", methods...), in(runtimeCache+"/cacheapi.Informers", methods...))
}

func through(methods ...string) Op { return Op{Class: Sends, Via: ViaRuntime, Through: methods} }

func owns(step Step) Op { return Op{Class: Inert, Step: step, Via: ViaOwner} }

var runtimeRows = []Row{
	row(inert(LoadsOwn), both(Client+"/config", "GetConfig", "GetConfigOrDie"), in(Client+"/config", "GetConfigWithContext")),
	row(inert(BuildsManager), in(Manager, "New"), in(Runtime, "NewManager")),
	row(inert(BuildsCluster), in(kube.RuntimePkg+"cluster", "New")),
	row(inert(BuildsCache), in(runtimeCache, "New")),
	row(inert(BuildsClient), in(Client, "New", "NewWithWatch")),
	row(inert(GetsClient), in(Client, "NewDelegatingClient"), in(kube.RuntimePkg+"cluster", "DefaultNewClient")),
	row(inert(Passes), in(Client, "NewDryRunClient", "WithFieldOwner", "WithFieldValidation", "ApplyConfigurationFromUnstructured")),
	row(inert(Derives), in(kube.ClusterType, "GetHTTPClient")),
	row(inert(MakesLock), in(kube.RuntimePkg+"leaderelection", "NewResourceLock")),
	row(inert(Discovers), in(Client+"/apiutil", "NewDynamicRESTMapper", "NewDiscoveryRESTMapper"), in(Client+".Client", "IsObjectNamespaced", "RESTMapper"),
		in(kube.ClusterType, "GetRESTMapper")),
	row(inert(""), in(kube.ClusterType, "Start", "SetFields"), cache("Start", "WaitForCacheSync", "RemoveInformer"),
		in(Manager+".Manager", "Add", "Elected", "AddMetricsExtraHandler", "AddMetricsServerExtraHandler", "AddHealthzCheck", "AddReadyzCheck", "Start",
			"GetWebhookServer", "GetLogger", "GetControllerOptions", "GetConverterRegistry"),
		in(kube.RuntimePkg+"metrics/server", "NewServer"), in(kube.RuntimePkg+"source", "NewKindWithCache")),

	row(sends(ViaWatch, listAndWatch...).and(Chains), builder("For", "Owns", "Watches", "WatchesMetadata")),
	row(inert(Chains), builder("WatchesRawSource", "WithEventFilter", "WithOptions", "WithLogConstructor", "Named"),
		in(Builder+".WebhookBuilder", "WithDefaulter", "WithValidator", "WithCustomDefaulter", "WithCustomValidator", "WithConverter", "WithLogConstructor",
			"WithContextFunc", "RecoverPanic", "WithCustomPath", "WithValidatorCustomPath", "WithDefaulterCustomPath", "For")),
	row(inert(NeedsScheme), in(Builder+".WebhookBuilder", "Complete"),
		in(kube.RuntimePkg+"handler", "EnqueueRequestForOwner", "TypedEnqueueRequestForOwner")),
	row(inert(Registers), builder("Complete", "Build"), in(kube.RuntimePkg+"controller", "New", "NewTyped", "NewUnmanaged", "NewTypedUnmanaged")),
	row(sends(ViaWatch, listAndWatch...), in(kube.RuntimePkg+"source", "Kind", "TypedKind")),
	row(inert(FromChannel), in(kube.RuntimePkg+"source", "Channel", "TypedChannel")),
	row(through("Get"), in(kube.RuntimePkg+"reconcile", "AsReconciler")),
	row(through("Get", "Create", "Update"), both(ControllerUtil, "CreateOrUpdate")),
	row(through("Get", "Create", "Patch"), both(ControllerUtil, "CreateOrPatch")),

	row(owns(SetsController), both(ControllerUtil, "SetControllerReference")),
	row(owns(SetsOwner), in(ControllerUtil, "SetOwnerReference")),
	row(sends(ViaAuthFilter, "create").on("authentication.k8s.io/tokenreviews", "authorization.k8s.io/subjectaccessreviews"),
		in(kube.RuntimePkg+"metrics/filters", "WithAuthenticationAndAuthorization")),

	row(inert(ListsTypes), in(kube.RuntimePkg+"scheme.Builder", "Register", "RegisterAll")),
	row(inert(RunsBuilder), in(kube.RuntimePkg+"scheme.Builder", "AddToScheme", "Build")),
	row(inert(Names), in(Client+"/apiutil", "GVKForObject"), in(Client+".Client", "GroupVersionKindFor")),

	// Before v0.15, these hand a client to a method of their last argument.
	row(inert(Reflects), in(inject, "APIReaderInto", "CacheInto", "ClientInto", "ConfigInto")),
	row(inert(""), in(inject, "APIReader.InjectAPIReader", "Cache.InjectCache", "Client.InjectClient", "Config.InjectConfig"),
		in(kube.RuntimePkg+"source.Kind", "InjectCache")),

	row(inert(Discovers), in(envtest, "WaitForCRDs")),
	row(inert(LoadsOther), in(envtest+".Environment", "AddUser")),
	row(arbitrary, in(envtest, "InstallCRDs", "CreateCRDs", "UninstallCRDs", "WaitForWebhooks"), in(envtest+".WebhookInstallOptions", "Install"),
		in(envtest+"/komega", "SetClient"), in(envtest+"/komega.Komega", "Get", "List", "Update", "UpdateStatus", "Object", "ObjectList")),
	row(inert(Chains), in(envtest+"/komega.Komega", "WithContext")),
}

// OptionalMethods are those that controller-runtime looks for in what it is given, beyond the interface that it asks for.
var OptionalMethods = []string{
	"NeedLeaderElection", "Warmup", "InjectClient", "InjectAPIReader", "InjectCache", "InjectConfig", "InjectScheme", "InjectDecoder",
}

// CallsItself reports whether a field of a library's struct holds a function whose call a row spells out.
func CallsItself(field string) bool {
	return field == Manager+".Options.NewClient" || field == Manager+".Options.NewCache"
}

// WebhookMethods are those that its builder of webhooks looks for in an API type.
var WebhookMethods = []string{"Default", "ValidateCreate", "ValidateUpdate", "ValidateDelete", "ConvertTo", "ConvertFrom"}

// lassoRows are of the library under wrangler's generated controllers.
var lassoRows = []Row{
	row(inert(Impersonates), in(Lasso+"client.Client", "WithImpersonation"), in(Lasso+"client", "NewSharedClientFactoryWithImpersonation")),
	row(sends(ViaClientset, listAndWatch...), in(Lasso+"controller.SharedController", "RegisterHandler"),
		in(Lasso+"controller.Controller", "Informer", "Enqueue", "EnqueueAfter", "EnqueueKey", "Start"), in(Lasso+"cache", "NewCache"),
		in(Lasso+"cache.SharedCacheFactory", "ForObject", "ForKind", "ForResource", "ForResourceKind")),
	row(inert(Names), in(Lasso+"client.SharedClientFactory", "NewObjects", "GVKForObject", "GVKForResource", "ResourceForGVK")),
	row(inert(""), in(Lasso+"client.SharedClientFactory", "IsNamespaced", "IsHealthy"), in(Lasso+"controller.SharedControllerFactory", "Start"),
		in(Lasso+"cache.SharedCacheFactory", "Start", "StartGVK", "WaitForCacheSync")),
	row(inert(Discovers), in(Lasso+"mapper", "New")),
	row(arbitrary, in(Lasso+"dynamic", "New"), in(Lasso+"dynamic.Controller", "Register")),
}
