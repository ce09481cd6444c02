package models

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const (
	managerType = runtimePkg + "manager.Manager"
	// cacheAPI declares, from v0.25, the interfaces that packages cache and client have aliases for.
	cacheAPI = runtimePkg + "cache/cacheapi"

	// optionsField of a cluster is what its option functions write to.
	optionsField = "$options"
	// runField of a cluster, and of its cache, holds the ClusterRun.
	runField = "$run"
)

// managerTable is of controller-runtime's managers, clusters and caches.
var managerTable = Table{
	Calls: []Call{
		{
			Names:   slices.Concat(in(controllerRuntime, "GetConfig", "GetConfigOrDie"), in(runtimePkg+"client/config", "GetConfig", "GetConfigOrDie")),
			Effects: loads(kube.OwnLoad, model.Nothing()),
		},
		{Names: in(runtimePkg+"client/config", "GetConfigWithContext"), Effects: loads(kube.OwnLoad, model.AnyOf(model.Arg(0), model.Nothing()))},
		{
			Names:   in(runtimePkg+"leaderelection", "NewResourceLock"),
			Effects: does(onConfig(kube.UseConfig, model.Arg(0)), optionsLock(model.Arg(2), model.Nothing()), model.Escapes(model.Arg(0), model.Arg(1))),
		},

		{Names: managerConstructors, Effects: newManager(model.Arg(1))},
		{Names: in(managerType, "Add"), Effects: does(model.RunsLater(model.Arg(0), "Start"), model.RunsOptional(model.Arg(0), "Warmup"))},
		{Names: in(managerType, "Start"), Effects: does(model.Emits(kube.Loop, model.Arg(0).Load(kube.DoneChannel)), lingers, startsCluster)},
		{Names: in(managerType, "AddHealthzCheck", "AddReadyzCheck"), Effects: does(model.Escapes(model.Arg(1)))},
		{Names: in(managerType, "Elected", "GetLogger", "GetWebhookServer", "GetControllerOptions")},

		{Names: in(runtimePkg+"cluster", "New"), Effects: newCluster(model.Returned(0))},
		{Names: in(kube.ClusterType, "Start"), Effects: does(startsCluster, wrapperUses)},
		{Names: in(kube.ClusterType, "GetConfig"), Effects: does(model.Returns(0, model.Receiver().Load(kube.SharedField)))},
		{Names: in(kube.ClusterType, "GetHTTPClient"), Effects: does(model.Returns(0, httpClientFor(ownConfig))), Only: Versions{From: "v0.15"}},
		{Names: in(kube.ClusterType, "GetRESTMapper"), Effects: does(model.Returns(0, builtFrom("", ownConfig)))},
		{
			Names: in(kube.ClusterType, "GetCache"),
			Effects: does(model.Returns(0, builtFrom("", ownConfig)), model.Emits(kube.Rely, clusterRun),
				model.Stores(model.Returned(0).Address(runField), clusterRun)),
		},
		{Names: in(kube.ClusterType, "GetClient", "GetFieldIndexer"), Effects: does(model.Emits(kube.Rely, clusterRun))},
		{Names: in(kube.ClusterType, "GetAPIReader"), Effects: does(model.Returns(0, model.Unknown(kube.UncachedClient)))},
		// The rest leave the cluster's config alone.
		{Names: []string{kube.ClusterType + ".GetScheme", runtimePkg + "recorder.Provider.GetEventRecorderFor"}},
		{Names: in(kube.ClusterType, "GetEventRecorderFor"), Only: Versions{Through: "v0.22"}},
		{Names: in(runtimePkg+"recorder.Provider", "GetEventRecorder"), Only: Versions{From: "v0.23"}},

		{
			Names: in(runtimePkg+"cache", "New"),
			Effects: slices.Concat(pairsOptions(model.Arg(0), model.Arg(1)), builds(builtFrom(kube.CacheLabel, model.Arg(0).Deref())),
				does(onConfig(kube.KeepConfig, model.Arg(0)))),
		},
		{Names: in(string(kube.CacheLabel), "Start"), Effects: does(starts, startsCluster, wrapperUses), Only: Versions{Through: "v0.24"}},
		{Names: in(cacheAPI+".Informers", "Start"), Effects: does(starts, startsCluster, wrapperUses), Only: Versions{From: "v0.25"}},
	},
	Shapes: []Shape{managerRunsHook, lockSetsTimeout},
	Guesses: []Shape{byPrefix(map[string][]methodGroup{
		string(kube.CacheLabel):            cacheMethods,
		cacheAPI + ".Informers":            cacheMethods,
		cacheAPI + ".FieldIndexer":         nil,
		runtimePkg + "client.FieldIndexer": nil,
	})},
	Receivers: []string{managerType, runtimePkg + "cache.Cache", runtimePkg + "recorder.EventRecorder"},
	Imports:   []string{controllerRuntime, runtimePkg + "manager", runtimePkg + "cluster", runtimePkg + "client/config"},
}

