package leaselost

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// A continuation is what follows a campaign on its own goroutine, up to the first wait, in one function and in the
// callees that lead to the elector. Calls are taken to succeed.
type continuation struct {
	Traits   model.Traits    // of the statements
	Deferred model.Traits    // of the deferred calls of the functions that have returned
	Wait     report.Position // where the goroutine then waits, if it does
	// Ended says that callers add nothing to it, and EndedInCallee that this function did not either.
	Ended, EndedInCallee bool
	// Known says that the function knows all the hooks of the callbacks, and KnownInCallee that its callee did.
	Known, KnownInCallee bool
}

// Two more things that a continuation may do.
const (
	fails   = kube.FirstRuleTrait << iota // by returning an error
	repeats                               // the campaign, in a loop
)

// continuations has one for each campaign of each function, under the campaign's route.
var continuations = rulefact.NewPackageFact("leaselost", findContinuations)

func continuationOf(pass *wiring.Pass, campaign *summary.Event) continuation {
	return continuations.In(pass)[routeOf(pass, campaign, 0)][0]
}

// routeOf names the calls that lead to a campaign, but for the first few. So a callee's name for it is found among the caller's.
func routeOf(pass *wiring.Pass, campaign *summary.Event, skip int) string {
	var route strings.Builder
	for _, call := range campaign.Calls()[skip:] {
		fmt.Fprintln(&route, pass.Flow.Position(call.Pos))
	}
	fmt.Fprint(&route, pass.Flow.Position(campaign.Origin))
	return route.String()
}

func findContinuations(pass *wiring.Pass, imported map[string][]continuation) map[string][]continuation {
	type site struct {
		body     *flow.FuncInfo
		campaign *summary.Event
	}
	var sites []site
	for body, campaign := range pass.Events(kube.Campaign) {
		sites = append(sites, site{body, campaign})
	}
	// A callee's route is the shorter, so it comes first.
	slices.SortStableFunc(sites, func(a, b site) int { return len(a.campaign.Calls()) - len(b.campaign.Calls()) })
	own := map[string][]continuation{}
	for _, s := range sites {
		route := routeOf(pass, s.campaign, 0)
		own[route] = append(own[route], inCallee(pass, s.campaign, own, imported).in(pass, s.body, s.campaign))
	}
	return own
}

// inCallee returns the continuation that a campaign has in the function that it is inherited from.
func inCallee(pass *wiring.Pass, campaign *summary.Event, own, imported map[string][]continuation) continuation {
	if !campaign.Inherited {
		return continuation{}
	}
	for skip := range len(campaign.Calls()) {
		route := routeOf(pass, campaign, skip+1)
		if inner := slices.Concat(own[route], imported[route]); len(inner) > 0 {
			return inner[0]
		}
	}
	return continuation{Traits: model.CallsUnknown}
}

// in extends a callee's continuation to the end of a function.
func (c continuation) in(pass *wiring.Pass, body *flow.FuncInfo, campaign *summary.Event) continuation {
	c.EndedInCallee, c.KnownInCallee, c.Known = c.Ended, c.Known, c.Known || knowsHooks(pass, body, campaign)
	call := body.Instruction(campaign.Point)
	switch {
	case c.Ended || campaign.Timing != summary.Now:
		c.Ended = true
	case call == nil:
		c.Traits |= model.CallsUnknown // it is itself deferred
	default:
		wait, returns := c.follow(body, call)
		if body.Repeats(campaign.Point) {
			c.Traits |= repeats
		}
		if c.Wait, c.Ended = pass.Portable(domain.Pos(wait)), wait.IsValid(); returns && !c.Ended {
			c.Deferred |= body.DeferredTraits()
		}
	}
	if campaign.Relayed {
		c.Traits |= model.CallsUnknown
	}
	return c
}

// follow adds the traits of the statements after a call, on each path until it waits.
func (c *continuation) follow(body *flow.FuncInfo, call ssa.Instruction) (wait token.Pos, returns bool) {
	entered := map[*ssa.BasicBlock]bool{}
	var walk func(b *ssa.BasicBlock, from int)
	walk = func(b *ssa.BasicBlock, from int) {
		for i := from; i < len(b.Instrs); i++ {
			if store, ok := b.Instrs[i].(*ssa.Store); ok && code.IsError(store.Val.Type()) {
				continue // it only keeps a result
			}
			traits := body.TraitsAt(b, i)
			if onlyWaits(traits) && b.Instrs[i].Pos().IsValid() && b.Instrs[i] != call {
				wait = b.Instrs[i].Pos()
				return
			}
			c.Traits |= traits
			if ret, ok := b.Instrs[i].(*ssa.Return); ok {
				if returns = true; mayFailAnew(ret, call) {
					c.Traits |= fails
				}
			}
		}
		for _, next := range b.Succs {
			subject, zero := code.EdgeTest(b, next)
			onFailure := subject != nil && code.IsError(subject.Type()) && !zero
			if body.Takes(b, next) && !onFailure && !entered[next] {
				entered[next] = true
				walk(next, 0)
			}
		}
	}
	walk(call.Block(), slices.Index(call.Block().Instrs, call)+1)
	return wait, returns
}

func onlyWaits(traits model.Traits) bool {
	traits &^= model.NeverReturns | model.Lingers
	return traits == model.Waits || traits == kube.Joins
}

// mayFailAnew reports whether a return statement may give an error other than that of call.
func mayFailAnew(ret *ssa.Return, call ssa.Instruction) bool {
	if len(ret.Results) == 0 || !code.IsError(ret.Results[len(ret.Results)-1].Type()) {
		return false
	}
	err := code.Unspilled(ret.Results[len(ret.Results)-1])
	own, _ := call.(ssa.Value)
	return !code.IsZero(err) && err != own
}
