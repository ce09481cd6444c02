package install

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// This file compares the webhooks that an install sends to a container with those that its binary serves.

// WebhookPath is the rule. Its analyzer judges markers, one binary at a time.
const WebhookPath = "webhookpath"

// A configured is one webhook of an install.
type configured struct {
	inventory.Route
	name string
	in   *manifest.Object
	// port is the container's, or 0 if that is not known.
	port int
}

// webhooksTo returns those that the server sends to a container, and any that may go to another container of its pod.
func webhooksTo(r *run) (own []configured, mayBeOthers int) {
	containers := r.workload.Pod().Running()
	if !slices.ContainsFunc(containers, func(other manifest.Container) bool { return other.Name == r.container.Name }) {
		return nil, 0 // it is an init container
	}
	for _, o := range r.install.objects {
		for _, w := range o.Webhooks {
			port, leadsHere := w.ClientConfig.Service.PortIn(r.workload, r.install.objects)
			switch {
			case !leadsHere:
			case len(containers) == 1 || r.container.Declares(port):
				number, _ := r.container.Number(port)
				own = append(own, configured{routeOf(w), w.Name, o, number})
			case !slices.ContainsFunc(containers, func(other manifest.Container) bool { return other.Declares(port) }):
				mayBeOthers++
			}
		}
	}
	return own, mayBeOthers
}

func routeOf(w manifest.Webhook) inventory.Route {
	route := inventory.Route{Path: cmp.Or(w.ClientConfig.Service.Path, "/"), IgnoresFailure: w.FailurePolicy == "Ignore"}
	for _, rule := range w.Rules {
		route.Groups, route.Resources = append(route.Groups, rule.Groups...), append(route.Resources, rule.Resources...)
	}
	return route
}

// checkWebhooks reports the webhooks that a container is sent and does not serve, or says why it cannot.
func (c *checker) checkWebhooks(r *run) (skipped string) {
	p := r.program
	webhooks, mayBeOthers := webhooksTo(r)
	var routes []inventory.Route
	for _, w := range webhooks {
		routes = append(routes, w.Route)
	}
	for _, w := range webhooks {
		wrong := p.Misroute(w.Route, routes, "")
		switch {
		case !p.MayServeWebhooks():
			return ""
		case p.WebhooksUnknown != nil:
			return "a path or a kind is registered that is not known, at " + c.where(*p.WebhooksUnknown)
		case wrong == nil:
		case p.IsCutShort:
			return "the analysis of its binary reached its bound on work"
		case wrong.Meant == nil && r.listenerOn(w.port) != nil:
			return "they may be served by the listener at " + c.where(r.listenerOn(w.port).Place)
		default:
			c.reportWebhook(r, w, wrong)
		}
	}
	c.count(r, WebhookPath, "the path of each configured webhook", len(webhooks))
	if mayBeOthers > 0 && len(p.Webhooks) > 0 {
		return "no container of its pod declares the port that they are sent to"
	}
	return ""
}

// where words a position in the code. One in a dependency has only its folder, since the rest differs between machines.
func (c *checker) where(at report.Position) string {
	if !isBelow(string(c.repository), at.File) {
		folder, _, _ := strings.Cut(filepath.Base(filepath.Dir(at.File)), "@")
		return fmt.Sprintf("%s/%s:%d", folder, filepath.Base(at.File), at.Line)
	}
	return fmt.Sprintf("%s:%d", c.name(at.File), at.Line)
}

func (c *checker) reportWebhook(r *run, w configured, wrong *inventory.Misroute) {
	if c.hasFinding(r.program, wrong) { // the configuration is written from a marker, or is a copy of another
		return
	}
	f := driver.Finding{
		Rule: WebhookPath, Severity: string(wrong.Severity()), Claims: append(wrong.Claims(), c.claimsOn(r.install)...),
		Message: wrong.Describe(fmt.Sprintf("webhook %s in %s", w.name, c.name(w.in.File)), c.where),
	}
	if i := slices.IndexFunc(r.program.WebhookMarkers, func(m inventory.WebhookMarker) bool { return m.Path == w.Path }); i >= 0 {
		f.Causes = append(f.Causes, r.program.WebhookMarkers[i].Place)
	}
	if wrong.Meant != nil {
		f.Causes = append(f.Causes, wrong.Meant.Call.Causes()...)
	}
	f.Trace = []driver.Hop{
		c.hopTo(w.in, "%s %s configures it", w.in.Kind, w.in.Metadata.Name), c.hopTo(r.workload, "its Service leads to this workload"),
	}
	c.add(r.program, f)
}

// hasFinding reports whether a marker of a binary has drawn a finding for the same fault, or would have but for a directive.
func (c *checker) hasFinding(p *program, wrong *inventory.Misroute) bool {
	return slices.ContainsFunc(slices.Concat(c.Findings, c.Muted), func(f driver.Finding) bool {
		isOfBinary := slices.ContainsFunc(f.Binaries, func(e driver.Entrance) bool { return e.Package == p.Package })
		return f.Rule == WebhookPath && isOfBinary && slices.Contains(f.Claims, wrong.Claims()[0])
	})
}

// reportUnservedMarkers reports each marker of a manager that no binary serves. An analyzer, which sees one binary, cannot tell that.
func (c *checker) reportUnservedMarkers() {
	if !c.Whole || !slices.Contains(c.Rules, WebhookPath) {
		return
	}
	reported := map[report.Position]bool{}
	for _, p := range c.binaries {
		for _, marker := range p.WebhookMarkers {
			mayServe := func(other *program) bool {
				hasOwnServer := len(other.Listeners) > 0 || !other.HasManager() && slices.Contains(other.Project, marker.Package)
				return other.Serves(marker.Path) || other.IsCutShort || hasOwnServer
			}
			isConfigured := slices.ContainsFunc(c.made, func(f driver.Finding) bool {
				return f.Rule == WebhookPath && f.Causes[0] == marker.Place
			})
			if reported[marker.Place] || isConfigured || slices.ContainsFunc(c.binaries, mayServe) {
				continue
			}
			reported[marker.Place] = true
			if wrong := p.Misroute(marker.Route, p.MarkedRoutes(), marker.Package); !c.hasFinding(p, wrong) {
				c.add(p, driver.Finding{
					Rule: WebhookPath, Severity: string(report.Warning), Claims: wrong.Claims(), Causes: []report.Position{marker.Place},
					Message: "no binary serves " + marker.Path + ", so where the marker's configuration is installed, " + wrong.Harm() +
						"; register the webhook, or delete the marker",
				})
			}
		}
	}
}
