package inventory

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file lists the webhooks that a binary serves.

// Admission is what a binary serves on controller-runtime's webhook server, and what its markers ask for.
type Admission struct {
	Webhooks []Webhook `json:"webhooks,omitempty"`
	// Unhandled are those that a builder would serve if it were given a handler for them.
	Unhandled []Webhook `json:"unhandledWebhooks,omitempty"`
	// WebhooksUnknown is where a path or a kind is registered that is not known. Then any path may be served.
	WebhooksUnknown *report.Position `json:"webhooksUnknown,omitempty"`
	WebhookMarkers  []WebhookMarker  `json:"webhookMarkers,omitempty"`
}

// A Webhook is a path with a handler.
type Webhook struct {
	Path string `json:"path"`
	// Setter is the builder's method for its handler, as WithDefaulter. It is empty for a path that is registered by hand.
	Setter string `json:"setter,omitempty"`
	// Call registers it. That of a builder has the kind which the handler decodes.
	Call Request `json:"call"`
	// Packages are those of that call and of its handler's type.
	Packages []string `json:"packages"`
	// IsOwnHandler says that the builder is given no handler, and that its type has the methods of one.
	IsOwnHandler bool `json:"isOwnHandler,omitempty"`
	// HiddenBy is an earlier builder that has taken the path, so that this one is skipped.
	HiddenBy *report.Position `json:"hiddenBy,omitempty"`
}

// SetRuntime gives the binary its version of controller-runtime, which decides whether a type is its own handler.
func (b *Binary) SetRuntime(version string) {
	if b.Runtime = version; semver.Compare(version, api.OwnHandlersEnd) < 0 { // so also one that is not known
		return
	}
	for _, w := range b.Webhooks {
		if w.IsOwnHandler {
			b.Unhandled = append(b.Unhandled, w)
		}
	}
	b.Webhooks = slices.DeleteFunc(b.Webhooks, func(w Webhook) bool { return w.IsOwnHandler })
}

// A sureWebhook is one of the binary's Webhooks whose builder has just this path, and one handler for it.
type sureWebhook struct {
	index    int
	complete *link.Call
	handler  string
}

func (c *collector) addWebhooks() {
	var sure []sureWebhook
	for _, call := range c.t.Unread {
		switch {
		case call.Callee == nil:
		case call.Step() == api.NeedsScheme && call.Name() == "Complete" && !c.t.When(call.Site).IsNever():
			sure = append(sure, c.addBuiltWebhooks(call)...)
		case call.Name() == "Register" && isWebhookServer(call) && !c.t.When(call.Site).IsNever():
			c.addRegistered(call)
		case call.Name() == "WebhookMux":
			c.loseWebhooks(call.Site)
		}
	}
	for _, store := range c.stores["WebhookMux"] {
		c.loseWebhooks(store)
	}
	c.findHidden(sure)
	slices.SortStableFunc(c.Webhooks, func(a, b Webhook) int { return cmp.Compare(a.Path, b.Path) })
}

func (c *collector) loseWebhooks(site link.Site) {
	c.WebhooksUnknown = cmp.Or(c.WebhooksUnknown, new(placeOf(site)))
}

// isWebhookServer reports whether a method is called on one, also through an interface of the program's own.
func isWebhookServer(call *link.Call) bool {
	return call.Callee.Package == api.Webhook || slices.ContainsFunc(call.Argument(0), func(o *link.Object) bool {
		return packageOfType(o) == api.Webhook
	})
}

func (c *collector) addRegistered(call *link.Call) {
	w := Webhook{Call: c.requestAt(call.Site, call.Name(), ""), Packages: []string{call.Frame.Package.Path}}
	hooks, _ := c.unboxed(call.Argument(2))
	for _, hook := range hooks {
		for _, handler := range c.t.Content(c.t.Field(hook, "Handler")) {
			w.Packages = appendNew(w.Packages, packageOfType(handler))
		}
	}
	for _, path := range c.t.Values(call.Frame, call.Arg(1)) {
		// The server's multiplexer also takes patterns, with a method or with wildcards.
		if w.Path = path.Name; !path.IsConstant() || strings.ContainsAny(w.Path, " {") {
			c.loseWebhooks(call.Site)
		} else {
			c.Webhooks = append(c.Webhooks, w)
		}
	}
}

