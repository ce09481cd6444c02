package clientmismatch

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
)

// identityFields are the innermost fields that have restconfig.RoleIdentity.
var identityFields = slices.Concat(kube.CredentialFields, kube.In("TLSClientConfig", "Insecure", "ServerName", "CAFile", "CAData"))

// identityChange returns a change of credentials, TLS or impersonation that c has and earlier lacks.
// It prefers a field that is set to one that is cleared, since AnonymousClientConfig clears them all.
func identityChange(c, earlier restconfig.Config) (changed restconfig.ConfigField, value domain.Ref, found bool) {
	for _, name := range identityFields {
		field := restconfig.ConfigField(name)
		had, changes := earlier.Field(field), earlier.Changes(field)
		for _, r := range c.Changes(field) {
			// Two values that unknown code computed may well be equal.
			differs := !slices.ContainsFunc(changes, func(old domain.Ref) bool {
				isComputed := old.IsUnknown() || r.IsUnknown() || old.Kind == domain.Alloc
				return isComputed || isSameValue(old.Atom, r.Atom)
			})
			switch {
			case !differs || had.Has(r.Atom):
			case !r.IsZero():
				return field, r, true
			case !found && !had.IsZero():
				changed, value, found = field, r, true
			}
		}
	}
	return changed, value, found
}

// mayBePlain reports whether c may be a literal with no credentials and no TLS settings, or no more
// than an http:// address. Any HTTP client can serve those.
func mayBePlain(c restconfig.Config) bool {
	isPlainAddress := func(r domain.Ref) bool { return r.Kind == domain.Const && strings.HasPrefix(r.Name, "http://") }
	if slices.ContainsFunc(c.Field(kube.KubeconfigField).Refs, isPlainAddress) {
		return true
	}
	return slices.ContainsFunc(c.Refs, func(r domain.Ref) bool { return r.IsZero() }) && !slices.ContainsFunc(identityFields, func(name string) bool {
		return !slices.ContainsFunc(c.Field(restconfig.ConfigField(name)).Refs, func(r domain.Ref) bool { return r.IsZero() })
	})
}

func isSameValue(a, b *domain.Atom) bool {
	switch {
	case a == b, a.IsZero() && b.IsZero():
		return true
	case a.Kind != b.Kind || a.Name != b.Name:
		return false
	}
	return a.Kind == domain.Const || a.Label == kube.Environment && b.Label == kube.Environment
}
