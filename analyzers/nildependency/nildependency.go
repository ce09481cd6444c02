package nildependency

import (
	_ "embed"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("nildependency", doc, check) }

// A gap is a field that was left out, with a use of it.
type gap struct {
	field domain.Ref
	use   *summary.Event
}

func (g gap) owner() *domain.Atom { return g.field.Root.Parent }
func (g gap) name() string        { return strings.Join(g.field.Path(), ".") }

// isMistake leaves out nil values that are no field of an object, and fields that a manager fills.
func (g gap) isMistake(pass *wiring.Pass) bool {
	if g.field.Kind != domain.Field || g.field.FieldName() == model.Element || g.owner() == nil {
		return false
	}
	return g.concernsReconciler(pass) && !slices.ContainsFunc(injectors(pass.ModuleVersion), func(method string) bool {
		return pass.Flow.Method(g.owner(), method) != nil
	})
}

// concernsReconciler reports whether a registered Reconcile or webhook uses the field, or another method of its
// reconciler does. Other types often have fields for modes that an instance never enters, and so has a
// reconciler that is called by hand for one known request.
func (g gap) concernsReconciler(pass *wiring.Pass) bool {
	if kube.ServesRequests(g.use.Entry) {
		return true
	}
	return !slices.ContainsFunc(g.use.Calls(), callsReconcile) && pass.Flow.Method(g.owner(), "Reconcile") != nil
}

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.Register, func(e *summary.Event) wiring.Inputs {
		register := events.RegisterOf(e)
		return wiring.Inputs{"the reconciler that is registered": register.Reconciler, "the fields of the reconciler that is registered": register.Content}
	})
	var places []token.Pos
	gaps := map[token.Pos][]gap{}
	for _, body := range pass.Flow.Funcs {
		wired := wiredIn(body)
		for use := range body.Of(model.Invoke, kube.NeedScheme, kube.NeedConfig) {
			dependency := wired.trust(use.Subject())
			if !dependency.IsZero() || use.ControlDependent || slices.ContainsFunc(use.Guards, wired.rulesOut) {
				continue
			}
			for field := range wiring.NewIn(dependency) {
				found := gap{field, use}
				if !found.isMistake(pass) {
					continue
				}
				pos := pass.Flow.SitePos(found.owner())
				if gaps[pos] == nil {
					places = append(places, pos)
				}
				if !slices.ContainsFunc(gaps[pos], func(g gap) bool { return g.name() == found.name() }) {
					gaps[pos] = append(gaps[pos], found)
				}
			}
		}
	}
	for _, pos := range places {
		reportGaps(pass, pos, gaps[pos])
	}
}

// reportGaps makes one finding of all that an instance lacks. The trace leads to the first use.
func reportGaps(pass *wiring.Pass, pos token.Pos, gaps []gap) {
	first := gaps[0]
	owner := first.owner().Type()
	if owner = model.BareName(owner); owner == "" {
		owner = "struct"
	}
	var names, missing []string
	for _, g := range gaps {
		names = append(names, g.name())
		missing = append(missing, fmt.Sprintf("%s (used at %s)", g.name(), pass.Where(g.use.Origin)))
	}
	remedy := "set the field"
	if len(gaps) > 1 {
		remedy += "s"
	}
	pass.Report(report.Finding{
		Pos:     pos,
		Claims:  report.Claims("nil", names...),
		Message: fmt.Sprintf("%s is built without %s, so the controller panics on a nil pointer; %s", owner, strings.Join(missing, " and "), remedy),
		Trace: pass.Trace(wiring.At(first.owner().Pos, owner+" is built without "+first.name()),
			first.field.Hops(), first.use.Calls(), wiring.At(first.use.Origin, "the nil "+first.name()+" is used")),
	})
}
