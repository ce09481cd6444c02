package contract

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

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

// isUsable reports whether a program of the module can import a package: it is public, and all that it needs is required.
func (r *release) isUsable(path string) bool {
	if !api.IsLibrary(path) || !strings.Contains(path, ".") || r.packages[path].Name == "main" || strings.Contains(path+"/", "/internal/") {
		return false
	}
	_, err := r.check(r.packages[path])
	return err == nil
}

// A call that takes a client and has no class would be listed as unresolved in every program that makes it.
func TestEveryCallWithAClientHasAClass(t *testing.T) {
	for _, r := range must(clientLibraries())(t) {
		var table api.Table
		classes := map[api.Class]int{}
		for _, c := range must(r.callees(r.isUsable))(t) {
			callee := api.Callee{Name: c.Name, Package: c.Package, Receiver: c.Receiver, Signature: c.Signature}
			if !table.TakesClient(callee) {
				continue
			}
			op := table.Classify(callee)
			if classes[op.Class]++; op.Class == api.Unknown {
				t.Errorf("%s: %s has no class: %s", filepath.Base(r.dir), c.Name, types.TypeString(c.Signature, (*types.Package).Name))
			}
			isGenerated := strings.Contains(c.Package, "/typed/") || strings.HasPrefix(c.Package, clientGo+"informers/")
			if op.Class == api.Sends && isGenerated && op.Kind == "" && op.Resources == nil && !strings.HasSuffix(c.Name[:strings.LastIndexByte(c.Name, '.')], "Expansion") &&
				!strings.HasSuffix(c.Name, ".InformerFor") && !strings.HasSuffix(c.Package, "/fake") {
				t.Errorf("%s: the kind of %s is not known", filepath.Base(r.dir), c.Name)
			}
		}
		if classes[api.Sends] < 500 {
			t.Errorf("%s: only %d calls are requests, so its libraries were not all loaded", r.dir, classes[api.Sends])
		}
	}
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
