package triggerchan

import (
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// webhookSends has the webhookSend of each channel whose maker sees all its uses, under the place where it is made. It is
// often a caller, in another package, that knows whether a leader is elected.
var webhookSends = rulefact.NewPackageFact("sends of webhooks", findWebhookSends)

func findWebhookSends(pass *wiring.Pass, _ map[string][]report.Position) map[string][]report.Position {
	sends := map[string][]report.Position{}
	for _, body := range pass.Flow.Funcs {
		for _, channel := range body.Allocs {
			if channel.Label != kube.TriggerChan || channel.Arrival() != channel.Pos {
				continue
			}
			if send := webhookSend(body, channel); send != 0 {
				sends[pass.Flow.Position(channel.Pos).String()] = []report.Position{pass.Portable(send)}
			}
		}
	}
	return sends
}

// webhookSend returns where a webhook waits to send on a channel that one controller alone reads, or 0.
func webhookSend(body *flow.FuncInfo, channel *domain.Atom) domain.Pos {
	uses, known := body.Uses(channel)
	hasOneReader := uses.Count(kube.Watch, model.Receive) == 1 && uses.Count(kube.WatchFor) == 1
	if i := slices.IndexFunc(uses.Events, blocksWebhook); known && hasOneReader && i >= 0 {
		return uses.Events[i].Origin
	}
	return 0
}

// blocksWebhook leaves out a send in a select or a goroutine, and one behind a test, which may ask who leads.
func blocksWebhook(send *summary.Event) bool {
	if send.Kind != model.Send || !kube.IsWebhook(send.Entry) {
		return false
	}
	isPlain := send.Arg(1).IsEmpty() && send.Subject().Only() != nil
	return isPlain && send.Timing == summary.Later && !send.Conditional
}

// checkFollowers reports a channel that every replica's webhook sends on, and only the leader's controller reads.
func checkFollowers(pass *wiring.Pass, body *flow.FuncInfo, watch *summary.Event) {
	args := events.WatchForOf(watch)
	channel := asBuilt(args.Channel).Only()
	if channel == nil || !isLeaderOnly(args) {
		return
	}
	var send domain.Pos
	if slices.Contains(body.Allocs, channel) {
		send = webhookSend(body, channel)
	} else if below := webhookSends.In(pass)[pass.Flow.Position(channel.Pos).String()]; below != nil {
		send = pass.PosOf(below[0])
	}
	if send == 0 {
		return
	}
	pass.Report(report.Finding{
		Pos: pass.Flow.Local(send, watch.Origin, watch.Pos),
		Message: fmt.Sprintf("channel is sent on at %s by a webhook, which runs on every replica, and is watched at %s only on the leader, "+
			"so the other replicas block once its buffer is full; watch the objects that the webhook admits, "+
			"or set the controller's NeedLeaderElection to false", pass.Where(send), pass.Where(watch.Origin)),
		Claims: report.Claims("unread on followers"),
		Trace: pass.Trace(wiring.At(channel.Pos, "the channel is made"), watch.Calls(), wiring.At(watch.Origin, "the leader watches it"),
			wiring.At(send, "every replica sends on it")),
	})
}

// isLeaderOnly reports whether election is on, or a flag turns it on, and no option starts the sources elsewhere.
func isLeaderOnly(watch events.WatchFor) bool {
	mayElect := slices.ContainsFunc(watch.Elects.Refs, func(r domain.Ref) bool { return r.Kind == domain.Const || r.Label == kube.Setting })
	return mayElect && asBuilt(watch.OnFollowers).IsZero()
}

// asBuilt leaves out what unknown code may have stored. It cannot change what a manager or a source was built with.
func asBuilt(v domain.Value) domain.Value {
	return v.Edit(func(r *domain.Ref) bool { return r.Root.Kind != domain.Havoc })
}
