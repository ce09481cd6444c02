package kube

import "github.com/kubevet/kubevet/internal/flow"

// This file tells a lock that is only read from one that an election uses.

const (
	lockLabel flow.Label = resourceLock + ".Interface"

	// Both events have a lock as their argument.
	lockRead  flow.EventKind = "lock read"
	lockTaken flow.EventKind = "lock taken"
)

var observerCalls = []Call{
	{Names: in(string(lockLabel), "Get"), Effects: does(flow.Emits(lockRead, flow.Receiver()))},
	{Names: in(string(lockLabel), "Describe", "Identity")},
}

// ObservedLocks returns the places, as in a Lock event's Origin, of the locks that are read by the
// function that makes them, and that nothing else uses.
func ObservedLocks(result *flow.Result) map[flow.Pos]bool {
	observed := map[flow.Pos]bool{}
	for _, body := range result.Bodies {
		for _, site := range body.Sites {
			if site.Label == lockLabel && site.Calls == ([len(site.Calls)]flow.Pos{}) {
				fate, known := body.Fate(site)
				observed[site.Pos] = known && fate.Has(lockRead) && !fate.Has(lockTaken)
			}
		}
	}
	return observed
}
