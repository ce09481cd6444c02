package inventory

import (
	"testing"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

func TestOnlyTheProjectsOwnCacheLimitsCount(t *testing.T) {
	const main = "example.com/us/operator"
	for path, limits := range map[string]bool{main + "/certs": true, "example.com/them/certs": false} {
		packages := []*graph.Package{
			{Path: main, Files: []string{"main.go"}, Functions: []*graph.Function{{Name: main + ".main", Sites: []*graph.Site{{Callee: path + ".Rotate"}}}}},
			{Path: path, Files: []string{"certs.go"}, Functions: []*graph.Function{{
				Name:   path + ".Rotate",
				Sites:  []*graph.Site{{Callee: graph.RuntimePkg + "cache.New"}},
				Stores: []graph.Store{{Node: graph.CacheLimits[0], Value: graph.Value{{Kind: graph.Unknown}}}},
			}}},
		}
		if got := Build(main, packages, nil).LimitsCache; got != limits {
			t.Errorf("with a cache in %s, LimitsCache is %t", path, got)
		}
	}
}
