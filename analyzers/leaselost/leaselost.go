package leaselost

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("leaselost", doc, check) }

const (
	anything = ^flow.Traits(0)
	ends     = kube.Exits | flow.Panics
	stops    = ends | flow.Closes | flow.Sends

	// leaderContext is the number of OnStartedLeading's parameter.
	leaderContext = 0
)

func check(pass *wiring.Pass) {
	for _, body := range pass.Flow.Bodies {
		for range body.Of(kube.LeaderAsked) {
			return // the work may pause by itself
		}
	}
	pass.NoteUnknown(wiring.Input{Kind: kube.Campaign, What: "OnStartedLeading of the elector"}, wiring.Input{Kind: kube.Campaign, Arg: 1, What: "OnStoppedLeading of the elector"})
	for _, body := range pass.Flow.Bodies {
		for campaign := range body.Of(kube.Campaign) {
			checkCampaign(pass, body, campaign)
		}
	}
}

func checkCampaign(pass *wiring.Pass, body *flow.Body, campaign *flow.Event) {
	callbacks := kube.CampaignOf(campaign)
	if !callbacks.WatchDog.IsZero() || !lacks(pass, callbacks.Stopped, anything) || mayStop(pass, callbacks.NewLeader) {
		return
	}
	stopped := declaration(pass, callbacks.Stopped.Only())
	if stopped == 0 && wasJudged(campaign) {
		return
	}
	work, ok := workOf(pass, body, campaign)
	if !ok {
		checkIdle(pass, campaign, stopped)
		return
	}
	how, where, ok := survival(pass, campaign, work)
	if !ok {
		return
	}
	pass.Report(report.Finding{
		Pos: pass.Flow.Local(stopped, campaign.Pos),
		Message: fmt.Sprintf("process keeps working after it loses the lease at %s: OnStoppedLeading only logs, the work does not stop with the leader's context, and %s; exit in OnStoppedLeading",
			pass.Where(campaign.Origin), how),
		Trace: pass.Trace(wiring.At(stopped, "OnStoppedLeading only logs"), wiring.At(work.pos, "the work does not stop with the leader's context"),
			campaign.Calls(), wiring.At(campaign.Origin, "the elector returns when the lease is lost"), wiring.At(where, "the process lives on")),
	})
}

// checkIdle reports a process whose work ends with its term, and which then waits and never stands again.
func checkIdle(pass *wiring.Pass, campaign *flow.Event, stopped flow.Pos) {
	sequel, started := campaign.Sequel, kube.CampaignOf(campaign).Started
	if sequel.Wait == 0 || sequel.Traits != 0 || sequel.Deferred != 0 || campaign.Timing != flow.Now ||
		mayStop(pass, started) || started.IsZero() || !pass.Flow.Uses(started.Only(), leaderContext) || !waitsForSignal(pass, sequel.Wait) {
		return
	}
	pass.Report(report.Finding{
		Pos:      pass.Flow.Local(stopped, campaign.Pos),
		Severity: report.Warning,
		Message: fmt.Sprintf("process idles after it loses the lease at %s: OnStoppedLeading only logs, and the code after the elector blocks at %s, "+
			"so this replica never leads again; exit in OnStoppedLeading, or run the elector in a loop", pass.Where(campaign.Origin), pass.Where(sequel.Wait)),
		Trace: pass.Trace(wiring.At(stopped, "OnStoppedLeading only logs"), campaign.Calls(),
			wiring.At(campaign.Origin, "the elector returns when the lease is lost"), wiring.At(sequel.Wait, "the process lives on")),
	})
}

// wasJudged reports whether a callee knew both the callbacks and what follows the elector.
func wasJudged(campaign *flow.Event) bool {
	return campaign.Sequel.Settled && !slices.ContainsFunc(campaign.Args, func(v flow.Value) bool {
		return !v.All(func(r flow.Ref) bool { return r.Settled })
	})
}

// work is what OnStartedLeading leaves running.
type work struct {
	pos flow.Pos
	// untilClosed says that only a channel stops it, and no context.
	untilClosed bool
}

// workOf returns the work of an OnStartedLeading callback, if it outlasts the leader's context.
func workOf(pass *wiring.Pass, body *flow.Body, campaign *flow.Event) (work, bool) {
	started := kube.CampaignOf(campaign).Started.Only()
	if started == nil {
		return work{}, false
	}
	behaviour, known := pass.Flow.Behaviour(started)
	if !known {
		return work{}, false
	}
	var loop *flow.Event
	for _, e := range behaviour.Events {
		switch {
		case e.Kind != kube.Heed && e.Kind != kube.Loop:
		case slices.ContainsFunc(e.Args[0].Refs, isLeaderContext):
			return work{}, false
		case e.Kind == kube.Loop && loop == nil && e.Args[0].All(func(r flow.Ref) bool { return r.IsSymbolic() }):
			loop = e
		}
	}
	if loop != nil && behaviour.Traits&flow.Closes == 0 { // else it may stop the loop itself
		return work{loop.Origin, !kube.LoopsOnContext(loop)}, true
	}
	lasts := isLasting(behaviour.Traits) || behaviour.Traits&flow.CallsUnknown != 0 && startsLoop(body, campaign)
	return work{pos: declaration(pass, started)}, lasts && !pass.Flow.Uses(started, leaderContext)
}

// isLasting tells lasting work, or the signal that sets it going, from a task that runs once under
// the lock. A signal beside other calls is taken to say that such a task is done.
func isLasting(traits flow.Traits) bool {
	isEndless := traits&(flow.NeverReturns|ends) == flow.NeverReturns
	return isEndless || traits&(flow.Waits|flow.Spawns) != 0 || traits == flow.Closes || traits == flow.Sends
}

// startsLoop reports whether the call behind a campaign has a loop among its callbacks, as where
// OnStartedLeading calls a function that the caller passed in.
func startsLoop(body *flow.Body, campaign *flow.Event) bool {
	for loop := range body.Of(kube.Loop) {
		if loop.Pos == campaign.Pos && loop.Timing == flow.Later {
			return true
		}
	}
	return false
}

func isLeaderContext(r flow.Ref) bool {
	is := func(a *flow.Atom) bool { return a.Root().Kind == flow.Param && a.Root().ParamIndex() == leaderContext }
	return is(r.Atom) || slices.ContainsFunc(r.Root().From, is)
}

// survival says how and where the process outlives its elector, if it does.
func survival(pass *wiring.Pass, campaign *flow.Event, w work) (how string, where flow.Pos, survives bool) {
	switch sequel := campaign.Sequel; {
	case sequel.Traits == flow.NeverReturns:
		return "the code after the elector never returns", campaign.Pos, true
	case sequel.Traits != 0 || sequel.Deferred&ends != 0:
	case sequel.Wait != 0:
		// Functions that run an elector mostly defer a cancel, which cannot stop work on a channel.
		return "the code after the elector blocks at " + pass.Where(sequel.Wait), sequel.Wait, sequel.Deferred == 0 || w.untilClosed
	case campaign.Timing == flow.Concurrent:
		return "the elector runs in a goroutine", campaign.Pos, sequel.Deferred == 0
	}
	return "", 0, false
}
