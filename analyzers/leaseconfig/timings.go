package leaseconfig

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A timing is one of an election's three durations.
type timing struct {
	name            string
	value           time.Duration
	known, implicit bool
	news            bool
	origin          []domain.Hop
}

func (t timing) String() string {
	if t.implicit {
		return fmt.Sprintf("%s (%s, the default)", t.name, t.value)
	}
	return fmt.Sprintf("%s (%s)", t.name, t.value)
}

func timingOf(name string, given, value domain.Value, fallback time.Duration) timing {
	t := timing{name: name, news: wiring.IsNew(given, value)}
	switch constant := value.Only(); {
	case given.IsZero():
		t.value, t.known, t.implicit = fallback, true, true
	case !given.IsSet():
	case value.IsZero():
		t.known = true
	case constant != nil && constant.Kind == domain.Const:
		nanoseconds, err := strconv.ParseInt(constant.Name, 10, 64)
		t.value, t.known, t.origin = time.Duration(nanoseconds), err == nil, originOf(value.Refs[0], name)
	}
	return t
}

func checkTimings(pass *wiring.Pass, e *summary.Event) {
	given := events.TimingsOf(e)
	if given.Enabled.IsZero() {
		return
	}
	lease := timingOf("LeaseDuration", given.LeaseIsSet, given.Lease, kube.DefaultLeaseDuration)
	renew := timingOf("RenewDeadline", given.RenewIsSet, given.Renew, kube.DefaultRenewDeadline)
	retry := timingOf("RetryPeriod", given.RetryIsSet, given.Retry, kube.DefaultRetryPeriod)
	refuse := func(origin []domain.Hop, problem string) {
		reportAt(pass, e, report.Claims("timings"), origin, problem+", or client-go refuses to start the election")
	}
	for _, t := range []timing{lease, renew, retry} {
		if t.known && t.value <= 0 {
			if t.news && !isCalleesChoice(given.Enabled) {
				refuse(t.origin, fmt.Sprintf("%s must be greater than zero", t))
			}
			return
		}
	}
	switch {
	case firstComparable(lease, renew) && lease.value <= renew.value:
		refuse(slices.Concat(lease.origin, renew.origin), fmt.Sprintf("%s must be greater than %s", lease, renew))
	case firstComparable(renew, retry) && renew.value <= time.Duration(jitterFactor*float64(retry.value)):
		refuse(slices.Concat(renew.origin, retry.origin), fmt.Sprintf("%s must be greater than %v times %s", renew, jitterFactor, retry))
	}
}

// firstComparable reports whether both timings are known here, and were not in a callee.
func firstComparable(a, b timing) bool {
	areKnown := a.known && b.known
	return areKnown && (a.news || b.news)
}
