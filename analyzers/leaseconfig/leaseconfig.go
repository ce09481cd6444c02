package leaseconfig

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("leaseconfig", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.Lock, func(e *summary.Event) wiring.Inputs {
		lock := events.LockOf(e)
		return wiring.Inputs{"the type of the lock": lock.Type, "the name of the lock": lock.ID}
	})
	pass.NoteUnknown(kube.Timings, func(e *summary.Event) wiring.Inputs {
		timings := events.TimingsOf(e)
		return wiring.Inputs{"the lease duration": timings.Lease, "the renew deadline": timings.Renew}
	})
	observed := events.ObservedLocks(pass.Flow)
	for _, body := range pass.Flow.Funcs {
		for e := range body.Of(kube.Lock) {
			if !observed[e.Origin] {
				checkLock(pass, e)
			}
		}
		for e := range body.Of(kube.Timings) {
			checkTimings(pass, e)
		}
		for e := range body.Of(kube.Elector) {
			checkElector(pass, e)
		}
		for e := range wiring.Written(body, kube.Switch) {
			checkSwitch(pass, e)
		}
	}
}

func checkLock(pass *wiring.Pass, e *summary.Event) {
	lock := events.LockOf(e)
	if lock.Enabled.IsZero() || !lock.Supplied.IsZero() {
		return
	}
	lacksID := lock.ID.IsZero() && wiring.IsNew(lock.ID, lock.Supplied)
	if lacksID && !isCalleesChoice(lock.Enabled) && requiresElectionID(pass.ModuleVersion) {
		reportAt(pass, e, report.Claims("no ID"), nil, "leader election can be on but has no LeaderElectionID, so the manager cannot be created; set one")
	}
	if isConstant(lock.Type) && wiring.IsNew(lock.Type, lock.Supplied) {
		for _, r := range lock.Type.Refs {
			if since, removed := removal(pass, r.Name); removed && r.Kind == domain.Const {
				reportAt(pass, e, report.Claims("lock type"), originOf(r, "the lock type"), fmt.Sprintf(
					`lock type %q (from %s) was removed in client-go %s, so the lock cannot be created; use "leases"`, r.Name, pass.Where(r.Pos), since))
			}
		}
	}
	checkNames(pass, e)
	if id := lock.Identity.Only(); id != nil && id.Kind == domain.Const && wiring.IsNew(lock.Identity) {
		reportAt(pass, e, report.Claims("shared identity"), originOf(lock.Identity.Refs[0], "the identity"), fmt.Sprintf(
			"every replica has the identity %q (from %s), so all of them hold the lease at once; use the pod's name or a UUID", id.Name, pass.Where(id.Pos)))
	}
}

// isCalleesChoice reports whether a callee computes if the election is on, as from id != "". A caller
// that leaves a setting out may have turned it off.
func isCalleesChoice(enabled domain.Value) bool {
	return enabled.All(func(r domain.Ref) bool {
		isComputed := r.IsUnknown() && r.Label == ""
		return r.IsZero() || r.SeenInCallee && isComputed
	})
}

// removal reports whether the client-go in use refuses a lock type, and since when.
func removal(pass *wiring.Pass, lockType string) (since string, removed bool) {
	since, listed := removedLocks[lockType]
	// The releases tagged v2 to v12 are older than all of v0.
	version := semver.MajorMinor(pass.ModuleVersion("k8s.io/client-go"))
	return since, listed && semver.Major(version) == "v0" && semver.Compare(version, since) >= 0
}

func isConstant(v domain.Value) bool {
	return v.All(func(r domain.Ref) bool { return r.Kind == domain.Const || r.IsZero() })
}

func originOf(r domain.Ref, what string) []domain.Hop {
	return slices.Concat(wiring.At(r.Pos, what+" is chosen"), r.Hops())
}

func reportAt(pass *wiring.Pass, e *summary.Event, claims []report.Claim, origin []domain.Hop, message string) {
	pass.Report(report.Finding{
		Pos:     pass.Flow.Local(e.Pos),
		Claims:  claims,
		Message: message,
		Trace:   pass.Trace(origin, e.Calls(), wiring.At(e.Origin, "the election is configured")),
	})
}
