package robustness

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

const (
	deleteFunc = "func(context.Context, client.Object, ...client.DeleteOption) error"
	deleter    = "interface{ Delete(context.Context, client.Object, ...client.DeleteOption) error }"
)

// carriers are the values that take an idiom's way. Each ends in the deletion of a Secret, and in no other request.
var carriers = map[string]subject{
	"object":           {goType: "client.Object", wrong: "&corev1.Secret{}", use: "_ = mgr.GetClient().Delete(context.TODO(), v)"},
	"client":           {goType: "client.Client", wrong: "mgr.GetClient()", use: "_ = v.Delete(context.TODO(), &corev1.Secret{})"},
	"method-value":     {goType: deleteFunc, wrong: "mgr.GetClient().Delete", use: "_ = v(context.TODO(), &corev1.Secret{})"},
	"narrow-interface": {goType: deleter, wrong: "mgr.GetClient()", use: "_ = v.Delete(context.TODO(), &corev1.Secret{})"},
}

func isDeletionOfSecret(r inventory.Request) bool {
	return r.Resource == inventory.Resource{Name: "secrets"} && slices.Equal(r.Verbs, []string{"delete"}) && r.Cluster != inventory.Other
}

// TestRequestsThroughIdioms demands that no idiom hides a request, and that few leave it unresolved.
func TestRequestsThroughIdioms(t *testing.T) {
	idioms, err := txtar.ParseFile("testdata/idioms.txtar")
	if err != nil {
		t.Fatal(err)
	}
	directory := func(idiom txtar.File, carrier string) string {
		return strings.ReplaceAll(idiom.Name, " ", "-") + "/" + carrier
	}
	files := map[string]string{}
	for _, idiom := range idioms.Files {
		for name, carrier := range carriers {
			dir := directory(idiom, name)
			files[dir+"/main.go"], files[dir+"/internal/lib/lib.go"] = carrier.program(string(idiom.Data), bug, fixturesPath+dir+"/internal/lib")
		}
	}
	binaries := map[string]*inventory.Binary{}
	for _, b := range lint(t, driver.Config{Dir: newModule(t, files), Analyzers: []*analysis.Analyzer{facts.Analyzer}}).Binaries {
		binaries[strings.TrimPrefix(b.Package, fixturesPath)] = b
	}
	for name := range carriers {
		t.Run(name, func(t *testing.T) {
			printed := 0
			for _, idiom := range idioms.Files {
				switch b := binaries[directory(idiom, name)]; {
				case b == nil:
					t.Errorf("%s: there is no inventory", idiom.Name)
				case slices.ContainsFunc(b.Requests, func(r inventory.Request) bool { return !isDeletionOfSecret(r) }):
					t.Errorf("%s: a request is made up: %+v", idiom.Name, b.Requests)
				case len(b.Requests) > 0:
					printed++
				case len(b.Unresolved) > 0:
					t.Logf("%s: unresolved: %s", idiom.Name, b.Unresolved[0].Reason)
				default:
					t.Errorf("%s: the request is lost in silence", idiom.Name)
				}
			}
			if t.Logf("printed in %d of %d idioms", printed, len(idioms.Files)); 100*printed < 95*len(idioms.Files) {
				t.Error("that is under 95%")
			}
		})
	}
}
