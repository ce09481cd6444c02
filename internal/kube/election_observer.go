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

// IsOnlyObserved reports whether the function that makes the lock of a Lock event reads it, and nothing else uses it.
func IsOnlyObserved(result *flow.Result, lock *flow.Event) bool {
	for _, body := range result.Bodies {
		for _, site := range body.Sites {
			if site.Label == lockLabel && site.Pos == lock.Origin && site.Calls[0] == 0 {
				fate, known := body.Fate(site)
				return known && fate.Has(lockRead) && !fate.Has(lockTaken)
			}
		}
	}
	return false
}
