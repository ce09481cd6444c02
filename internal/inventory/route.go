package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/report"
)

// This file compares the webhooks that a marker or an install configures with those that a binary serves.

// A Route says to which path the server sends its requests for which resources.
type Route struct {
	Path      string   `json:"path"`
	Groups    []string `json:"groups"`
	Resources []string `json:"resources"`
	// IgnoresFailure says that the server lets a write pass if the call fails.
	IgnoresFailure bool `json:"ignoresFailure,omitempty"`
}

// A WebhookMarker is a route that controller-gen writes.
type WebhookMarker struct {
	Route
	Package string          `json:"package"`
	Place   report.Position `json:"place"`
}

func webhookMarkersOf(pkg *graph.Package) (markers []WebhookMarker) {
	for _, comment := range pkg.WebhookMarkers {
		if parsed, err := marker.ParseWebhook(comment.Text); err == nil && comment.Dropped == "" && parsed.Path != "" {
			markers = append(markers, WebhookMarker{Route(parsed), pkg.Path, placeIn(pkg, comment.Pos)})
		}
	}
	return markers
}

// MarkedRoutes returns those of all the markers.
func (b *Binary) MarkedRoutes() (routes []Route) {
	for _, marker := range b.WebhookMarkers {
		routes = append(routes, marker.Route)
	}
	return routes
}

// serves reports whether a webhook gets the requests for a path. One that ends in a slash gets all below it.
func (w Webhook) serves(path string) bool {
	return w.Path == path || strings.HasSuffix(w.Path, "/") && strings.HasPrefix(path+"/", w.Path)
}

// MayServeWebhooks reports whether the binary has controller-runtime's webhook server. One that has not may serve them some other way.
func (b *Binary) MayServeWebhooks() bool { return b.HasManager() || len(b.Webhooks) > 0 }

// Serves reports whether the binary may serve a path on its webhook server.
func (b *Binary) Serves(path string) bool {
	return b.WebhooksUnknown != nil || slices.ContainsFunc(b.Webhooks, func(w Webhook) bool { return w.serves(path) })
}

// mayBeFor reports whether a route may send the kind that a webhook decodes. A subresource has a kind of its own.
func (r Route) mayBeFor(w Webhook) bool {
	hasSubresource := slices.ContainsFunc(r.Resources, func(name string) bool { return strings.Contains(name, "/") })
	if w.Setter == "" || hasSubresource || len(r.Resources) == 0 {
		return true
	}
	return matches(r.Groups, w.Call.Group) && (w.Call.Guessed || matches(r.Resources, w.Call.Name))
}

// The defects of a route, as claims name them.
const (
	Unserved  = "unserved"
	OtherKind = "other kind"
)

// A Misroute is a route that does not lead to a handler for its kind.
type Misroute struct {
	Route
	Defect string
	// Meant is the webhook that has its path, or else one that seems to be for it. IsUnhandled says that this lacks a handler.
	Meant       *Webhook
	IsUnhandled bool
}

// Misroute returns what is wrong with a route to the binary, or nil. taken has all the routes beside it.
// pkg is the package in which the route is written, if it is a marker.
func (b *Binary) Misroute(route Route, taken []Route, pkg string) *Misroute {
	hasPath := func(w Webhook) bool { return w.serves(route.Path) }
	if b.WebhooksUnknown != nil || slices.ContainsFunc(b.Webhooks, func(w Webhook) bool { return hasPath(w) && route.mayBeFor(w) }) {
		return nil
	}
	if i := slices.IndexFunc(b.Webhooks, hasPath); i >= 0 {
		return &Misroute{Route: route, Defect: OtherKind, Meant: &b.Webhooks[i]}
	}
	m := &Misroute{Route: route, Defect: Unserved}
	if i := slices.IndexFunc(b.Unhandled, hasPath); i >= 0 {
		m.Meant, m.IsUnhandled = &b.Unhandled[i], true
		return m
	}
	// A webhook that no route leads to is the likely one, if it is for the same kind or lies beside the marker.
	best := 0
	for i, w := range b.Webhooks {
		isTaken := slices.ContainsFunc(taken, func(other Route) bool { return w.serves(other.Path) })
		if score := likeness(route, w, pkg); !isTaken && score > best {
			m.Meant, best = &b.Webhooks[i], score
		}
	}
	return m
}

// likeness is 0 for a webhook that nothing links with a route. A builder is linked by its kind, and any other by its package.
func likeness(route Route, w Webhook, pkg string) (score int) {
	if w.Setter != "" && route.names(w) {
		score = 4
	} else if w.Setter == "" && pkg != "" && slices.Contains(w.Packages, pkg) {
		score = 2
	}
	if verb, _, _ := strings.Cut(route.Path, "-"); score > 0 && strings.HasPrefix(w.Path, verb+"-") {
		score++
	}
	return score
}

// isOfOtherGroup reports whether the route names the kind that is meant, in a group which does not have it.
func (m Misroute) isOfOtherGroup() bool {
	return m.Meant != nil && m.Meant.Setter != "" && !matches(m.Groups, m.Meant.Call.Group) && m.names(*m.Meant)
}

// names reports whether a route has the resource of a webhook's kind. A kind such as Settings is its own plural.
func (r Route) names(w Webhook) bool {
	return slices.Contains(r.Resources, w.Call.Name) || slices.Contains(r.Resources, strings.ToLower(w.Call.Kind))
}

// isSkipped reports whether the server passes over the failed call. A handler that cannot decode an object does not fail: it denies.
func (m Misroute) isSkipped() bool { return m.IgnoresFailure && m.Defect == Unserved }

// Severity is an error if the server refuses writes, and a warning if it only leaves the webhook out.
func (m Misroute) Severity() report.Severity {
	if m.isSkipped() || m.isOfOtherGroup() {
		return report.Warning
	}
	return report.Error
}

// Claims returns the defect as data.
func (m Misroute) Claims() []report.Claim { return report.Claims(m.Defect, m.Path) }

// Harm says what comes of it.
func (m Misroute) Harm() string {
	switch {
	case m.isOfOtherGroup():
		return fmt.Sprintf("no %s is sent there, since its group is %q", m.Meant.Call.Kind, m.Meant.Call.Group)
	case m.isSkipped():
		return "every write that it matches passes unchecked"
	}
	return "the server refuses every write that it matches"
}

// Describe words the defect, its harm and its remedy. source names what configures the route, and where words a place.
func (m Misroute) Describe(source string, where func(report.Position) string) string {
	harm := m.Harm()
	sends := fmt.Sprintf("%s sends %s to %s", source, strings.Join(m.Resources, ", "), m.Path)
	switch {
	case m.Defect == OtherKind && m.isOfOtherGroup():
		return fmt.Sprintf("%s for group %q, so %s; correct the group", sends, strings.Join(m.Groups, ";"), harm)
	case m.Defect == OtherKind:
		return fmt.Sprintf("%s, whose handler at %s decodes only %s, so %s; correct the path or the resource",
			sends, where(m.Meant.Call.Place), m.Meant.Call.Kind, harm)
	}
	remedy := "register it, or correct the path"
	if m.IsUnhandled {
		remedy = fmt.Sprintf("the builder at %s has no handler for it, so call its %s", where(m.Meant.Call.Place), m.Meant.Setter)
	} else if m.Meant != nil {
		remedy = fmt.Sprintf("%s, which is registered at %s, may be meant", m.Meant.Path, where(m.Meant.Call.Place))
	}
	return fmt.Sprintf("%s, which the binary does not serve, so %s; %s", sends, harm, remedy)
}