var (
	managerConstructors = []string{controllerRuntime + ".NewManager", runtimePkg + "manager.New"}

	ownConfig     = model.Receiver().Load(kube.PrivateField)
	clusterRun    = model.Receiver().Load(runField)
	startsCluster = model.Emits(kube.Start, clusterRun)
	cacheMethods  = []methodGroup{methods(relies, "GetInformer", "WaitForCacheSync")}
)

func newManager(options model.Expr) []model.Effect {
	lock, enabled := options.Select("LeaderElectionResourceLockInterface"), options.Select("LeaderElection")
	lease, renew, retry := options.Select("LeaseDuration"), options.Select("RenewDeadline"), options.Select("RetryPeriod")
	return slices.Concat(
		manages(""), takesClusterOptions(options), takesElectionConfig(options.Select("LeaderElectionConfig")),
		does(model.Escapes(options.Select("WebhookServer"), options.Select("Metrics"), options.Select("TLSOpts"))),
		does(optionsLock(options, lock), model.Emits(kube.Timings, enabled, lease, lease.Deref(), renew, renew.Deref(), retry, retry.Deref())),
		takesLock(lock, enabled),
		does(model.Stores(model.Returned(0).Address(runField), model.New(kube.ManagerRun, model.Nothing()))),
		onUncachedClient(kube.Start, model.Returned(0), options),
	)
}

func newCluster(cluster model.Expr) []model.Effect {
	return slices.Concat(
		manages(kube.ClusterLabel),
		does(model.Runs(model.Arg(1).Elements(), cluster.Address(optionsField))),
		does(pairsClient(kube.PairOptionalClient, model.Arg(0), cluster.Load(optionsField+".HTTPClient"))),
		takesClusterOptions(cluster.Load(optionsField)),
		does(model.Stores(cluster.Address(runField), model.New(kube.ClusterRun, model.Nothing()))),
		onUncachedClient(kube.Bypass, cluster, cluster.Load(optionsField)),
	)
}

// onUncachedClient emits an event if a manager or a cluster has an option with which its client may read past the cache.
func onUncachedClient(event model.EventKind, cluster, options model.Expr) (effects []model.Effect) {
	for _, option := range []string{"NewClient", "Client.Cache", "ClientDisableCacheFor"} {
		effects = append(effects, model.Emits(event, cluster.Load(runField)).If(options.Select(option)))
	}
	return effects
}

func manages(label model.Label) []model.Effect {
	cluster := model.Nothing().With(kube.SharedField, model.Arg(0)).With(kube.PrivateField, model.Arg(0).Deref())
	return append(builds(model.New(label, cluster)), onConfig(kube.ManageConfig, model.Arg(0)))
}

// takesClusterOptions models the options that a cluster and a manager have in common.
func takesClusterOptions(options model.Expr) []model.Effect {
	effects := slices.Concat(pairsClientOptions(model.Arg(0), options.Select("Client")), pairsOptions(model.Arg(0), options.Select("Cache")))
	for _, field := range []string{"Client", "Cache", "NewClient", "NewCache", "MapperProvider", "EventBroadcaster"} {
		effects = append(effects, model.Escapes(options.Select(field)))
	}
	return effects
}

func takesElectionConfig(config model.Expr) []model.Effect {
	return does(onConfig(kube.UseConfig, config).If(config), model.Emits(kube.PairElection, config.Deref(), config, model.Arg(0).Deref()).If(config))
}

func optionsLock(options, supplied model.Expr) model.Effect {
	return locks(lockModel{
		Enabled: options.Select("LeaderElection"), Namespace: options.Select("LeaderElectionNamespace"),
		Type: options.Select("LeaderElectionResourceLock"), ID: options.Select("LeaderElectionID"), Supplied: supplied,
	})
}

// managerRunsHook matches a manager's constructor from v0.15, when it began to call NewClient
// with options that hold its own HTTP client.
func managerRunsHook(callee model.Callee) ([]model.Effect, bool) {
	if callee.Name != controllerRuntime+".NewManager" && callee.Name != runtimePkg+"manager.New" {
		return nil, false
	}
	if field, _, _ := types.LookupFieldOrMethod(callee.Signature.Params().At(1).Type(), false, nil, "Client"); field == nil {
		return nil, false
	}
	content := model.Arg(0).Deref()
	config := model.New("hook's config", content)
	own := model.New("hook's client", model.Nothing().With("Transport", builtFrom("transport", content)))
	options := model.Unknown("").With("HTTPClient", model.FirstSet(model.Arg(1).Select("Client.HTTPClient"), own))
	return does(model.Runs(model.Arg(1).Select("NewClient"), config, options), model.Escapes(config)), true
}

// lockSetsTimeout matches NewResourceLock since it has taken a renew deadline, from which it writes a
// timeout to the config that it is given.
func lockSetsTimeout(callee model.Callee) ([]model.Effect, bool) {
	if callee.Name != runtimePkg+"leaderelection.NewResourceLock" || !kube.HasMember(callee.Signature.Params().At(2).Type(), "RenewDeadline") {
		return nil, false
	}
	return does(sets(model.Arg(0), "Timeout")[0].If(model.Arg(2).Select("RenewDeadline")), onConfig(kube.UseConfig, model.Arg(0))), true
}
