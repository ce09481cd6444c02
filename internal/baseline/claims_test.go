package baseline

import "testing"

func TestEntryCoversOnlyWhatItRecorded(t *testing.T) {
	const (
		one     = "R is built without Log (used at a.go:1), so the controller panics"
		another = "R is built without Client (used at a.go:2), so the controller panics"
		both    = "R is built without Client (used at a.go:5) and Log (used at a.go:9), so the controller panics"
	)
	for _, test := range []struct {
		rule, recorded, now string
		covered             bool
	}{
		{"nildependency", one, both, false},
		{"nildependency", one, another, false},
		{"nildependency", both, one, true},
		{"nildependency", "words of no release", both, true},
		{"lostconfig", "QPS is set after the last client", "QPS and Burst are set after the last client", false},
		{"lostconfig", "QPS, Timeout and Burst are set after the last client", "Timeout is set on a config that", true},
		{"triggerchan", "channel is watched at a.go:1 but never sent on", "channel is sent on at a.go:1 but never watched", false},
		{"ownswithoutowner", "Owns(Job) at a.go:1 never fires", "Owns(Secret) at a.go:2 never fires", false},
		{"deadpredicate", "a changed generation, which Secret never has, so", "a changed generation, which Role or Secret never has, so", false},
		{"deadpredicate", "a changed generation, which Role or Secret never has, so", "a changed generation, which Role never has, so", true},
		{"leaseconfig", "leader election can be on but has no LeaderElectionID", "RetryPeriod (0s) must be greater than zero", false},
	} {
		if got := (Entry{Rule: test.rule, Message: test.recorded}).covers(test.now); got != test.covered {
			t.Errorf("%q covers %q: got %t", test.recorded, test.now, got)
		}
	}
}
