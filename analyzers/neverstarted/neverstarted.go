package neverstarted

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("neverstarted", doc, check) }

// A thing is the wording for one sort of object that must be started.
type thing struct {
	name, lack, harm, remedy string
	// harmlessUnused says that it is reported only once something relies on it.
	harmlessUnused bool
}

var things = map[model.Label]thing{
	kube.InformerFactory:   {"informer factory", "is never started", "its listers stay empty and its handlers never fire", "call Start after requesting the informers", true},
	kube.Informer:          {"informer", "is never run", "its store stays empty and its handlers never fire", "call Run in a goroutine", true},
	kube.Broadcaster:       {"event broadcaster", "is never started", "its recorders' events are dropped", "call StartRecordingToSink", true},
	kube.CacheLabel:        {"cache", "is never started", "reads fail and its informers never fire", "add it to a manager, or call Start", false},
	kube.ClusterRun:        {"cluster", "is never started", "reads from its cache fail and its watches never fire", "add it to a manager, or call Start", true},
	kube.ManagerRun:        {"manager", "is never started", "reads from its cache fail and its controllers never run", "call Start, or use client.New", true},
	kube.Unmanaged:         {"controller", "is never started", "nothing is reconciled", "add it to a manager, or call Start", false},
	kube.Reflector:         {"reflector", "is never run", "its store stays empty", "call Run in a goroutine", false},
	kube.CertWatcher:       {"certificate watcher", "is never started", "a rotated certificate is never loaded", "add it to a manager, or call Start", false},
	kube.ControllerBuilder: {"controller builder", "never reaches Complete or Build", "the controller does not exist", "end the chain with Complete", false},
	kube.WebhookBuilder:    {"webhook builder", "never reaches Complete", "the webhook is not served", "end the chain with Complete", false},
}

func (t thing) isNeglected(fate flow.Uses) bool {
	return !fate.Has(kube.Start, kube.RunInformer) && (!t.harmlessUnused || fate.Has(kube.Rely, kube.Request))
}

func check(pass *wiring.Pass) {
	checkSetUps(pass)
	pass.NoteEscapes(slices.Collect(maps.Keys(things))...)
	for _, body := range pass.Flow.Funcs {
		for _, site := range body.Allocs {
			thing, startable := things[site.Label]
			if !startable {
				continue
			}
			fate, known := body.Uses(site)
			prior, judged := flow.PriorUses(site)
			switch {
			case judged && thing.isNeglected(prior): // reported in its own package
			case isReadOnce(body, site):
			case known && thing.isNeglected(fate) && !needsNoStart(pass, body, fate) && !isSpare(site, fate):
				reportNeglected(pass, site, thing, fate)
			case site.Label == kube.InformerFactory:
				checkLateRequests(pass, body, site)
			}
		}
	}
}

func reportNeglected(pass *wiring.Pass, site *domain.Atom, t thing, fate flow.Uses) {
	if site.Label == kube.Broadcaster && pass.Binary() != nil && pass.Inventory().HasOnlyIdleRecorders() {
		pass.Note(pass.Flow.SitePos(site), "the event broadcaster is never started; not reported, since the binary records no event")
		return
	}
	subject, hops := t.name, wiring.At(site.Pos, "the "+t.name+" is made")
	if !pass.Flow.Local(site.Pos).IsValid() {
		subject += " made at " + pass.Where(site.Pos)
	}
	if use := fate.First(kube.Rely, kube.Request); use != nil && use.Origin != site.Pos {
		subject += " is used at " + pass.Where(use.Origin) + " but"
		hops = append(append(hops, use.Calls()...), domain.Hop{Pos: use.Origin, Subject: "it is used as if it ran"})
	}
	pass.Report(report.Finding{
		Pos:     pass.Flow.SitePos(site),
		Claims:  report.Claims("never started"),
		Message: fmt.Sprintf("%s %s, so %s; %s", subject, t.lack, t.harm, t.remedy),
		Trace:   pass.Trace(hops),
	})
}
