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
	if field, ok := restconfig.FieldOf(write); !ok || field != restconfig.TokenField || write.Inherited || events.AccessOf(write).Value.IsZero() {
		return nil, restconfig.Origin{}, false
	}
	for use := range body.Of(kube.UseConfig, model.Return) {
		for _, content := range use.Args {
			c := restconfig.Config{Body: body, Value: content}
			origins := c.Origins()
			isKept := func(field restconfig.ConfigField) bool { return c.HadAtFirst(field, c.Field(field)) }
			isCleared := func(field restconfig.ConfigField) bool { return c.Field(field).IsZero() }
			if len(origins) > 0 && origins[0].Kind > restconfig.FromLiteral && c.Field(restconfig.TokenField).Overlaps(events.AccessOf(write).Value) &&
				isKept("TLSClientConfig.CertData") && isKept("TLSClientConfig.CertFile") &&
				isCleared(restconfig.ExecField) && (isCleared("AuthProvider") || isCleared("Password")) {
				return use, origins[0], true
			}
		}
	}
	return nil, restconfig.Origin{}, false
}

// passwordBesideToken reports whether a config is used with a password, and with the token that a pod's config has.
func passwordBesideToken(body *flow.FuncInfo, write *summary.Event) (use *summary.Event, found bool) {
	if field, ok := restconfig.FieldOf(write); !ok || field != "Password" || write.Inherited || events.AccessOf(write).Value.IsZero() {
		return nil, false
	}
	for use := range body.Of(kube.UseConfig) {
		c := restconfig.Config{Body: body, Value: events.ConfigUseOf(use).Content}
		origins := c.Origins()
		if len(origins) == 1 && origins[0].Kind == restconfig.FromLoader && origins[0].MayBeInCluster && len(origins[0].Kubeconfig) == 0 &&
			c.Field("Password").Overlaps(events.AccessOf(write).Value) && c.HadAtFirst(restconfig.TokenField, c.Field(restconfig.TokenField)) && !restconfig.LooksAt(body, write, restconfig.TokenField) {
			return use, true
		}
	}
	return nil, false
}
