package restconfig

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// The two fields of a config that give its bearer token. The file wins.
const (
	TokenField     ConfigField = "BearerToken"
	TokenFileField ConfigField = "BearerTokenFile"
)

// ExecField names a program that prints a token. A pod's config has none.
const ExecField ConfigField = "ExecProvider"

// An Override shows that a token file wins over a token that was set.
type Override struct {
	// Origin brings the file.
	Origin Origin
	// Use sends or returns both. It is nil if the config is left for others to use.
	Use *summary.Event
}

// TokenOverride reports whether a write sets a token that the config's token file may override.
func TokenOverride(body *flow.FuncInfo, write *summary.Event) (Override, bool) {
	origin, found := TokenFileOrigin(body, write)
	if !found || LooksAt(body, write, TokenFileField) || LooksAt(body, write, ExecField) {
		return Override{}, false
	}
	pointer, token := events.AccessOf(write).Pointer, events.AccessOf(write).Value
	hasToken := func(content domain.Value) bool { return Config{body, content}.Field(TokenField).Overlaps(token) }
	var clears []*summary.Event
	for e := range body.Of(model.Write) {
		if access := events.AccessOf(e); IsOfField(e, TokenFileField) && (access.Pointer.Overlaps(pointer) || hasToken(access.Before)) {
			clears = append(clears, e)
		}
	}
	// The engine allows for a loop that has no turn, but one over the container that holds the config has.
	if slices.ContainsFunc(clears, func(e *summary.Event) bool { return body.Repeats(e.Point) && isBefore(body, e, write) }) {
		return Override{}, false
	}
	hasBoth := func(content domain.Value) bool {
		_, hasFile := Config{body, content}.TokenFileOrigin(func(o Origin) bool { return o.Ref.Atom == origin.Ref.Atom })
		return hasFile && hasToken(content)
	}
	for use := range body.Of(kube.UseConfig, model.Return) {
		// An option that a constructor runs has no known order against that constructor's use.
		isOption := write.InCallback && write.Pos == use.Pos && len(clears) == 0
		sendsBoth := slices.ContainsFunc(use.Args, hasBoth) && !BringsClient(body, use)
		if sendsBoth && (isOption || body.MayPrecede(write, use, pointer.Only(), clears...)) {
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

func isBefore(body *flow.FuncInfo, first, second *summary.Event) bool {
	return body.LeadsTo(first, second) && !body.LeadsTo(second, first)
}

// TokenFileOrigin returns the origin whose token file is still there when a token is written.
func TokenFileOrigin(body *flow.FuncInfo, write *summary.Event) (Origin, bool) {
	if !IsOfField(write, TokenField) || events.AccessOf(write).Value.IsZero() {
		return Origin{}, false
	}
	before := Config{body, events.AccessOf(write).Before}
	// The config's own token names the same account as its file.
	if before.HadAtFirst(TokenField, events.AccessOf(write).Value) {
		return Origin{}, false
	}
	// An input that is written in place is judged by the callers, who know what it is.
	isCopy := slices.ContainsFunc(events.AccessOf(write).Pointer.Refs, func(r domain.Ref) bool { return r.Root.Kind == domain.Alloc })
	return before.TokenFileOrigin(func(o Origin) bool {
		isCopiedInput := o.Kind == FromInput && isCopy
		return o.MayBeInCluster || o.Kind == FromCluster || isCopiedInput
	})
}

// LooksAt reports whether the code that sets a token also reads another source of it. It reads the file's
// name to clear it only if it is set, and either source to take the token from there.
func LooksAt(body *flow.FuncInfo, write *summary.Event, source ConfigField) bool {
	value := Config{body, events.AccessOf(write).Before}.Field(source)
	for read := range body.Of(model.Read) {
		isBySameCode := !read.Inherited || read.Pos == write.Pos
		if isBySameCode && IsOfField(read, source) && events.AccessOf(read).Value.Overlaps(value) {
			return true
		}
	}
	return false
}

// TokenFileOrigin returns the origin whose token file c may still have, among those that pass the test.
func (c Config) TokenFileOrigin(test func(Origin) bool) (Origin, bool) {
	files := c.Field(TokenFileField).Refs
	for _, origin := range c.Origins() {
		if test(origin) && slices.ContainsFunc(files, func(r domain.Ref) bool { return wholeOf(r.Atom, TokenFileField) == origin.Ref.Atom }) {
			return origin, true
		}
	}
	return Origin{}, false
}
