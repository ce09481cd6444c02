package kube

import (
	"slices"
	"strconv"
	"time"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/flow/model"
)

const (
	// Lock configures a leader-election lock. [LockOf] names its arguments.
	Lock model.EventKind = "lock"
	// Timings has whether the election is on, then for the lease duration, the renew deadline and
	// the retry period: a value that is zero where the default applies, and the duration.
	Timings model.EventKind = "timings"
	// Campaign runs an elector until it loses the lease. [CampaignOf] names its arguments.
	Campaign model.EventKind = "campaign"
	// Elector has an elector's OnStartedLeading, its OnStoppedLeading, its lock, and the identity there.
	Elector model.EventKind = "elector"
	// LeaderAsked is a question to an elector about who leads.
	LeaderAsked model.EventKind = "leader asked"

	// SystemNamespace is the namespace of Kubernetes' own components.
	SystemNamespace = "kube-system"
	// NamespaceSystem labels the constant that Kubernetes declares for it.
	NamespaceSystem model.Label = apimachinery + "apis/meta/v1.NamespaceSystem"

	// The timings that a manager and component-base fill in, each by itself.
	DefaultLeaseDuration = 15 * time.Second
	DefaultRenewDeadline = 10 * time.Second
	DefaultRetryPeriod   = 2 * time.Second
	// JitterFactor is how many retry periods the renew deadline must exceed.
	JitterFactor = 1.2

	// LeaseLock is the name of the type of client-go's lock, and LeasesLock what selects it.
	LeaseLock, LeasesLock = resourceLock + ".LeaseLock", "leases"

	leaderElection    = clientGo + "tools/leaderelection"
	resourceLock      = leaderElection + "/resourcelock"
	openshiftElection = "github.com/openshift/library-go/pkg/config/leaderelection"
)

// RemovedLocks gives the version of client-go from which each lock type is refused.
var RemovedLocks = map[string]string{
	"endpoints": "v0.24", "configmaps": "v0.24", "endpointsleases": "v0.28", "configmapsleases": "v0.28",
}

// LockSettings are the arguments of a Lock event. Those that an API lacks have harmless values.
type LockSettings[T any] struct {
	Enabled, Namespace, Type, Identity T
	// ID is the name of the lock, where the library needs one.
	ID T
	// Supplied is a lock object that replaces all the others but Enabled.
	Supplied T
	// Fallback is the namespace that the library puts in place of an empty one.
	Fallback T
}

type lockModel = LockSettings[model.Expr]

func locks(l lockModel) model.Effect {
	return model.Emits(Lock, l.Enabled, l.Namespace, l.Type, l.Identity, l.ID, l.Supplied, l.Fallback)
}

func campaigns(config model.Expr) model.Effect {
	return model.Emits(Campaign, config.Select("Callbacks.OnStartedLeading"), config.Select("Callbacks.OnStoppedLeading"),
		config.Select("Callbacks.OnNewLeader"), config.Select("WatchDog"))
}

// given stands for a setting that is always there.
var given = model.Literal("true")

var electionTable = Table{
	Calls:       slices.Concat(lockCalls, observerCalls, electorCalls, wrapperCalls, lifetimeCalls),
	Shapes:      []Shape{exits, loops, carriesLogger},
	Constants:   []string{SystemNamespace},
	Propagation: map[model.EventKind]model.Propagation{Campaign: model.PropagateAlways, Loop: model.PropagateDerived},
	Imports:     []string{leaderElection, resourceLock},
	Words:       []string{"NamespaceSystem"},
}

var lockCalls = []Call{
	{
		Names: slices.Concat(In(controllerRuntime, "NewManager"), In(runtimePkg+"manager", "New")),
		Effects: does(
			optionsLock(model.Arg(1), model.Arg(1).Select("LeaderElectionResourceLockInterface")),
			model.Emits(Timings, model.Arg(1).Select("LeaderElection"),
				model.Arg(1).Select("LeaseDuration"), model.Arg(1).Select("LeaseDuration").Deref(),
				model.Arg(1).Select("RenewDeadline"), model.Arg(1).Select("RenewDeadline").Deref(),
				model.Arg(1).Select("RetryPeriod"), model.Arg(1).Select("RetryPeriod").Deref())),
	},
	{
		Names:   In(runtimePkg+"leaderelection", "NewResourceLock"),
		Effects: does(optionsLock(model.Arg(2), model.Nothing()), model.Escapes(model.Arg(0), model.Arg(1))),
	},
	{Names: In(resourceLock, "New"), Effects: newLock(model.Arg(5))},
	{Names: In(resourceLock, "NewWithLabels"), Effects: newLock(model.Arg(5)), Only: Versions{From: "v0.34"}},
	{Names: In(resourceLock, "NewFromKubeconfig"), Effects: newLock(model.Arg(3))},
	{
		Names:   In(leaderElection, "NewCandidate"),
		Effects: does(locks(lockModel{Enabled: given, ID: given, Namespace: model.Arg(1), Identity: model.Arg(2)}), model.Escapes(model.Arg(0))),
		Only:    Versions{From: "v0.31"},
	},
	{
		Names: In("k8s.io/component-base/config/v1alpha1", "RecommendedDefaultLeaderElectionConfiguration"),
		Effects: does(
			fills("LeaderElect", model.New("", given)),
			fills("ResourceLock", model.Literal("endpoints")),
			fills("LeaseDuration.Duration", duration(DefaultLeaseDuration)),
			fills("RenewDeadline.Duration", duration(DefaultRenewDeadline)),
			fills("RetryPeriod.Duration", duration(DefaultRetryPeriod))),
	},
}

