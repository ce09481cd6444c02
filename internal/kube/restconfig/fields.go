package restconfig

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// A ConfigField is a field of rest.Config, by its path: "QPS" or "TLSClientConfig.CAData".
type ConfigField string

// A FieldRole says what a field of rest.Config decides.
type FieldRole int

// The roles up to RoleCourtesy are baked into the HTTP client. The others are read whenever a REST
// client is built, and may differ between configs that share an HTTP client.
const (
	RoleUnknown   FieldRole = iota
	RoleIdentity            // who sends the request, and which server is trusted
	RoleTransport           // how the request travels, and for how long
	RoleCourtesy            // nothing that another holder of the config would miss
	RoleHost
	RoleRateLimit
	RoleFormat
)

// ConfigRoles classifies every field of rest.Config.
var ConfigRoles = map[string]FieldRole{
	"Username": RoleIdentity, "Password": RoleIdentity, "BearerToken": RoleIdentity, "BearerTokenFile": RoleIdentity,
	"Impersonate": RoleIdentity, "AuthProvider": RoleIdentity, "AuthConfigPersister": RoleIdentity,
	"ExecProvider": RoleIdentity, "TLSClientConfig": RoleIdentity,
	"Transport": RoleTransport, "WrapTransport": RoleTransport, "Dial": RoleTransport, "Proxy": RoleTransport, "Timeout": RoleTransport,
	"UserAgent": RoleCourtesy, "DisableCompression": RoleCourtesy,
	"Host": RoleHost,
	"QPS":  RoleRateLimit, "Burst": RoleRateLimit, "RateLimiter": RoleRateLimit,
	"APIPath": RoleFormat, "ContentConfig": RoleFormat, "WarningHandler": RoleFormat, "WarningHandlerWithContext": RoleFormat,
}

// Role returns the role of the outermost field.
func (f ConfigField) Role() FieldRole {
	outer, _, _ := strings.Cut(string(f), ".")
	return ConfigRoles[outer]
}

// Overlaps reports whether one of the fields is, or lies in, the other. The empty path is the whole config.
func (f ConfigField) Overlaps(g ConfigField) bool {
	holds := func(outer, inner ConfigField) bool {
		return outer == "" || strings.HasPrefix(string(inner+"."), string(outer+"."))
	}
	return holds(f, g) || holds(g, f)
}

// String returns the name that follows "cfg." in source, where embedded structs are left out.
func (f ConfigField) String() string {
	path := strings.TrimPrefix(strings.TrimPrefix(string(f), "TLSClientConfig."), "ContentConfig.")
	name, _, _ := strings.Cut(path, ".")
	return name
}

// FieldOf returns the field of a config that a Read or Write event is about.
func FieldOf(e *summary.Event) (ConfigField, bool) {
	if field, ok := kube.Setters[e.Name]; ok {
		return ConfigField(field), true
	}
	return ConfigField(e.Name), e.Owner == kube.RESTConfig
}

// IsOfField reports whether a Read or Write event is about this field of a config.
func IsOfField(e *summary.Event, field ConfigField) bool {
	accessed, ok := FieldOf(e)
	return ok && accessed == field
}

// IsConfigWrite reports whether a Write event is of a config.
func IsConfigWrite(e *summary.Event) bool {
	_, ok := FieldOf(e)
	return ok
}

// FieldList is the subject of a sentence about fields, with its verb: "QPS and Burst are".
func FieldList(fields []ConfigField) string {
	names := FieldNames(fields)
	last := len(names) - 1
	if last == 0 {
		return names[0] + " is"
	}
	return strings.Join(names[:last], ", ") + " and " + names[last] + " are"
}

// A Config is the content of a rest.Config at one moment of a function.
type Config struct {
	Body *flow.FuncInfo
	domain.Value
}

// Field returns what a field may hold.
func (c Config) Field(field ConfigField) domain.Value { return c.Body.Select(c.Value, string(field)) }

// Changes returns what has been written to a field since the config was loaded or received.
func (c Config) Changes(field ConfigField) []domain.Ref {
	return slices.DeleteFunc(slices.Clone(c.Field(field).Refs), func(r domain.Ref) bool {
		whole := wholeOf(r.Atom, field)
		isUnwritten := whole != nil && (c.Has(whole) || whole.Kind == domain.Havoc)
		return r.IsLost() || isUnwritten
	})
}

// HadAtFirst reports whether a value is what a field held when the config was loaded or received.
func (c Config) HadAtFirst(field ConfigField, value domain.Value) bool {
	return value.All(func(r domain.Ref) bool { return c.Has(wholeOf(r.Atom, field)) })
}

// wholeOf returns the struct of which a is that field, or nil.
func wholeOf(a *domain.Atom, field ConfigField) *domain.Atom {
	for _, name := range slices.Backward(strings.Split(string(field), ".")) {
		if a.Kind != domain.Field || a.Name != name {
			return nil
		}
		a = a.Parent
	}
	return a
}

// BringsClient reports whether the call behind an event is given an HTTP client, and so ignores the
// baked fields of its config. A manager builds a client of its own whatever its options hold.
func BringsClient(body *flow.FuncInfo, use *summary.Event) bool {
	brings := false
	for e := range body.Of(kube.PairClient, kube.PairOptionalClient, kube.ManageConfig) {
		if e.Pos != use.Pos || e.Origin != use.Origin {
			continue
		}
		if e.Kind == kube.ManageConfig {
			return false
		}
		brings = brings || events.PairOf(e).Part.IsSet() && !events.PairOf(e).PartConfig.IsZero()
	}
	return brings
}

// FieldNames returns the name of each field once.
func FieldNames(fields []ConfigField) (names []string) {
	for _, field := range fields {
		if !slices.Contains(names, field.String()) {
			names = append(names, field.String())
		}
	}
	return names
}
