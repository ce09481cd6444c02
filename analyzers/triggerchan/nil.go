package triggerchan

import (
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

func checkNil(pass *wiring.Pass, watch *summary.Event) {
	channel := watch.Subject()
	if !channel.IsZero() || !wiring.IsNew(channel) {
		return
	}
	nilChannel, what := channel.Refs[0], "channel"
	pos, built := pass.Flow.Local(watch.Pos), []domain.Hop(nil)
	if owner := nilChannel.Root.Parent; owner != nil && nilChannel.Kind == domain.Field && nilChannel.FieldName() != "Source" {
		what, pos = "channel "+nilChannel.FieldName(), pass.Flow.SitePos(owner)
		built = wiring.At(owner.Pos, "its owner is built without it")
	}
	pass.Report(report.Finding{
		Pos:    pos,
		Claims: report.Claims("nil", what),
		Message: fmt.Sprintf("%s is nil when it is watched at %s, so the controller fails as it starts; make it before the watch",
			what, pass.Where(watch.Origin)),
		Trace: pass.Trace(built, watch.Calls(), wiring.At(watch.Origin, "it is watched")),
	})
}

// checkOptional reports a channel that is made on one branch, and watched whichever was taken.
func checkOptional(pass *wiring.Pass, body *flow.FuncInfo, watch *summary.Event) {
	alternatives := watch.Subject().Refs
	made := slices.DeleteFunc(slices.Clone(alternatives), func(r domain.Ref) bool { return r.IsZero() })
	isOptional := len(made) == 1 && len(alternatives) > 1 && made[0].Kind == domain.Alloc
	isAlwaysWatched := !watch.Conditional && watch.Timing == summary.Now
	if !isOptional || !isAlwaysWatched || !mayBeSkipped(body, made[0].Atom, watch) {
		return
	}
	pass.Report(report.Finding{
		Pos:    pass.Flow.Local(watch.Pos),
		Claims: report.Claims("nil on a branch"),
		Message: fmt.Sprintf("channel is made only on the branch at %s, and is otherwise nil when it is watched at %s, so the controller fails as it starts; "+
			"always make it, or watch it only if it is not nil", pass.Where(made[0].Pos), pass.Where(watch.Origin)),
		Trace: pass.Trace(wiring.At(made[0].Pos, "the channel is made on one branch"), watch.Calls(), wiring.At(watch.Origin, "it is watched on all")),
	})
}

// mayBeSkipped reports whether a channel is made at most once, by this function itself, on a branch that
// control can pass by on its way to the watch.
func mayBeSkipped(body *flow.FuncInfo, channel *domain.Atom, watch *summary.Event) bool {
	birth, born := body.Birth(channel)
	if !born || channel.Arrival() != channel.Pos {
		return false
	}
	made, watched := body.Instruction(birth), body.Instruction(watch.Point)
	if made == nil || watched == nil {
		return false
	}
	return !made.Block().Dominates(watched.Block()) && !body.Repeats(birth)
}

func checkHandler(pass *wiring.Pass, source *summary.Event) {
	if handler := source.Subject(); handler.IsZero() && wiring.IsNew(handler) && len(source.Guards) == 0 {
		pass.Report(report.Finding{
			Pos:    pass.Flow.Local(source.Pos),
			Claims: report.Claims("nil handler"),
			Message: fmt.Sprintf("channel's source is made with a nil handler at %s, so the controller fails as it starts; "+
				"pass one, such as &handler.EnqueueRequestForObject{}",
				pass.Where(source.Origin)),
			Trace: pass.Trace(source.Calls(), wiring.At(source.Origin, "the source is made")),
		})
	}
}
