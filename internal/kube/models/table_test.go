package models

import (
	"slices"
	"testing"
)

// All that a function does can be read in one place.
func TestFunctionsHaveOneRow(t *testing.T) {
	seen := map[string]bool{}
	for _, table := range Tables() {
		for _, call := range slices.Concat(table.Calls, table.Synthetic) {
			for _, name := range call.Names {
				if seen[name] {
					t.Errorf("%s has two rows", name)
				}
				seen[name] = true
			}
		}
	}
	if len(seen) == 0 {
		t.Error("the tables have no rows")
	}
}
