package contract

import (
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/models"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
)

// isPublic matches the packages that a user can import from the modelled libraries.
func isPublic(path string) bool {
	return !kube.IsStandard(path) && !strings.Contains(path+"/", "/internal/") &&
		(!strings.Contains(path, "/applyconfigurations/") || strings.HasSuffix(path, "/rbac/v1")) &&
		slices.ContainsFunc([]string{"k8s.io/", runtimeLib, "github.com/spf13/", "github.com/alecthomas/kingpin"},
			func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

// Each shape is offered every function of the libraries. It must match one, and fit all that it matches.
func TestShapesFitWhatTheyMatch(t *testing.T) {
	l := must(loadLibraries())(t)
	for _, r := range l.supported {
		callees := must(r.callees(isPublic))(t)
		for _, table := range models.Tables() {
			for _, shape := range slices.Concat(table.Shapes, table.Guesses) {
				matched := false
				for _, c := range callees {
					if effects, ok := shape(c); ok {
						matched = true
						expectFits(t, r, read(r, c, effects))
					}
				}
				if !matched && r == l.newest() {
					t.Errorf("%s matches nothing", runtime.FuncForPC(reflect.ValueOf(shape).Pointer()).Name())
				}
			}
		}
	}
}

func TestEveryConfigFieldIsClassified(t *testing.T) {
	l := must(loadLibraries())(t)
	for _, r := range l.supported {
		config, _, err := r.lookup(kube.RESTConfig)
		if config == nil {
			t.Fatalf("no rest.Config in %s: %v", r.dir, err)
		}
		for field := range config.Type().Underlying().(*types.Struct).Fields() {
			if restconfig.ConfigField(field.Name()).Role() == restconfig.RoleUnknown {
				t.Errorf("rest.Config.%s of client-go %s is not in restconfig.ConfigRoles", field.Name(), r.version(kube.RESTConfig))
			}
		}
		for field := range restconfig.ConfigRoles {
			name := kube.RESTConfig + "." + field
			expect(t, r, name, ranges[name], r.has(t, name))
		}
	}
}

// These functions have moved their arguments between releases, so their model finds the two by type.
func TestEveryConfigBesideAClientIsPaired(t *testing.T) {
	for _, r := range must(loadLibraries())(t).supported {
		pairs := 0
		for _, c := range must(r.callees(isPublic))(t) {
			if !takes(c, "*"+kube.RESTConfig) || !takes(c, "*net/http.Client") {
				continue
			}
			pairs++
			effects, known := models.Load().Model(c)
			if !known {
				effects, _ = models.Load().Guess(c)
			}
			if !slices.ContainsFunc(read(r, c, effects).slots, func(s slot) bool {
				return (s.kind == kube.PairClient || s.kind == kube.PairOptionalClient) && typeString(s.typ) == "*net/http.Client"
			}) {
				t.Errorf("the model of %s in %s does not pair its config and its client", c.Name, r.version(c.Name))
			}
		}
		if pairs == 0 {
			t.Errorf("no function in %s takes a config and a client", r.dir)
		}
	}
}

func takes(c model.Callee, typ string) bool {
	return slices.ContainsFunc(slices.Collect(c.Signature.Params().Variables()), func(param *types.Var) bool {
		return typeString(param.Type()) == typ
	})
}

func typeString(t types.Type) string { return types.TypeString(types.Unalias(t), nil) }
