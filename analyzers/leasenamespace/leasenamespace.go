package leasenamespace

import (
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
	reported, observed := map[*domain.Atom]bool{}, events.ObservedLocks(pass.Flow)
	pass.NoteUnknown(wiring.Input{Kind: kube.Lock, Arg: 1, What: "the namespace of the lock"})
	for _, body := range pass.Flow.Funcs {
		for event := range body.Of(kube.Lock) {
			lock := events.LockOf(event)
			fixed := lock.Namespace.All(func(r domain.Ref) bool { return r.Kind == domain.Const || r.IsZero() })
			if lock.Enabled.IsZero() || lock.Supplied.IsSet() || !fixed && !defaults || observed[event.Origin] {
				continue
			}
			if origin, found := otherConstant(event); found && !reported[origin.Atom] {
				reported[origin.Atom] = true
				pass.Report(constantFinding(pass, event, origin, fixed))
			}
			for _, route := range routesTo(pass, lock) {
				if !reported[route.origin.Atom] {
					reported[route.origin.Atom] = true
					pass.Report(finding(pass, event, route, fixed))
				}
			}
		}
	}
}

// A route is one way in which kube-system reaches a lock.
type route struct {
	origin domain.Ref
	// onward are the hops after a gap in the flow, such as a look-up by name.
	onward []domain.Hop
}

// routesTo returns the routes that are first complete in this event.
func routesTo(pass *wiring.Pass, lock kube.LockSettings[domain.Value]) []route {
	var routes []route
	add := func(onward []domain.Hop, origins ...domain.Ref) {
		for _, origin := range origins {
			if isSystem(origin) {
				routes = append(routes, route{origin, onward})
			}
		}
	}
	for _, r := range lock.Namespace.Refs {
		switch {
		case r.SeenInCallee || r.NotEqual:
		case r.Kind == domain.Const:
			add(nil, r)
		case r.IsZero():
			add(r.Hops(), lock.Fallback.Refs...)
		case r.Label == kube.NamedSetting:
			add(slices.Concat(wiring.At(r.Pos, fmt.Sprintf("looked up as %q", r.Name)), r.Hops()), defaultsNamed(pass, r.Name)...)
		case r.Root.Label == kube.DecodedSettings:
			key := keyOf(pass, r.Atom)
			add(slices.Concat(wiring.At(r.Root.Pos, fmt.Sprintf("decoded from %q", key)), r.Hops()), defaultsNamed(pass, key)...)
		default:
			add(r.Hops(), pass.Flow.Defaults(r.Atom).Refs...)
		}
	}
	return routes
}

func isSystem(r domain.Ref) bool { return r.Kind == domain.Const && r.Name == kube.SystemNamespace }

func finding(pass *wiring.Pass, lock *summary.Event, route route, fixed bool) report.Finding {
	origin := route.origin
	severity := report.Warning
	if fixed {
		severity = report.Error
	}
	source, declared := origin.Pos, []domain.Hop(nil)
	if origin.Declared != 0 && origin.Label != namespaceSystem {
		source, declared = origin.Declared, wiring.At(origin.Declared, `"kube-system" is declared`)
	}
	pos := pass.Flow.Local(origin.Pos)
	if !pos.IsValid() {
		pos = lastLocalStep(pass, lock)
	}
	return report.Finding{
		Pos:      pos,
		Severity: severity,
		Message: fmt.Sprintf("leader-election namespace %s kube-system (from %s, for the lock at %s), where the controller may have no rights; use the pod's own namespace",
			wording(fixed), pass.Where(source), pass.Where(lock.Origin)),
		Trace: pass.Trace(declared, wiring.At(origin.Pos, `"kube-system" is used`), origin.Hops(), route.onward,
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
