package api

import (
	"regexp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file says which calls make a program serve something, and which options keep objects out of a cache.

// The packages of controller-runtime's webhook server, and of selectors of fields.
const (
	Webhook = kube.RuntimePkg + "webhook"
	Fields  = kube.APIMachinery + "fields"
)

// An Admission is one of the two sorts of webhook that controller-runtime's builder registers for a type.
type Admission struct {
	// Prefix starts the path that the builder makes up.
	Prefix string
	// Handlers are the builder's methods that take its handler, and Paths those that take another path for it.
	Handlers, Paths []string
	// Method is the one by which a type was its own handler, in the versions before OwnHandlersEnd.
	Method string
}

// The sorts.
var (
	Mutation = Admission{
		Prefix: "/mutate-", Method: "Default",
		Handlers: []string{"WithDefaulter", "WithCustomDefaulter"}, Paths: []string{"WithDefaulterCustomPath", "WithCustomPath"},
	}
	Validation = Admission{
		Prefix: "/validate-", Method: "ValidateCreate",
		Handlers: []string{"WithValidator", "WithCustomValidator"}, Paths: []string{"WithValidatorCustomPath", "WithCustomPath"},
	}
)

// OwnHandlersEnd is the first version of controller-runtime that serves only the handlers which its builder is given.
const OwnHandlersEnd = "v0.20.0"

// A HealthEndpoint is one of the two of a manager. It is served once a check has been added to it.
type HealthEndpoint struct{ Adder, Option, Default string }

// HealthEndpoints has both.
var HealthEndpoints = []HealthEndpoint{
	{"AddHealthzCheck", "LivenessEndpointName", "/healthz"},
	{"AddReadyzCheck", "ReadinessEndpointName", "/readyz"},
}

// AddsMetricsHandler are the methods of a manager that put another path on its server of metrics.
var AddsMetricsHandler = []string{"AddMetricsExtraHandler", "AddMetricsServerExtraHandler"}

// AddressParams are the names under which a function takes the address to listen on.
var AddressParams = []string{"addr", "address", "laddr"}

// listeners are the standard library's functions that open a port.
var listeners = slices.Concat(
	in("net", "Listen", "ListenTCP"), in("net.ListenConfig", "Listen"), in("crypto/tls", "Listen"),
	in("net/http", "ListenAndServe", "ListenAndServeTLS"))

var serves, runs = regexp.MustCompile(`^(Listen|Serve$|(Serve|Run|Start)TLS)`), regexp.MustCompile(`^(Run|Start)(Server)?$`)

// MayListen reports whether a function whose code is not read may open a port. params has the names of its parameters.
// Another project's is told by its name: a server's Run or Start takes an address, or nothing but a context.
func MayListen(name, pkg string, params []string) bool {
	bareName := model.BareName(name)
	isOther := func(param string) bool {
		return param != "" && param != "ctx" && !slices.Contains(AddressParams, param)
	}
	switch {
	case IsLibrary(pkg):
		return slices.Contains(listeners, name)
	case kube.Within(pkg, plainPackages):
		return serves.MatchString(bareName)
	}
	return serves.MatchString(bareName) || runs.MatchString(bareName) && !slices.ContainsFunc(params, isOther)
}

// labelLimits are the fields that keep a cache to the objects with some labels.
var labelLimits = in(runtimeCache, "Options.DefaultLabelSelector", "ByObject.Label", "Config.LabelSelector")

// LimitsByLabel reports whether a field, given as "import/path.Type.Field", is one of those.
func LimitsByLabel(field string) bool { return slices.Contains(labelLimits, field) }

// KeepsData reports whether a function makes a transform for a cache that leaves the bulk of each object in place.
func KeepsData(name string) bool { return name == runtimeCache+".TransformStripManagedFields" }
