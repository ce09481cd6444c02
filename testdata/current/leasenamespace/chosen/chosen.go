// Package chosen picks, overwrites or filters kube-system before it reaches a lock.
package chosen

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"
)

func elect(namespace string) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: namespace})
}

type purpose int

const (
	forDNS purpose = iota
	forLease
	forLogs
)

func home(p purpose) string {
	switch p {
	case forLease:
		return ""
	case forLogs:
		return "logs"
	}
	return "kube-system" // want "kube-system"
}

func PicksItsOwn() { elect(home(forLease)) }

func PicksTheSystem() { elect(home(forDNS)) }

func either(system bool) string {
	if system {
		return "kube-system"
	}
	return ""
}

func PicksByFlag() { elect(either(false)) }

func ByIndex() {
	elect([]string{"kube-system", ""}[1])
	elect([]string{"kube-system", ""}[0]) // want "kube-system"
}

func Filtered() {
	for _, place := range []struct{ use, namespace string }{{"dns", "kube-system"}, {"lease", ""}} {
		if place.use == "lease" {
			elect(place.namespace)
		}
	}
}

type settings struct{ namespace string }

func while(s *settings, namespace string, run func()) {
	was := s.namespace
	s.namespace = namespace
	run()
	s.namespace = was
}

func OnlyDuringTheCall() {
	s := &settings{"kube-system"}
	while(s, "", func() { elect(s.namespace) })
}

func AfterTheCall() {
	s := &settings{"kube-system"} // want "kube-system"
	while(s, "", func() {})
	elect(s.namespace)
}

func clearThenElect(cleared, used *settings) {
	cleared.namespace = ""
	elect(used.namespace)
}

func OneObjectTwice() {
	s := &settings{"kube-system"}
	clearThenElect(s, s)
}

func TwoObjects() { clearThenElect(&settings{}, &settings{"kube-system"}) } // want "kube-system"

func EarlierTurn(turns int) {
	var previous *settings
	for range turns {
		next := &settings{"kube-system"}
		if previous != nil {
			elect(previous.namespace)
		}
		next.namespace = ""
		previous = next
	}
}

func OverwrittenByAHook() error {
	namespace := "kube-system"
	return (&cobra.Command{
		PreRun: func(*cobra.Command, []string) { namespace = "" },
		Run:    func(*cobra.Command, []string) { elect(namespace) },
	}).Execute()
}

func OverwrittenTooLate() error {
	namespace := "kube-system" // want "kube-system"
	return (&cobra.Command{
		Run: func(*cobra.Command, []string) { elect(namespace) },
	}).Execute()
}
