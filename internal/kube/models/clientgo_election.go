package models

import (
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const leaderElection = clientGo + "tools/leaderelection"

// electionTable is of client-go's locks and electors.
var electionTable = Table{
	Calls: []Call{
		{Names: in(kube.ResourceLock, "New"), Effects: newLock(model.Arg(5))},
		{Names: in(kube.ResourceLock, "NewWithLabels"), Effects: newLock(model.Arg(5)), Only: Versions{From: "v0.34"}},
		{Names: in(kube.ResourceLock, "NewFromKubeconfig"), Effects: append(does(onConfig(kube.UseConfig, model.Arg(4))), newLock(model.Arg(3))...)},
		{Names: in(string(kube.LockLabel), "Get"), Effects: does(model.Emits(kube.LockRead, model.Receiver()))},
		{Names: in(string(kube.LockLabel), "Describe", "Identity")},
		{
			Names:   in(leaderElection, "NewCandidate"),
			Effects: does(locks(lockModel{Enabled: given, ID: given, Namespace: model.Arg(1), Identity: model.Arg(2)}), model.Escapes(model.Arg(0))),
			Only:    Versions{From: "v0.31"},
		},
		{
			Names:   in(leaderElection, "NewLeaderElector"),
			Effects: append(newElector(model.Arg(0)), model.Returns(0, model.New("", model.Nothing().With("$election", model.Arg(0))))),
		},
		{Names: in(leaderElection, "RunOrDie"), Effects: append(newElector(model.Arg(1)), campaigns(model.Arg(1)))},
		{Names: in(leaderElection+".LeaderElector", "Run"), Effects: does(campaigns(model.Receiver().Load("$election")))},
		{Names: in(leaderElection+".LeaderElector", "IsLeader", "GetLeader", "Check"), Effects: does(model.Emits(kube.LeaderAsked))},
	},
	Constants:   []string{kube.SystemNamespace},
	Propagation: map[model.EventKind]model.Propagation{kube.Campaign: model.PropagateAlways},
	KeepContent: []model.EventKind{kube.Campaign},
	Imports:     []string{leaderElection, kube.ResourceLock},
	Words:       []string{"NamespaceSystem"},
}

// newLock returns an empty object, so that the elector that takes it has nothing more to say.
func newLock(holder model.Expr) []model.Effect {
	return does(
		locks(lockModel{Enabled: given, ID: given, Type: model.Arg(0), Namespace: model.Arg(1), Identity: holder.Select("Identity")}),
		model.Escapes(model.Arg(3), model.Arg(4), holder),
		model.Returns(0, model.New(kube.LockLabel, model.Nothing())))
}

func newElector(config model.Expr) []model.Effect {
	return append(takesLock(config.Select("Lock"), given),
		model.Emits(kube.Timings, given, given, config.Select("LeaseDuration"), given, config.Select("RenewDeadline"), given, config.Select("RetryPeriod")),
		model.Emits(kube.Elector, config.Select("Callbacks.OnStartedLeading"), config.Select("Callbacks.OnStoppedLeading"),
			config.Select("Lock"), config.Select("Lock").Load("LockConfig.Identity")),
		model.Escapes(config.Select("Callbacks")))
}

func campaigns(config model.Expr) model.Effect {
	return model.Emits(kube.Campaign, config.Select("Callbacks.OnStartedLeading"), config.Select("Callbacks.OnStoppedLeading"),
		config.Select("Callbacks.OnNewLeader"), config.Select("WatchDog"))
}
