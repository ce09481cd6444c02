package leasenamespace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// otherConstant returns the one namespace, other than kube-system, that a lock has wherever its pod
// runs. A plain name that the program passes from function to function is taken to be chosen with care.
func otherConstant(lock *summary.Event) (domain.Ref, bool) {
	alternatives := events.LockOf(lock).Namespace.Refs
	chosen := slices.DeleteFunc(slices.Clone(alternatives), func(r domain.Ref) bool { return r.Label == kube.Setting })
	isOtherConstant := len(chosen) == 1 && chosen[0].Kind == domain.Const && !isSystem(chosen[0])
	if !isOtherConstant || !wiring.IsNew(domain.Value{Refs: chosen}) {
		return domain.Ref{}, false
	}
	r := chosen[0]
	isAtHand := !lock.Inherited && !slices.ContainsFunc(r.Hops(), func(hop domain.Hop) bool {
		return hop.Action != domain.StoredIn || !strings.Contains(hop.Subject, "Namespace") && !strings.HasSuffix(hop.Subject, "Meta")
	})
	isInstallation := strings.HasSuffix(r.Name, "-system") || r.Name == "default"
	return r, isAtHand || isInstallation || len(chosen) < len(alternatives)
}

func constantFinding(pass *wiring.Pass, lock *summary.Event, origin domain.Ref, fixed bool) report.Finding {
	return report.Finding{
		Pos:      lastLocalStep(pass, lock, origin.Hops()...),
		Severity: report.Warning,
		Message: fmt.Sprintf("leader-election namespace %s %q (from %s, for the lock at %s), "+
			"so an installation in any other namespace has no rights to its lease; use the pod's own namespace",
			wording(fixed), origin.Name, pass.Where(origin.Pos), pass.Where(lock.Origin)),
		Trace: pass.Trace(wiring.At(origin.Pos, "the namespace is chosen"), origin.Hops(), wiring.At(lock.Origin, "it is the namespace of the lock")),
	}
}

func wording(fixed bool) string {
	if fixed {
		return "is hard-coded to"
	}
	return "defaults to"
}