func (c *collector) addBuiltWebhooks(complete *link.Call) (sure []sureWebhook) {
	builders := complete.Argument(0)
	if len(builders) == 0 {
		c.loseWebhooks(complete.Site)
	}
	for _, builder := range builders {
		names := c.typesOfBuilder(builder)
		if len(names) == 0 {
			c.loseWebhooks(complete.Site)
		}
		for _, name := range names {
			for _, sort := range []api.Admission{api.Mutation, api.Validation} {
				index := len(c.Webhooks)
				handler := c.addBuiltWebhook(complete, builder, name, sort)
				if handler != "" && len(builders) == 1 && len(names) == 1 && len(c.Webhooks) == index+1 {
					sure = append(sure, sureWebhook{index, complete, handler})
				}
			}
		}
	}
	return sure
}

// typesOfBuilder returns what a builder of webhooks is for. Its constructor is told that, or before v0.23 its method For.
func (c *collector) typesOfBuilder(builder *link.Object) (names []trace.Name) {
	for _, use := range append(slices.Clip(builder.Uses), link.Use{Call: builder.Call}) {
		takesObject := use.Call != nil && use.Callee != nil && use.Callee.Op.Object > 0
		if takesObject && (use.Name() == "For" || use.Call == builder.Call) {
			names = append(names, c.t.NamesAt(use.Frame, use.Arg(use.Callee.Op.Object))...)
		}
	}
	return names
}

// addBuiltWebhook adds one sort of webhook for one type. It returns the type of its handler, if the builder surely has that one.
func (c *collector) addBuiltWebhook(complete *link.Call, builder *link.Object, name trace.Name, sort api.Admission) (handler string) {
	w := Webhook{Setter: sort.Handlers[0], Packages: []string{complete.Frame.Package.Path}}
	call, isKnown := c.identify(c.requestAt(complete.Site, complete.Name(), ""), name)
	version := name.Version
	if name.GoType != "" {
		version = c.kindOf(name.Parts).Version
	}
	if w.Call = call; !isKnown || version == "" || call.Kind == "" {
		c.loseWebhooks(complete.Site)
		return ""
	}
	setters := usesNamed(builder, sort.Handlers)
	for _, setter := range setters {
		for _, given := range setter.Argument(1) {
			w.Packages = appendNew(w.Packages, packageOfType(given))
			if len(setters) == 1 && len(setter.Argument(1)) == 1 && isBeside(setter, complete) {
				handler = given.Type.Name()
			}
		}
	}
	w.IsOwnHandler = setters == nil && c.t.MayHaveMethod(name.GoType, sort.Method)
	usual := sort.Prefix + strings.ReplaceAll(call.Group, ".", "-") + "-" + version + "-" + strings.ToLower(call.Kind)
	for _, w.Path = range c.pathsOf(complete, usesNamed(builder, sort.Paths), usual) {
		if setters != nil || w.IsOwnHandler {
			c.Webhooks = append(c.Webhooks, w)
		} else {
			c.Unhandled = append(c.Unhandled, w)
		}
	}
	return handler
}

// pathsOf returns those that a builder's setters give it, and the usual one unless a setter surely replaces that.
func (c *collector) pathsOf(complete *link.Call, setters []*link.Call, usual string) (paths []string) {
	for _, setter := range setters {
		for _, path := range c.t.Values(setter.Frame, setter.Arg(1)) {
			if path.IsConstant() {
				paths = appendNew(paths, cmp.Or(path.Name, usual))
			} else {
				c.loseWebhooks(setter.Site)
			}
		}
	}
	if !slices.ContainsFunc(setters, func(setter *link.Call) bool { return isBeside(setter, complete) }) {
		paths = appendNew(paths, usual)
	}
	return paths
}

// usesNamed returns the calls of some of an object's methods.
func usesNamed(o *link.Object, methods []string) (calls []*link.Call) {
	for _, use := range o.Uses {
		if use.Position == 0 && slices.Contains(methods, use.Name()) {
			calls = appendNew(calls, use.Call)
		}
	}
	return calls
}

// isBeside reports whether one call is made whenever another is.
func isBeside(call, other *link.Call) bool {
	return call.Frame == other.Frame && (call.Guard == other.Guard || call.Guard == 0)
}

// findHidden marks each builder that comes after another with its path and another handler.
func (c *collector) findHidden(sure []sureWebhook) {
	byPath := map[string][]sureWebhook{}
	for _, one := range sure {
		byPath[c.Webhooks[one.index].Path] = append(byPath[c.Webhooks[one.index].Path], one)
	}
	for _, second := range sure {
		w := &c.Webhooks[second.index]
		for _, first := range byPath[w.Path] {
			manager := theBuilder(slices.Concat(c.t.ClientsOf(first.complete), c.t.ClientsOf(second.complete)))
			if first.handler == second.handler || manager == nil {
				continue
			}
			if _, repeats := c.repeatOf(first.complete, second.complete, manager, func(chain) bool { return true }); repeats {
				w.HiddenBy = new(c.Webhooks[first.index].Call.Place)
			}
		}
	}
}
