package kube

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// The two fields of a config that give its bearer token. The file wins.
const (
	TokenField     ConfigField = "BearerToken"
	TokenFileField ConfigField = "BearerTokenFile"
)

// execField names a program that prints a token. A pod's config has none.
const execField ConfigField = "ExecProvider"

// IsPodTokenFile reports whether a path is where a pod has its own account's token.
func IsPodTokenFile(path string) bool {
	return strings.TrimPrefix(path, "/var") == "/run/secrets/kubernetes.io/serviceaccount/token"
}

// An Override shows that a token file wins over a token that was set.
type Override struct {
	// Origin brings the file.
	Origin Origin
	// Use sends or returns both. It is nil if the config is left for others to use.
	Use *summary.Event
}

// TokenOverride reports whether a write sets a token that the config's token file may override.
func TokenOverride(body *flow.FuncInfo, write *summary.Event) (Override, bool) {
	origin, found := tokenFileOrigin(body, write)
	if !found || looksAt(body, write, TokenFileField) || looksAt(body, write, execField) {
		return Override{}, false
	}
	pointer, token := write.Args[0], write.Args[1]
	hasToken := func(content domain.Value) bool { return Config{body, content}.Field(TokenField).Overlaps(token) }
	var clears []*summary.Event
	for e := range body.Of(model.Write) {
		if field, ok := FieldOf(e); ok && field == TokenFileField && (e.Args[0].Overlaps(pointer) || hasToken(e.Args[2])) {
			clears = append(clears, e)
		}
	}
	hasBoth := func(content domain.Value) bool {
		_, hasFile := Config{body, content}.tokenFileOrigin(func(o Origin) bool { return o.Ref.Atom == origin.Ref.Atom })
		return hasFile && hasToken(content)
	}
	for use := range body.Of(UseConfig, model.Return) {
		// An option that a constructor runs has no known order against that constructor's use.
		isOption := write.InCallback && write.Pos == use.Pos && len(clears) == 0
		if slices.ContainsFunc(use.Args, hasBoth) && !BringsClient(body, use) && (isOption || body.MayPrecede(write, use, pointer.Only(), clears...)) {
			return Override{origin, use}, true
		}
	}
	isStored := slices.ContainsFunc(pointer.Refs, func(r domain.Ref) bool {
		_, escapes := body.Escapes(r.Atom)
		return escapes || body.IsShared(r.Atom)
	})
	isCleared := slices.ContainsFunc(clears, func(e *summary.Event) bool { return body.MayPrecede(write, e, pointer.Only()) })
	return Override{Origin: origin}, isStored && !isCleared && hasBoth(body.Final(pointer))
}

// tokenFileOrigin returns the origin whose token file is still there when a token is written.
func tokenFileOrigin(body *flow.FuncInfo, write *summary.Event) (Origin, bool) {
	if field, ok := FieldOf(write); !ok || field != TokenField || write.Args[1].IsZero() {
		return Origin{}, false
	}
	before := Config{body, write.Args[2]}
	// The config's own token names the same account as its file.
	if before.HadAtFirst(TokenField, write.Args[1]) {
		return Origin{}, false
	}
	// An input that is written in place is judged by the callers, who know what it is.
	isCopy := slices.ContainsFunc(write.Args[0].Refs, func(r domain.Ref) bool { return r.Root.Kind == domain.Alloc })
	return before.tokenFileOrigin(func(o Origin) bool {
		return o.mayBeInCluster || o.Kind == FromCluster || o.Kind == FromInput && isCopy
	})
}

// looksAt reports whether the code that sets a token also reads another source of it. It reads the file's
// name to clear it only if it is set, and either source to take the token from there.
func looksAt(body *flow.FuncInfo, write *summary.Event, source ConfigField) bool {
	value := Config{body, write.Args[2]}.Field(source)
	for read := range body.Of(model.Read) {
		if field, ok := FieldOf(read); ok && field == source && read.Args[1].Overlaps(value) && (!read.Inherited || read.Pos == write.Pos) {
			return true
		}
	}
	return false
}

// IsOverriddenInCallee reports whether the callee that makes an inherited write could judge it.
func IsOverriddenInCallee(body *flow.FuncInfo, write *summary.Event) bool {
	inner := write.InCallee()
	if inner == nil {
		return false
	}
	_, found := tokenFileOrigin(body, inner)
	return found
}

// tokenFileOrigin returns the origin whose token file c may still have, among those that pass the test.
func (c Config) tokenFileOrigin(test func(Origin) bool) (Origin, bool) {
	files := c.Field(TokenFileField).Refs
	for _, origin := range c.Origins() {
		if test(origin) && slices.ContainsFunc(files, func(r domain.Ref) bool { return wholeOf(r.Atom, TokenFileField) == origin.Ref.Atom }) {
			return origin, true
		}
	}
	return Origin{}, false
}

// MayHaveTokenFile reports whether c may bring a token file from the pod, or from an origin that is not known.
func (c Config) MayHaveTokenFile() bool {
	_, found := c.tokenFileOrigin(func(o Origin) bool {
		return o.mayBeInCluster || o.Kind == FromUnknown || o.Kind == FromInput || o.Kind == FromCluster
	})
	return found
}

// KeepsCertificate reports whether a write sets a token on a config that is then used with the client
// certificate of its origin, though its other kubeconfig credentials were cleared. That shows that
// the config may come from a kubeconfig, and that the token is meant to stand alone.
func KeepsCertificate(body *flow.FuncInfo, write *summary.Event) (use *summary.Event, origin Origin, found bool) {
	if field, ok := FieldOf(write); !ok || field != TokenField || write.Inherited || write.Args[1].IsZero() {
		return nil, Origin{}, false
	}
	for use := range body.Of(UseConfig, model.Return) {
		for _, content := range use.Args {
			c := Config{body, content}
			origins := c.Origins()
			isKept := func(field ConfigField) bool { return c.HadAtFirst(field, c.Field(field)) }
			isCleared := func(field ConfigField) bool { return c.Field(field).IsZero() }
			if len(origins) > 0 && origins[0].Kind > FromLiteral && c.Field(TokenField).Overlaps(write.Args[1]) &&
				isKept("TLSClientConfig.CertData") && isKept("TLSClientConfig.CertFile") &&
				isCleared(execField) && (isCleared("AuthProvider") || isCleared("Password")) {
				return use, origins[0], true
			}
		}
	}
	return nil, Origin{}, false
}

// PasswordBesideToken reports whether a config is used with a password, and with the token that a pod's config has.
func PasswordBesideToken(body *flow.FuncInfo, write *summary.Event) (use *summary.Event, found bool) {
	if field, ok := FieldOf(write); !ok || field != "Password" || write.Inherited || write.Args[1].IsZero() {
		return nil, false
	}
	for use := range body.Of(UseConfig) {
		c := Config{body, use.Args[1]}
		origins := c.Origins()
		if len(origins) == 1 && origins[0].Kind == FromLoader && origins[0].mayBeInCluster && len(origins[0].kubeconfig) == 0 &&
			c.Field("Password").Overlaps(write.Args[1]) && c.HadAtFirst(TokenField, c.Field(TokenField)) && !looksAt(body, write, TokenField) {
			return use, true
		}
	}
	return nil, false
}
