package leasenamespace

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer {
	var defaults bool
	rule := wiring.NewRule("leasenamespace", doc, func(pass *wiring.Pass) { check(pass, defaults) })
	rule.Flags.BoolVar(&defaults, "defaults", true, "also report a default that users can override")
	return rule
}

func check(pass *wiring.Pass, defaults bool) {
	reported, observed := map[domain.Pos]bool{}, events.ObservedLocks(pass.Flow)
	pass.NoteUnknown(kube.Lock, func(e *summary.Event) wiring.Inputs {
		return wiring.Inputs{"the namespace of the lock": events.LockOf(e).Namespace}
	})
	for _, body := range pass.Flow.Funcs {
		for event := range body.Of(kube.Lock) {
			lock := events.LockOf(event)
			fixed := lock.Namespace.All(func(r domain.Ref) bool { return r.Kind == domain.Const || r.IsZero() })
			isUnused := lock.Enabled.IsZero() || lock.Supplied.IsSet() || observed[event.Origin]
			if isWanted := fixed || defaults; isUnused || !isWanted {
				continue
			}
			if isOffInCallers(pass, event) || runsOnlyOutsidePod(pass, body, 0) {
				continue
			}
			if origin, found := otherConstant(event); found && !reported[origin.Pos] {
				reported[origin.Pos] = true
				pass.Report(constantFinding(pass, event, origin, fixed))
			}
			for _, route := range routesTo(pass, lock) {
				if !reported[route.origin] {
					reported[route.origin] = true
					pass.Report(finding(pass, event, route, fixed))
				}
			}
		}
	}
}

// isOffInCallers reports whether the package has all the callers that can turn an election on, and each turns it off.
func isOffInCallers(pass *wiring.Pass, lock *summary.Event) (isOff bool) {
	called := pass.SeenByCallers()
	for body, e := range pass.Events(kube.Lock) {
		if e.Origin != lock.Origin {
			continue
		}
		isOutermost := !called[e.Pos] || body.Object != nil && !pass.IsPrivate(body.Object.Name())
		if isOutermost && !events.LockOf(e).Enabled.IsZero() {
			return false
		}
		isOff = isOff || isOutermost
	}
	return isOff
}

// A route is one way in which kube-system reaches a lock.
type route struct {
	origin   domain.Pos // where the constant is used
	declared domain.Pos // where the program declares it, if it does
	hops     []domain.Hop
}

// routesFrom starts one for each of these values that is kube-system.
func routesFrom(values ...domain.Ref) (routes []route) {
	for _, r := range values {
		if isSystem(r) && r.Label == namespaceSystem {
			routes = append(routes, route{origin: r.Pos, hops: r.Hops()})
		} else if isSystem(r) {
			routes = append(routes, route{r.Pos, r.Declared, r.Hops()})
		}
	}
	return routes
}

// routesTo returns the routes that are first complete in this event.
func routesTo(pass *wiring.Pass, lock kube.LockSettings[domain.Value]) (routes []route) {
	// onward are the hops after a gap in the flow, such as a look-up by name.
	add := func(starts []route, onward ...[]domain.Hop) {
		for _, r := range starts {
			r.hops = slices.Concat(r.hops, slices.Concat(onward...))
			routes = append(routes, r)
		}
	}
	for r := range wiring.NewIn(lock.Namespace) {
		switch {
		case r.NotEqual:
		case r.Kind == domain.Const:
			add(routesFrom(r))
		case r.IsZero():
			add(routesFrom(lock.Fallback.Refs...), r.Hops())
		case r.Label == kube.NamedSetting:
			add(routesToLookUp(pass, r.Atom), wiring.At(r.Pos, fmt.Sprintf("looked up as %q", r.Name)), r.Hops())
		case r.Root.Label == kube.DecodedSettings:
			key := keyOf(pass, r.Atom)
			add(routesFrom(defaultsNamed(pass, key)...), wiring.At(r.Root.Pos, fmt.Sprintf("decoded from %q", key)), r.Hops())
		default:
			add(routesToField(pass, r.Atom), r.Hops())
		}
	}
	return routes
}

func isSystem(r domain.Ref) bool { return r.Kind == domain.Const && r.Name == kube.SystemNamespace }

func finding(pass *wiring.Pass, lock *summary.Event, route route, fixed bool) report.Finding {
	severity := report.Warning
	if fixed {
		severity = report.Error
	}
	pos := pass.Flow.Local(route.origin)
	if !pos.IsValid() {
		pos = lastLocalStep(pass, lock)
	}
	return report.Finding{
		Pos:      pos,
		Severity: severity,
		Message: fmt.Sprintf("leader-election namespace %s kube-system (from %s, for the lock at %s), "+
			"where the controller may have no rights; use the pod's own namespace",
			wording(fixed), pass.Where(cmp.Or(route.declared, route.origin)), pass.Where(lock.Origin)),
		Trace: pass.Trace(wiring.At(route.declared, `"kube-system" is declared`), wiring.At(route.origin, `"kube-system" is used`), route.hops,
			wiring.At(lock.Origin, "it is the namespace of the lock")),
	}
}

// lastLocalStep returns the place in this package that is nearest to the lock: one of a value's hops, or else a call.
func lastLocalStep(pass *wiring.Pass, lock *summary.Event, hops ...domain.Hop) token.Pos {
	var steps []domain.Pos
	for _, hop := range slices.Backward(hops) {
		steps = append(steps, hop.Pos)
	}
	steps = append(steps, lock.Origin)
	for _, call := range slices.Backward(lock.Calls()) {
		steps = append(steps, call.Pos)
	}
	return pass.Flow.Local(append(steps, lock.Pos)...)
}
