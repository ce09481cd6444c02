package leaseconfig

import (
	"fmt"
	"regexp"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkElector reports what NewLeaderElector refuses, besides timings.
func checkElector(pass *wiring.Pass, e *summary.Event) {
	elector := events.ElectorOf(e)
	require := func(name string, callback domain.Value) {
		if callback.IsZero() && wiring.IsNew(callback) {
			reportAt(pass, e, report.Claims("nil", name), nil, name+" is nil, so client-go refuses to start the election; set it")
		}
	}
	require("OnStartedLeading", elector.Started)
	require("OnStoppedLeading", elector.Stopped)
	lock := elector.Lock.Only()
	isLease := lock != nil && lock.Type() == leaseLock
	if isLease && elector.Identity.IsZero() && wiring.IsNew(elector.Identity) {
		reportAt(pass, e, report.Claims("no identity"), wiring.At(lock.Pos, "the lock is built"),
			"the lock has no Identity, so client-go refuses to start the election; use the pod's name or a UUID")
	}
}

// objectName is what the server accepts as the name of a Lease, but for its length.
var objectName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

func checkNames(pass *wiring.Pass, e *summary.Event) {
	lock := events.LockOf(e)
	newConstant := func(setting domain.Value) *domain.Atom {
		if a := setting.Only(); a != nil && a.Kind == domain.Const && wiring.IsNew(setting, lock.Supplied) {
			return a
		}
		return nil
	}
	if t := newConstant(lock.Type); t != nil && t.Name != leasesLock && removedLocks[t.Name] == "" {
		reportAt(pass, e, report.Claims("lock type"), originOf(lock.Type.Refs[0], "the lock type"), fmt.Sprintf(
			`lock type %q (from %s) does not exist, so the lock cannot be created; use "leases"`, t.Name, pass.Where(t.Pos)))
	}
	if id := newConstant(lock.ID); id != nil && !objectName.MatchString(id.Name) {
		reportAt(pass, e, report.Claims("invalid ID"), originOf(lock.ID.Refs[0], "the ID"), fmt.Sprintf(
			"LeaderElectionID %q (from %s) is no valid name for a Lease, so no replica ever leads; "+
				"use lower-case letters, digits, '-' and '.'", id.Name, pass.Where(id.Pos)))
	}
}
