package contract

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// clientLibraries are the packages that kubevet never reads, and that can reach a server, in each module under testdata.
var clientLibraries = sync.OnceValues(func() (all []*release, err error) {
	runtimeAndClient := []string{clientGo + "...", runtimeLib + "/...", "k8s.io/apimachinery/...", "./deps"}
	for module, patterns := range map[string][]string{
		"v014": runtimeAndClient, "v015": runtimeAndClient, "current": append(runtimeAndClient, "k8s.io/component-base/..."),
		"thirdparty": {api.Lasso + "..."},
	} {
		r, err := load(filepath.Join(root, "testdata", module), patterns)
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
})

func (r *release) isPublicLibrary(path string) bool {
	return api.IsLibrary(path) && strings.Contains(path, ".") && r.packages[path].Name != "main" && !strings.Contains(path+"/", "/internal/")
}

// isUsable reports whether a program of the module can import a package: it is public, and all that it needs is required.
func (r *release) isUsable(path string) bool {
	if !r.isPublicLibrary(path) {
		return false
	}
	_, err := r.check(r.packages[path])
	return err == nil
}

// A package that the newest module cannot import would be left out of the tests below.
func TestEveryPackageWithClientsIsUsable(t *testing.T) {
	releases := must(clientLibraries())(t)
	newest := releases[slices.IndexFunc(releases, func(r *release) bool { return filepath.Base(r.dir) == "current" })]
	for path, pkg := range newest.packages {
		if newest.isPublicLibrary(path) && pkg.Imports[api.REST] != nil && !newest.isUsable(path) {
			t.Errorf("import %s in testdata/current/deps", path)
		}
	}
}

// A call that takes a client and has no class would be listed as unresolved in every program that makes it.
func TestEveryCallWithAClientHasAClass(t *testing.T) {
	for _, r := range must(clientLibraries())(t) {
		var table api.Table
		requests := map[string]int{}
		for _, c := range must(r.callees(r.isUsable))(t) {
			callee := api.Callee{Name: c.Name, Package: c.Package, Receiver: c.Receiver, Signature: c.Signature}
			if !table.TakesClient(callee) {
				continue
			}
			op := table.Classify(callee)
			if op.Class == api.Sends {
				requests[r.packages[c.Package].Module.Path]++
			}
			if op.Class == api.Unknown {
				t.Errorf("%s: %s has no class: %s", filepath.Base(r.dir), c.Name, types.TypeString(c.Signature, (*types.Package).Name))
			}
			if op.Class == api.Sends && op.Kind == "" && op.Resources == nil && isForOneKind(callee) {
				t.Errorf("%s: the kind of %s is not known", filepath.Base(r.dir), c.Name)
			}
		}
		for library, least := range leastRequests[filepath.Base(r.dir)] {
			if requests[library] < least {
				t.Errorf("%s: only %d calls of %s are requests, so it was not all loaded", r.dir, requests[library], library)
			}
		}
		t.Logf("%s: requests: %v", filepath.Base(r.dir), requests)
	}
}

var (
	ofClientAndRuntime = map[string]int{"k8s.io/client-go": 1000, runtimeLib: 20}
	// leastRequests has, for each module under testdata, how many calls of each library must be requests.
	leastRequests = map[string]map[string]int{
		"v014": ofClientAndRuntime, "v015": ofClientAndRuntime, "current": ofClientAndRuntime, "thirdparty": {"github.com/rancher/lasso": 12},
	}
)

// isForOneKind reports whether a callee is of a generated client or informer, and not of a part that several share.
func isForOneKind(c api.Callee) bool {
	isGenerated := strings.Contains(c.Package, "/typed/") || strings.HasPrefix(c.Package, clientGo+"informers/")
	isShared := strings.HasSuffix(model.Qualifier(c.Name), "Expansion") || strings.HasSuffix(c.Name, ".InformerFor")
	return isGenerated && !isShared && !strings.HasSuffix(c.Package, "/fake")
}

func TestEachRowNamesItsFunctionsOnce(t *testing.T) {
	releases := append(slices.Clone(must(clientLibraries())(t)), must(loadLibraries())(t).newest())
	seen := map[string]bool{}
	for _, row := range api.Rows() {
		for _, name := range row.Names {
			if seen[name] {
				t.Errorf("%s has two rows", name)
			}
			seen[name] = true
		}
		// Some names stand for versions between those that are tested, so a row needs only one that is found.
		if !slices.ContainsFunc(row.Names, func(name string) bool {
			return slices.ContainsFunc(releases, func(r *release) bool { object, _, _ := r.lookup(name); return object != nil })
		}) {
			t.Errorf("no library has any of %q", row.Names)
		}
	}
}
