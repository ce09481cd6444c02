package api

import "github.com/kubevet/kubevet/internal/kube"

const (
	discovery  = kube.ClientGo + "discovery"
	election   = kube.ClientGo + "tools/leaderelection"
	record     = kube.ClientGo + "tools/record"
	events     = kube.ClientGo + "tools/events"
	csr        = kube.ClientGo + "util/certificate/csr"
	typedCore  = kube.ClientGo + "kubernetes/typed/core/v1"
	leases     = "coordination.k8s.io/leases"
	signingReq = "certificates.k8s.io/certificatesigningrequests"
)

var arbitrary = Op{Class: Arbitrary}

var clientGoRows = []Row{
	row(inert(LoadsOwn), in(REST, "InClusterConfig")),
	row(inert(LoadsFile), in(Clientcmd, "BuildConfigFromFlags", "NewNonInteractiveDeferredLoadingClientConfig", "NewInteractiveDeferredLoadingClientConfig")),
	row(inert(LoadsOther), in(REST, "AnonymousClientConfig"), in(Clientcmd, "RESTConfigFromKubeConfig", "NewClientConfigFromBytes",
		"NewDefaultClientConfig", "NewNonInteractiveClientConfig", "NewInteractiveClientConfig", "BuildConfigFromKubeconfigGetter")),
	row(inert(Passes), in(REST, "AddUserAgent")),
	row(inert(Derives), in(REST, "HTTPClientFor", "TransportFor", "HTTPWrappersForConfig"), in(REST+".Config", "TransportConfig"),
		in(kube.ClientGo+"transport", "New", "HTTPWrappersForConfig"),
		in(kube.ClientGo+"informers", "WithNamespace"), in(record+".EventBroadcaster", "NewRecorder")),
	row(inert(Pure), in(REST, "DefaultServerUrlFor", "IsConfigTransportTLS", "LoadTLSFiles", "SetKubernetesDefaults", "TLSConfigFor", "ConfigToExecCluster"),
		in(REST+".Config", "String", "GoString"), in(REST+".Request", "Error"),
		in(REST+".Interface", "GetRateLimiter", "APIVersion"), in(REST+".RESTClient", "GetRateLimiter", "APIVersion"),
		in(Clientcmd+".ClientConfig", "RawConfig", "Namespace", "ConfigAccess"), in(Clientcmd+".OverridingClientConfig", "MergedRawConfig"),
		in(Clientcmd+".DirectClientConfig", "RawConfig", "MergedRawConfig", "Namespace", "ConfigAccess", "ConfirmUsable"),
		in(Clientcmd+".DeferredLoadingClientConfig", "RawConfig", "MergedRawConfig", "Namespace", "ConfigAccess")),
	row(inert(Pure), in(Clientcmd+".ClientConfigGetter", "IsDefaultConfig"), in(Clientcmd+".ClientConfigLoader", "IsDefaultConfig"),
		in(Clientcmd+".ClientConfigLoadingRules", "IsDefaultConfig"),
		in(kube.ClientGo+"gentype.Client", "GetNamespace"), in(kube.ClientGo+"gentype.FakeClient", "Namespace", "Kind", "Resource")),
	row(inert(""), in(REST+".Config", "Wrap"), in(REST+".WithRetry", "Before", "After", "IsNextRetry")),
	row(inert(Discovers), in(kube.ClientGo+"applyconfigurations/meta/v1", "NewUnstructuredExtractor")),
	row(inert(Derives), in(discovery+".DiscoveryClient", "WithLegacyWithContext"), in(discovery+".DiscoveryInterfaceWithContext", "WithLegacyWithContext"),
		in(discovery+"/cached/disk.CachedDiscoveryClient", "WithLegacyWithContext")),

	row(sends(ViaREST), in(REST+".Request", "Do", "DoRaw", "Stream", "Watch", "WatchList", "URL")),
	row(sends(ViaREST, listAndWatch...), in(kube.ToolsCache, "NewListWatchFromClient", "NewFilteredListWatchFromClient")),
	row(inert(Upgrades), in(kube.ClientGo+"tools/remotecommand", "NewSPDYExecutor", "NewSPDYExecutorRejectRedirects"),
		in(kube.ClientGo+"transport/spdy", "RoundTripperFor")),
	row(inert(UpgradesByGet), in(kube.ClientGo+"tools/remotecommand", "NewWebSocketExecutor", "NewWebSocketExecutorForProtocols"),
		in(kube.ClientGo+"transport/websocket", "RoundTripperFor"),
		in(kube.ClientGo+"tools/portforward", "NewSPDYOverWebsocketDialer", "NewSPDYOverWebsocketDialerWithLogger",
			"NewSPDYOverWebsocketDialerForStreaming", "NewSPDYOverWebsocketDialerForStreamingWithLogger")),
	// These are given any typed client, by an interface with just its List or Watch.
	row(sends(ViaClientset, "watch"), in(kube.ClientGo+"tools/watch", "NewRetryWatcher", "NewRetryWatcherWithContext", "Until")),
	row(sends(ViaClientset, listAndWatch...), in(kube.ClientGo+"tools/watch", "UntilWithSync", "ListWatchUntil",
		"NewIndexerInformerWatcher", "NewIndexerInformerWatcherWithLogger"), in(kube.ToolsCache, "NewInformer", "NewIndexerInformer",
		"NewTransformingInformer", "NewTransformingIndexerInformer", "NewSharedInformer", "NewSharedIndexInformer",
		"NewSharedIndexInformerWithOptions", "NewReflector", "NewNamedReflector", "NewReflectorWithOptions", "NewNamespaceKeyedIndexerAndReflector")),
	// These only call the functions that they were made with, which make the requests.
	row(inert(""), in(kube.ClientGo+"tools/pager.ListPager", "List", "ListWithAlloc", "EachListItem", "EachListItemWithAlloc"),
		in(kube.ToolsCache+".ListWatch", "List", "Watch", "ListWithContext", "WatchWithContext"), in(kube.ToolsCache, "New")),
	row(inert(Passes), in(kube.ToolsCache, "ToListWatcherWithWatchListSemantics", "ToListerWatcherWithContext", "ToListerWithContext", "ToWatcherWithContext")),

	row(inert(MakesLock), in(kube.ResourceLock, "New", "NewWithLabels", "NewFromKubeconfig")),
	row(sends(ViaElection, "get", "create", "update").on(leases).and(Elects), in(election, "RunOrDie", "NewLeaderElector")),
	row(sends(ViaElection, "get").on(leases).and(Elects), lock("Get")),
	row(sends(ViaElection, "create").on(leases).and(Elects), lock("Create")),
	row(sends(ViaElection, "update").on(leases).and(Elects), lock("Update")),
	row(sends(ViaRecorder, "create", "patch").on("/events"), lock("RecordEvent")),
	row(inert(Pure), lock("Identity", "Describe")),
	row(sends(ViaClientset, "get", "list", "watch", "create", "update").on("coordination.k8s.io/leasecandidates"), in(election, "NewCandidate")),

	row(inert(Broadcasts), in(record, "NewBroadcaster", "NewBroadcasterForTests", "NewBroadcasterWithCorrelatorOptions")),
	row(inert(Derives), in(events, "NewEventBroadcasterAdapterWithContext")),
	row(inert(StartsSink), in(record+".EventBroadcaster", "StartRecordingToSink")),
	row(inert(""), in(record+".EventBroadcaster", "StartEventWatcher", "StartLogging", "StartStructuredLogging", "Shutdown"),
		in(events+".EventBroadcaster", "StartRecordingToSink", "StartRecordingToSinkWithContext", "StartEventWatcher", "StartLogging",
			"StartStructuredLogging", "Shutdown"), in(events+".EventBroadcasterAdapter", "StartRecordingToSink", "Shutdown")),
	row(sends(ViaClientset, "create").on("/events"), coreSink("Create")),
	row(sends(ViaClientset, "update").on("/events"), coreSink("Update")),
	row(sends(ViaClientset, "patch").on("/events"), coreSink("Patch")),
	row(sends(ViaClientset, "create").on("events.k8s.io/events"), sink("Create")),
	row(sends(ViaClientset, "update").on("events.k8s.io/events"), sink("Update")),
	row(sends(ViaClientset, "patch").on("events.k8s.io/events"), sink("Patch")),
	row(inert(Pure), in(typedCore+".EventExpansion", "GetFieldSelector")),

	row(sends(ViaClientset, "create", "get").on(signingReq), in(csr, "RequestCertificate", "RequestCertificateWithContext")),
	row(sends(ViaClientset, listAndWatch...).on(signingReq), in(csr, "WaitForCertificate")),
	row(arbitrary, in(kube.ClientGo+"util/certificate", "NewManager")),
}

func lock(methods ...string) (names []string) {
	for _, owner := range []string{"Interface", "LeaseLock", "MultiLock"} {
		names = append(names, in(kube.ResourceLock+"."+owner, methods...)...)
	}
	return names
}

func coreSink(method string) []string {
	return []string{record + ".EventSink." + method, typedCore + ".EventSinkImpl." + method}
}

func sink(method string) []string {
	return []string{events + ".EventSink." + method, events + ".EventSinkImpl." + method}
}
