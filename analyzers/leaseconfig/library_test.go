package leaseconfig

import "testing"

func TestRequiresElectionID(t *testing.T) {
	for version, want := range map[string]bool{"v0.2.0": false, "v0.5.0": true, "v0.22.1": true, "": true} {
		if got := requiresElectionID(func(string) string { return version }); got != want {
			t.Errorf("controller-runtime %q: got %t, want %t", version, got, want)
		}
	}
}
