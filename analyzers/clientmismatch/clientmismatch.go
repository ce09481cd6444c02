package clientmismatch

import (
	_ "embed"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("clientmismatch", doc, check) }

var pairings = []model.EventKind{kube.PairClient, kube.PairOptionalClient, kube.PairMapper, kube.PairReader, kube.PairElection}

func check(pass *wiring.Pass) {
	for _, kind := range pairings {
		pass.NoteUnknown(kind, func(e *summary.Event) wiring.Inputs {
			pair := events.PairOf(e)
			return wiring.Inputs{"the config of a pair": pair.Config, "what a part of a pair was built from": pair.PartConfig}
		})
	}
	called := pass.SeenByCallers()
	pass.Judge(func(body *flow.FuncInfo, e *summary.Event) (report.Finding, bool) {
		args := events.PairOf(e)
		finding, wrong := pair{
			pass: pass, event: e, part: args.Part,
			config: restconfig.Config{Body: body, Value: args.Config}, builtFrom: restconfig.Config{Body: body, Value: args.PartConfig},
			hasCallers: called[e.Pos] && pass.Flow.Local(e.Pos).IsValid(),
		}.judge()
		return placed(pass, finding, e), wrong
	}, pairings...)
}

// placed puts a finding where the wrong pair is passed. A callback is passed nothing where it is
// registered, so there the line to edit is the pairing itself.
func placed(pass *wiring.Pass, finding report.Finding, e *summary.Event) report.Finding {
	finding.Pos = pass.Flow.Local(e.Pos)
	switch pairing := pass.Flow.Local(e.Origin); {
	case e.Timing == summary.Later && pairing.IsValid():
		finding.Pos, finding.Via = pairing, finding.Pos
	case e.Pos != e.Origin:
		finding.Message += "; they are paired at " + pass.Where(e.Origin)
	}
	return finding
}

// A pair is a config, and a part beside it that was built from a config too.
type pair struct {
	pass       *wiring.Pass
	event      *summary.Event
	config     restconfig.Config
	part       domain.Value
	builtFrom  restconfig.Config
	hasCallers bool // they know more, so what is only likely here is left to them
}

func (p pair) judge() (report.Finding, bool) {
	switch p.event.Kind {
	case kube.PairElection:
		return p.election()
	case kube.PairMapper:
		return p.otherCluster("REST mapper", "kinds are looked up on the wrong server")
	case kube.PairReader:
		return p.otherCluster("cache reader", "reads and writes go to different servers")
	}
	for _, test := range []func() (report.Finding, bool){p.otherConfig, p.blank, p.changed} {
		if finding, wrong := test(); wrong {
			return finding, true
		}
	}
	return report.Finding{}, false
}

const rebuild = "build the client from this config with rest.HTTPClientFor"

func (p pair) otherConfig() (report.Finding, bool) {
	own, other, differ := p.differ(unrelated)
	if !differ {
		return report.Finding{}, false
	}
	return p.finding(report.Claims("other config"), "HTTP client", p.origins("HTTP client", own, other),
		"HTTP client was built from another config: it has the CA and credentials of %s, and they win over those of %s; "+rebuild,
		other.Describe(p.pass.Where), own.Describe(p.pass.Where))
}

func (p pair) otherCluster(part, harm string) (report.Finding, bool) {
	own, other, differ := p.differ(separate)
	if !differ {
		return report.Finding{}, false
	}
	return p.finding(report.Claims("other cluster", part), part, p.origins(part, own, other),
		"%s belongs to another cluster: it was built from %s and is paired with %s, so %s; build it from this config",
		part, other.Describe(p.pass.Where), own.Describe(p.pass.Where), harm)
}

// differ looks for an origin on one side that is none of those on the other. A config and a part
// that are chosen together on each branch have none.
func (p pair) differ(least difference) (own, other restconfig.Origin, found bool) {
	if p.hasCallers {
		least++
	}
	mayBeOne := func(a, b restconfig.Origin) bool {
		difference := compareOrigins(a, b)
		return difference < least || difference == unrelated && p.mayHaveCallers()
	}
	isNoneOf := func(origin restconfig.Origin, others []restconfig.Origin) bool {
		return len(others) > 0 && !slices.ContainsFunc(others, func(other restconfig.Origin) bool { return mayBeOne(origin, other) })
	}
	owns, others := p.config.Origins(), p.builtFrom.Origins()
	for _, other := range others {
		if isNoneOf(other, owns) && !p.isPooled() {
			return owns[0].InEvent(p.event), other.InEvent(p.event), true
		}
	}
	for _, own := range owns {
		if isNoneOf(own, others) && !p.mayBeAbsent() {
			return own.InEvent(p.event), others[0].InEvent(p.event), true
		}
	}
	return own, other, false
}

