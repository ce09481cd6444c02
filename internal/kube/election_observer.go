package kube

import (
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// This file tells a lock that is only read from one that an election uses.

const (
	lockLabel model.Label = resourceLock + ".Interface"

	// Both events have a lock as their argument.
	lockRead  model.EventKind = "lock read"
	lockTaken model.EventKind = "lock taken"
)

var observerCalls = []Call{
	{Names: in(string(lockLabel), "Get"), Effects: does(model.Emits(lockRead, model.Receiver()))},
	{Names: in(string(lockLabel), "Describe", "Identity")},
}

// ObservedLocks returns the places, as in a Lock event's Origin, of the locks that are read by the
// function that makes them, and that nothing else uses.
func ObservedLocks(result *flow.Result) map[domain.Pos]bool {
	observed := map[domain.Pos]bool{}
	for _, body := range result.Funcs {
		for _, site := range body.Allocs {
			if site.Label == lockLabel && site.Calls == ([len(site.Calls)]domain.Pos{}) {
				fate, known := body.Uses(site)
				observed[site.Pos] = known && fate.Has(lockRead) && !fate.Has(lockTaken)
			}
		}
	}
	return observed
}
