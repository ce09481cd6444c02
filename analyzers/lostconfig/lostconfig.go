package lostconfig

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/analysis"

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
func New() *analysis.Analyzer { return wiring.NewRule("lostconfig", doc, check) }

// A cause is why writes are lost. Those with one cause give one finding.
type cause struct {
	config *domain.Atom
	// Before the write, manager was made from the config and client was built from it. After it,
	// paired takes the config beside an HTTP client. Each may be nil.
	manager, client, paired *summary.Event
	isWarning               bool
}

func check(pass *wiring.Pass) {
	pass.NoteUnknown(model.Write, func(write *summary.Event) wiring.Inputs {
		if !restconfig.IsConfigWrite(write) {
			return nil
		}
		return wiring.Inputs{"the config that is written to": events.AccessOf(write).Pointer}
	})
	for _, body := range pass.Flow.Funcs {
		var causes []cause
		lost := map[cause][]*summary.Event{}
		for write := range body.Of(model.Write) {
			if c, isLost := whyLost(pass, body, write); isLost {
				if lost[c] == nil {
					causes = append(causes, c)
				}
				lost[c] = append(lost[c], write)
			}
		}
		for _, c := range causes {
			pass.Report(c.finding(pass, lost[c]))
		}
	}
}

// whyLost reports whether a write is lost on each of the configs that it may be made to.
func whyLost(pass *wiring.Pass, body *flow.FuncInfo, write *summary.Event) (c cause, isLost bool) {
	field, isConfig := restconfig.FieldOf(write)
	fillsLiteral := write.InLiteral && events.AccessOf(write).Before.IsZero()
	if !isConfig || fillsLiteral || isRedaction(pass, write, field) {
		return cause{}, false
	}
	if (restconfig.Config{Body: body, Value: events.AccessOf(write).Before}).HadAtFirst(field, events.AccessOf(write).Value) {
		return cause{}, false // it puts back what was there
	}
	if events.AccessOf(write).Value.All(func(r domain.Ref) bool { return r.Label == kube.DefaultAgent }) {
		return cause{}, false // clients have it anyway
	}
	for _, pointer := range events.AccessOf(write).Pointer.Refs {
		if pointer.IsZero() {
			continue
		}
		if c, isLost = whyLostOn(pass, body, write, field, pointer); !isLost {
			break
		}
	}
	return c, isLost
}

func whyLostOn(pass *wiring.Pass, body *flow.FuncInfo, write *summary.Event, field restconfig.ConfigField, pointer domain.Ref) (cause, bool) {
	if pointer.SeenInCallee {
		return cause{}, false // a callee that makes a config does not know which settings each caller needs
	}
	c := cause{config: pointer.Atom}
	for e := range body.Of(kube.UseConfig, kube.CopyConfig, kube.KeepConfig, kube.ManageConfig, model.Read) {
		switch {
		case !e.Subject().Has(c.config):
		case field.Role() == restconfig.RoleTransport && e.Kind == kube.UseConfig && restconfig.BringsClient(body, e):
			if body.MayPrecede(write, e, c.config) {
				c.paired = e
			}
		case sees(pass, body, e, write, field, c.config):
			return cause{}, false
		case e.Kind == kube.ManageConfig && body.MayPrecede(e, write, c.config):
			c.manager = e
		case e.Kind == kube.UseConfig && body.MayPrecede(e, write, c.config):
			if write.Inherited && e.Pos == write.Pos {
				return cause{}, false // a helper that puts back what it changed
			}
			c.client = e
		}
	}
	if _, viaGetter := restconfig.Getter(pass.Pass, body, pointer); c.manager != nil && viaGetter {
		// Whoever builds a client from GetConfig later does see it. Other fields are sharedconfig's.
		c.isWarning = true
		return c, field.Role() == restconfig.RoleRateLimit && !write.Inherited
	}
	_, escapes := body.Escapes(c.config)
	return c, c.config.Kind == domain.Alloc && !escapes && !body.IsShared(c.config)
}

// sees reports whether an event can observe a write.
func sees(pass *wiring.Pass, body *flow.FuncInfo, e, write *summary.Event, field restconfig.ConfigField, config *domain.Atom) bool {
	switch e.Kind {
	case model.Read:
		if read, _ := restconfig.FieldOf(e); !read.Overlaps(field) {
			return false
		}
	case kube.KeepConfig:
		return !isBaked(field)
	case kube.ManageConfig:
		// Older managers keep the pointer, and build clients from it when they need them.
		version := pass.ModuleVersion(kube.Runtime)
		return version != "" && semver.Compare(version, "v0.15.1") < 0
	}
	return body.MayPrecede(write, e, config)
}

func (c cause) finding(pass *wiring.Pass, writes []*summary.Event) report.Finding {
	var fields []restconfig.ConfigField
	var written []domain.Hop
	slices.SortStableFunc(writes, func(a, b *summary.Event) int { return int(a.Pos - b.Pos) })
	for _, write := range writes {
		field, _ := restconfig.FieldOf(write)
		fields = append(fields, field)
		written = slices.Concat(written, write.Calls(), wiring.At(write.Origin, field.String()+" is set"))
	}
	finding := report.Finding{Pos: pass.WritePos(writes[0]), Claims: report.Claims("lost", restconfig.FieldNames(fields)...)}
	made, subject := wiring.At(c.config.Root.Pos, "the config comes from here"), restconfig.FieldList(fields)
	switch {
	case c.manager != nil:
		finding.Message = fmt.Sprintf("%s set after the manager was made at %s, and its clients use a private copy of the config; "+
			"move the write before that call",
			subject, pass.Where(c.manager.Pos))
		finding.Trace = pass.Trace(made, wiring.At(c.manager.Origin, "the manager copies it"), written)
	case c.paired != nil:
		finding.Message = fmt.Sprintf("%s set on a config that is only passed beside an HTTP client, at %s, "+
			"and that client's settings win; build the client from this config",
			subject, pass.Where(c.paired.Pos))
		finding.Trace = pass.Trace(made, written, c.paired.Calls(), wiring.At(c.paired.Origin, "it is paired with a client that was built without that"))
	case c.client != nil:
		finding.Message = fmt.Sprintf("%s set after the last client was built from this config at %s, so no client sees it; move the write before that call",
			subject, pass.Where(c.client.Pos))
		finding.Trace = pass.Trace(made, c.client.Calls(), wiring.At(c.client.Origin, "a client is built from it"), written)
	default:
		finding.Message = fmt.Sprintf("%s set on a config that is never used afterwards (from %s); "+
			"pass this config to the client, not a fresh load or the original",
			subject, pass.Where(domain.Pos(pass.Flow.SitePos(c.config))))
		finding.Trace = pass.Trace(made, written)
	}
	if c.isWarning {
		finding.Severity = report.Warning
	}
	return finding
}
