package triggerchan

import (
	_ "embed"
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("triggerchan", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteEscapes(kube.TriggerChan)
	pass.NoteUnknown(kube.Watch, wiring.Subject("the channel that is watched"))
	for _, body := range pass.Flow.Funcs {
		for _, channel := range body.Allocs {
			if channel.Label == kube.TriggerChan {
				checkEnds(pass, body, channel)
			}
		}
		for watch := range body.Of(kube.Watch) {
			checkNil(pass, watch)
			checkOptional(pass, body, watch)
		}
		for watch := range body.Of(kube.WatchFor) {
			checkFollowers(pass, body, watch)
		}
		for source := range body.Of(kube.HandleChannel) {
			checkHandler(pass, source)
		}
	}
}

// A defect is what a channel lacks.
type defect int

const (
	none defect = iota
	unfed
	unwatched
	unused
)

func defectOf(fate flow.Uses) defect {
	switch sent, heard := fate.Has(model.Send), fate.Has(kube.Watch, model.Receive); {
	case sent && !heard:
		return unwatched
	case !sent && fate.Has(kube.Watch):
		return unfed
	case !sent && !heard:
		return unused
	}
	return none
}

func checkEnds(pass *wiring.Pass, body *flow.FuncInfo, channel *domain.Atom) {
	fate, known := body.Uses(channel)
	prior, isJudged := flow.PriorUses(channel)
	isReported := isJudged && defectOf(prior) != none
	if !known || isReported || isFallback(pass, channel) {
		return
	}
	finding := report.Finding{Pos: placeOf(pass, body, channel)}
	made := wiring.At(channel.Pos, "the channel is made")
	switch defectOf(fate) {
	case none:
		return
	case unfed:
		watch := fate.First(kube.Watch)
		remedy := "send on it, or remove the watch"
		if list, ok := siblingList(pass, body, channel, watch); ok {
			remedy, finding.Fixes = "add it to "+list.name+", which holds its siblings and is sent on", list.fixes
		}
		finding.Claims = report.Claims("unsent")
		finding.Message = fmt.Sprintf("channel is watched at %s but never sent on, so it never triggers a reconcile; %s", pass.Where(watch.Origin), remedy)
		finding.Trace = pass.Trace(made, pathTo(channel, watch), wiring.At(watch.Origin, "it is watched"))
	case unwatched:
		send := fate.First(model.Send)
		finding.Claims = report.Claims("unwatched")
		finding.Message = fmt.Sprintf("channel is sent on at %s but never watched, so the sender blocks once its buffer is full; "+
			"pass its source to a watch", pass.Where(send.Origin))
		finding.Trace = pass.Trace(made, pathTo(channel, send), wiring.At(send.Origin, "it is sent on"))
	case unused:
		if channel.Used {
			return // its feature is switched off
		}
		finding.Message, finding.Severity = "channel is made but never used; watch it and send on it, or remove it", report.Warning
		finding.Trace, finding.Claims = pass.Trace(made), report.Claims("unused")
	}
	pass.Report(finding)
}

// placeOf returns where a channel is made, or where its owner is built if another package makes it.
func placeOf(pass *wiring.Pass, body *flow.FuncInfo, channel *domain.Atom) token.Pos {
	if !pass.Flow.Local(channel.Pos).IsValid() {
		for _, place := range body.Places(channel) {
			if owner := place.Root; owner.Kind == domain.Alloc && owner.Type() != "" && pass.Flow.SitePos(owner).IsValid() {
				return pass.Flow.SitePos(owner)
			}
		}
	}
	return pass.Flow.SitePos(channel)
}

func pathTo(channel *domain.Atom, use *summary.Event) []domain.Hop {
	for _, r := range use.Subject().Refs {
		if r.Atom == channel && len(r.Hops()) > 0 {
			return r.Hops()
		}
	}
	return use.Calls()
}