func optionsLock(options, supplied model.Expr) model.Effect {
	return locks(lockModel{
		Enabled: options.Select("LeaderElection"), Namespace: options.Select("LeaderElectionNamespace"),
		Type: options.Select("LeaderElectionResourceLock"), ID: options.Select("LeaderElectionID"), Supplied: supplied,
	})
}

// newLock returns an empty object, so that the elector that takes it has nothing more to say.
func newLock(holder model.Expr) []model.Effect {
	return does(
		locks(lockModel{Enabled: given, ID: given, Type: model.Arg(0), Namespace: model.Arg(1), Identity: holder.Select("Identity")}),
		model.Escapes(model.Arg(3), model.Arg(4), holder),
		model.Returns(0, model.New(LockLabel, model.Nothing())))
}

// fills gives a field of the first argument a value if it has none.
func fills(path string, value model.Expr) model.Effect {
	return model.Stores(model.Arg(0).Address(path), model.FirstSet(model.Arg(0).Load(path), value))
}

func duration(d time.Duration) model.Expr { return model.Literal(strconv.FormatInt(int64(d), 10)) }

var electorCalls = []Call{
	{
		Names:   slices.Concat(In(controllerRuntime, "NewManager"), In(runtimePkg+"manager", "New")),
		Effects: takesLock(model.Arg(1).Select("LeaderElectionResourceLockInterface"), model.Arg(1).Select("LeaderElection")),
	},
	{
		Names:   In(leaderElection, "NewLeaderElector"),
		Effects: append(newElector(model.Arg(0)), model.Returns(0, model.New("", model.Nothing().With("$election", model.Arg(0))))),
	},
	{Names: In(leaderElection, "RunOrDie"), Effects: append(newElector(model.Arg(1)), campaigns(model.Arg(1)))},
	{Names: In(leaderElection+".LeaderElector", "Run"), Effects: does(campaigns(model.Receiver().Load("$election")))},
	{Names: In(leaderElection+".LeaderElector", "IsLeader", "GetLeader", "Check"), Effects: does(model.Emits(LeaderAsked))},
}

func newElector(config model.Expr) []model.Effect {
	return append(takesLock(config.Select("Lock"), given),
		model.Emits(Timings, given, given, config.Select("LeaseDuration"), given, config.Select("RenewDeadline"), given, config.Select("RetryPeriod")),
		model.Emits(Elector, config.Select("Callbacks.OnStartedLeading"), config.Select("Callbacks.OnStoppedLeading"),
			config.Select("Lock"), config.Select("Lock").Load("LockConfig.Identity")),
		model.Escapes(config.Select("Callbacks")))
}

// takesLock reads a LeaseLock, alone or in a MultiLock, or one of the two that client-go had up to v0.23.
func takesLock(lock, enabled model.Expr) []model.Effect {
	return does(model.Emits(LockTaken, lock), locks(lockModel{
		Enabled: enabled, ID: given, Identity: lock.Load("LockConfig.Identity"),
		Namespace: model.AnyOf(lock.Load("LeaseMeta.Namespace"), lock.Load("ConfigMapMeta.Namespace"), lock.Load("EndpointsMeta.Namespace"),
			lock.Load("Primary").Load("LeaseMeta.Namespace"), lock.Load("Secondary").Load("LeaseMeta.Namespace")),
	}))
}

// wrapperCalls are the libraries that run client-go's election for their users.
var wrapperCalls = slices.Concat(
	wranglerCalls("github.com/rancher/wrangler"), wranglerCalls("github.com/rancher/wrangler/v2"), wranglerCalls("github.com/rancher/wrangler/v3"),
	[]Call{
		{
			Names: In(openshiftElection, "ToLeaderElectionWithLease"),
			Effects: does(
				locks(lockModel{Enabled: given, ID: given, Namespace: model.Arg(1).Select("Namespace"), Identity: model.Arg(3)}),
				model.Escapes(model.Arg(0))),
		},
		{
			Names: In(openshiftElection, "LeaderElectionDefaulting"),
			Effects: does(model.Returns(0,
				model.Unknown("", model.Arg(0)).With("Namespace", model.FirstSet(model.Arg(0).Select("Namespace"), model.Arg(1))))),
		},
	})

func wranglerCalls(module string) []Call {
	locksIn := func(namespace model.Expr) model.Effect {
		return locks(lockModel{Enabled: given, ID: given, Namespace: namespace, Fallback: model.Literal(SystemNamespace)})
	}
	return []Call{
		{
			Names:   In(module+"/pkg/leader", "RunOrDie"),
			Effects: does(locksIn(model.Arg(1)), model.Escapes(model.Arg(3), model.Arg(4))),
		},
		{Names: In(module+"/pkg/leader", "NewManager"), Effects: does(locksIn(model.Arg(0)), model.Escapes(model.Arg(2)))},
	}
}

// RequiresElectionID reports whether a manager refuses an election with no ID. Early releases had a
// default. moduleVersion gives the version of a module, or "" if it is not known.
func RequiresElectionID(moduleVersion func(module string) string) bool {
	version := moduleVersion(controllerRuntime)
	return !semver.IsValid(version) || semver.Compare(version, "v0.5.0") >= 0
}
