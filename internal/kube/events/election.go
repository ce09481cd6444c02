package events

import (
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// LockOf names the arguments of a Lock event.
func LockOf(e *summary.Event) kube.LockSettings[domain.Value] {
	return kube.LockSettings[domain.Value]{
		Enabled: e.Args[0], Namespace: e.Args[1], Type: e.Args[2], Identity: e.Args[3],
		ID: e.Args[4], Supplied: e.Args[5], Fallback: e.Args[6],
	}
}

// Callbacks are the arguments of a Campaign event.
type Callbacks struct{ Started, Stopped, NewLeader, WatchDog domain.Value }

// CampaignOf names the arguments of a Campaign event.
func CampaignOf(e *summary.Event) Callbacks {
	return Callbacks{e.Args[0], e.Args[1], e.Args[2], e.Args[3]}
}

// ObservedLocks returns the places, as in a Lock event's Origin, of the locks that are read by the
// function that makes them, and that nothing else uses.
func ObservedLocks(result *flow.Result) map[domain.Pos]bool {
	observed := map[domain.Pos]bool{}
	for _, body := range result.Funcs {
		for _, site := range body.Allocs {
			if site.Label == kube.LockLabel && site.Calls == ([len(site.Calls)]domain.Pos{}) {
				fate, known := body.Uses(site)
				observed[site.Pos] = known && fate.Has(kube.LockRead) && !fate.Has(kube.LockTaken)
			}
		}
	}
	return observed
}
