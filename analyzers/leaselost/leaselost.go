package leaselost

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("leaselost", doc, check) }

const (
	ends  = kube.Exits | model.Panics
	stops = ends | model.Closes | model.Sends
)

func check(pass *wiring.Pass) {
	for _, body := range pass.Flow.Funcs {
		for range body.Of(kube.LeaderAsked) {
			return // the work may pause by itself
		}
	}
	pass.NoteUnknown(kube.Campaign, func(e *summary.Event) wiring.Inputs {
		campaign := events.CampaignOf(e)
		return wiring.Inputs{"OnStartedLeading of the elector": campaign.Started, "OnStoppedLeading of the elector": campaign.Stopped}
	})
	for _, body := range pass.Flow.Funcs {
		for campaign := range body.Of(kube.Campaign) {
			checkCampaign(pass, body, campaign)
		}
	}
}

func checkCampaign(pass *wiring.Pass, body *flow.FuncInfo, campaign *summary.Event) {
	callbacks := events.CampaignOf(campaign)
	if !callbacks.WatchDog.IsZero() || !onlyLogs(pass, body, callbacks.Stopped.Only(), 0) || mayStop(pass, callbacks.NewLeader) {
		return
	}
	stopped := declaration(pass, callbacks.Stopped.Only())
	after := continuationOf(pass, campaign)
	isJudgedInCallee := after.EndedInCallee && after.KnownInCallee && !wiring.IsNew(campaign.Args...)
	if stopped == 0 && isJudgedInCallee {
		return
	}
	work, ok := workOf(pass, body, campaign, callbacks.Started.Only(), 0)
	if !ok {
		checkIdle(pass, body, campaign, stopped)
		return
	}
	how, where, ok := survival(pass, campaign, work)
	if !ok {
		return
	}
	pass.Report(report.Finding{
		Pos:    pass.Flow.Local(stopped, campaign.Pos),
		Claims: report.Claims("keeps working"),
		Message: fmt.Sprintf("process keeps working after it loses the lease at %s: OnStoppedLeading only logs, "+
			"the work does not stop with the leader's context, and %s; exit in OnStoppedLeading",
			pass.Where(campaign.Origin), how),
		Trace: pass.Trace(wiring.At(stopped, "OnStoppedLeading only logs"), wiring.At(work.pos, "the work does not stop with the leader's context"),
			campaign.Calls(), wiring.At(campaign.Origin, "the elector returns when the lease is lost"), wiring.At(where, "the process lives on")),
	})
}

// checkIdle reports a process whose work ends with its term, and which then waits and never stands again.
func checkIdle(pass *wiring.Pass, body *flow.FuncInfo, campaign *summary.Event, stopped domain.Pos) {
	after, started := continuationOf(pass, campaign), events.CampaignOf(campaign).Started
	wait := pass.PosOf(after.Wait)
	waitsAtOnce := wait != 0 && after.Traits|after.Deferred == 0
	if !waitsAtOnce || campaign.Timing != summary.Now {
		return
	}
	if started.IsZero() || mayStop(pass, started) {
		return
	}
	if hook := hookOf(pass, body, started.Only()); hook != nil && mayStop(pass, domain.Only(hook)) {
		return
	}
	if !usesContext(pass, started.Only()) || !waitsForSignal(pass, wait) {
		return
	}
	pass.Report(report.Finding{
		Pos:      pass.Flow.Local(stopped, campaign.Pos),
		Severity: report.Warning,
		Claims:   report.Claims("idles"),
		Message: fmt.Sprintf("process idles after it loses the lease at %s: OnStoppedLeading only logs, and the code after the elector blocks at %s, "+
			"so this replica never leads again; exit in OnStoppedLeading, or run the elector in a loop", pass.Where(campaign.Origin), pass.Where(wait)),
		Trace: pass.Trace(wiring.At(stopped, "OnStoppedLeading only logs"), campaign.Calls(),
			wiring.At(campaign.Origin, "the elector returns when the lease is lost"), wiring.At(wait, "the process lives on")),
	})
}

// work is what OnStartedLeading leaves running.
type work struct {
	pos domain.Pos
	// untilClosed says that only a channel stops it, and no context.
	untilClosed bool
}

// workOf returns the work of an OnStartedLeading callback, if it outlasts the leader's context.
func workOf(pass *wiring.Pass, body *flow.FuncInfo, campaign *summary.Event, started *domain.Atom, depth int) (work, bool) {
	if started == nil || depth > maxHooks {
		return work{}, false
	}
	behaviour := pass.Flow.Summary(started)
	if behaviour == nil {
		return work{}, false
	}
	var loop *summary.Event
	for _, e := range behaviour.Events {
		switch {
		case e.Kind != kube.Heed && e.Kind != kube.Loop:
		case slices.ContainsFunc(e.Subject().Refs, isLeaderContext):
			return work{}, false
		case e.Kind == kube.Loop && loop == nil && e.Subject().All(func(r domain.Ref) bool { return r.IsSymbolic() }):
			loop = e
		}
	}
	if loop != nil && behaviour.Traits&model.Closes == 0 { // else it may stop the loop itself
		return work{loop.Origin, !loopsOnContext(loop)}, true
	}
	if hook := hookOf(pass, body, started); hook != nil && behaviour.Traits&stops == 0 {
		return workOf(pass, body, campaign, hook, depth+1)
	}
	callsOut := behaviour.Traits&(model.CallsUnknown|model.CallsUnresolved) != 0
	lasts := isLasting(behaviour.Traits) || callsOut && startsLoop(body, campaign)
	return work{pos: declaration(pass, started)}, lasts && !usesContext(pass, started)
}

// isLasting tells lasting work, or the signal that sets it going, from a task that runs once under
// the lock. A signal beside other calls is taken to say that such a task is done, and a wait
// for a channel of its own that its goroutines are.
func isLasting(traits model.Traits) bool {
	isEndless := traits&(model.NeverReturns|ends) == model.NeverReturns
	leavesGoroutines := traits&(model.Spawns|model.Waits) == model.Spawns
	onlySignals := traits == model.Closes || traits == model.Sends
	keepsRunning := isEndless || traits&model.Lingers != 0
	return keepsRunning || leavesGoroutines || onlySignals
}

// startsLoop reports whether the call behind a campaign has a loop among its callbacks, as where
// OnStartedLeading calls a function that the caller passed in.
func startsLoop(body *flow.FuncInfo, campaign *summary.Event) bool {
	for loop := range body.Of(kube.Loop) {
		if loop.Pos == campaign.Pos && loop.Timing == summary.Later {
			return true
		}
	}
	return false
}

// survival says how and where the process outlives its elector, if it does.
func survival(pass *wiring.Pass, campaign *summary.Event, w work) (how string, where domain.Pos, survives bool) {
	after := continuationOf(pass, campaign)
	switch wait := pass.PosOf(after.Wait); {
	case after.Traits == model.NeverReturns:
		return "the code after the elector never returns", campaign.Pos, true
	case after.Traits != 0 || after.Deferred&ends != 0:
	case wait != 0:
		// Functions that run an elector mostly defer a cancel, which cannot stop work on a channel.
		return "the code after the elector blocks at " + pass.Where(wait), wait, after.Deferred == 0 || w.untilClosed
	case campaign.Timing == summary.Concurrent:
		return "the elector runs in a goroutine", campaign.Pos, after.Deferred == 0
	}
	return "", 0, false
}
