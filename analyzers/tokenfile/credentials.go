package tokenfile

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
)

// isPodTokenFile reports whether a path is where a pod has its own account's token.
func isPodTokenFile(path string) bool {
	return strings.TrimPrefix(path, "/var") == "/run/secrets/kubernetes.io/serviceaccount/token"
}

// isOverriddenInCallee reports whether the callee that makes an inherited write could judge it.
func isOverriddenInCallee(body *flow.FuncInfo, write *summary.Event) bool {
	inner := write.InCallee()
	if inner == nil {
		return false
	}
	_, found := restconfig.TokenFileOrigin(body, inner)
	return found
}

// keepsCertificate reports whether a write sets a token on a config that is then used with the client
// certificate of its origin, though its other kubeconfig credentials were cleared. That shows that
// the config may come from a kubeconfig, and that the token is meant to stand alone.
func keepsCertificate(body *flow.FuncInfo, write *summary.Event) (use *summary.Event, origin restconfig.Origin, found bool) {
	if !sets(write, restconfig.TokenField) {
		return nil, restconfig.Origin{}, false
	}
	for use := range body.Of(kube.UseConfig, model.Return) {
		for _, content := range use.Args {
			c := restconfig.Config{Body: body, Value: content}
			origins := c.Origins()
			isKept := func(field restconfig.ConfigField) bool { return c.HadAtFirst(field, c.Field(field)) }
			isCleared := func(field restconfig.ConfigField) bool { return c.Field(field).IsZero() }
			isLoaded := len(origins) > 0 && origins[0].Kind > restconfig.FromLiteral
			if !isLoaded || !c.Field(restconfig.TokenField).Overlaps(events.AccessOf(write).Value) {
				continue
			}
			hasCertificate := isKept("TLSClientConfig.CertData") && isKept("TLSClientConfig.CertFile")
			lacksOthers := isCleared(restconfig.ExecField) && (isCleared("AuthProvider") || isCleared("Password"))
			if hasCertificate && lacksOthers {
				return use, origins[0], true
			}
		}
	}
	return nil, restconfig.Origin{}, false
}

// passwordBesideToken reports whether a config is used with a password, and with the token that a pod's config has.
func passwordBesideToken(body *flow.FuncInfo, write *summary.Event) (use *summary.Event, found bool) {
	if !sets(write, "Password") {
		return nil, false
	}
	for use := range body.Of(kube.UseConfig) {
		c := restconfig.Config{Body: body, Value: events.ConfigUseOf(use).Content}
		origins := c.Origins()
		if len(origins) != 1 || !isInCluster(origins[0]) {
			continue
		}
		hasBoth := c.Field("Password").Overlaps(events.AccessOf(write).Value) &&
			c.HadAtFirst(restconfig.TokenField, c.Field(restconfig.TokenField))
		if hasBoth && !restconfig.LooksAt(body, write, restconfig.TokenField) {
			return use, true
		}
	}
	return nil, false
}

// sets reports whether a function itself writes something other than zero to a field of a config.
func sets(write *summary.Event, field restconfig.ConfigField) bool {
	return restconfig.IsOfField(write, field) && !write.Inherited && !events.AccessOf(write).Value.IsZero()
}

// isInCluster reports whether a config is loaded with no kubeconfig, and so is the pod's own.
func isInCluster(o restconfig.Origin) bool {
	return o.Kind == restconfig.FromLoader && o.MayBeInCluster && len(o.Kubeconfig) == 0
}