// mayHaveCallers reports whether the function has, or will have, callers that are not in sight.
// They often take the config from the very cluster that they pass beside it, so the pair is left to them.
func (p pair) mayHaveCallers() bool {
	function, _ := code.InnermostFunction(p.pass.Syntax(p.pass.Flow.Local(p.event.Pos)))
	declared, ok := function.(*ast.FuncDecl)
	isInProgram := p.pass.Pkg.Name() == "main" || strings.Contains(p.pass.Pkg.Path()+"/", "/internal/")
	if isPlain := ok && declared.Recv == nil; !isPlain || isInProgram {
		return true
	}
	object := p.pass.TypesInfo.Defs[declared.Name]
	return object.Exported() || slices.Contains(slices.Collect(maps.Values(p.pass.TypesInfo.Uses)), object)
}

// isPooled reports whether one statement built the part for this config and for others. The flow
// merges the entries of a cache by cluster, whose key keeps them apart.
func (p pair) isPooled() bool {
	made := slices.DeleteFunc(slices.Clone(p.part.Refs), func(r domain.Ref) bool { return r.Kind != domain.Alloc })
	return len(made) > 1 && p.builtFrom.Overlaps(p.config.Value) &&
		!slices.ContainsFunc(made, func(r domain.Ref) bool { return r.Pos != made[0].Pos })
}

// mayBeAbsent reports whether there is a branch with no part, on which the library builds its own.
func (p pair) mayBeAbsent() bool {
	return slices.ContainsFunc(p.part.Refs, func(r domain.Ref) bool { return r.IsZero() })
}

func (p pair) blank() (report.Finding, bool) {
	var what string
	switch transport := events.PairOf(p.event).Transport; {
	case len(p.config.Refs) == 0 || mayBePlain(p.config):
	case p.builtFrom.Overlaps(p.config.Value) && !p.config.IsZero():
		// One branch builds it from this config, so the other is for configs that need nothing, as in HTTPClientFor.
	case p.part.IsZero() && p.event.Kind == kube.PairClient:
		what = "nil"
	case slices.ContainsFunc(p.part.Refs, func(r domain.Ref) bool { return restconfig.IsDefaultClient(r.Atom) }) &&
		slices.ContainsFunc(transport.Refs, func(r domain.Ref) bool { return restconfig.IsDefaultTransport(r.Atom) }):
		what = "http.DefaultClient"
	case transport.All(func(r domain.Ref) bool { return r.IsZero() || restconfig.IsDefaultTransport(r.Atom) }):
		what = "a client with no transport of its own"
	}
	if what == "" {
		return report.Finding{}, false
	}
	return p.finding(report.Claims("blank"), "HTTP client", p.part.Refs[0].Hops(),
		"HTTP client is blank: %s has none of the config's CA and credentials, and the config's are not read; "+rebuild, what)
}

func (p pair) changed() (report.Finding, bool) {
	isKnown := func(o restconfig.Origin) bool { return o.Kind != restconfig.FromUnknown || p.config.Has(o.Ref.Atom) }
	origins := p.builtFrom.Origins()
	if len(origins) == 0 || p.mayBeAbsent() || slices.ContainsFunc(origins, func(o restconfig.Origin) bool { return !isKnown(o) }) {
		return report.Finding{}, false
	}
	field, value, found := identityChange(p.config, p.builtFrom)
	if !found {
		return report.Finding{}, false
	}
	return p.finding(report.Claims("stale", fmt.Sprint(field)), "HTTP client", slices.Concat(p.built("HTTP client"), value.Hops()),
		"HTTP client was built without the change to %s, so requests ignore it; "+rebuild, field)
}

// origins traces the part and the config from where they came.
func (p pair) origins(part string, own, other restconfig.Origin) []domain.Hop {
	return slices.Concat(wiring.At(other.Pos(), "the "+part+"'s config comes from here"), p.built(part),
		wiring.At(own.Pos(), "the other config comes from here"))
}

func (p pair) built(part string) []domain.Hop {
	for _, r := range p.part.Refs {
		if r.Kind == domain.Alloc {
			return slices.Concat(wiring.At(r.Pos, "the "+part+" is obtained"), r.Hops())
		}
	}
	return nil
}

func (p pair) finding(claims []report.Claim, part string, hops []domain.Hop, format string, args ...any) (report.Finding, bool) {
	return report.Finding{
		Claims:  claims,
		Message: fmt.Sprintf(format, args...),
		Trace:   p.pass.Trace(hops, p.event.Calls(), wiring.At(p.event.Origin, "the config is paired with the "+part)),
	}, true
}
