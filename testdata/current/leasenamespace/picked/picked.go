package picked

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/leasenamespace/picked/keys"
)

func elect(namespace string) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "a", LeaderElectionNamespace: namespace})
}

func Dropped() {
	namespaces := map[string]string{"lease": "kube-system", "dns": "kube-system"}
	delete(namespaces, "lease")
	elect(namespaces["lease"])
}

func Kept() {
	namespaces := map[string]string{"lease": "kube-system", "dns": ""} // want "kube-system"
	delete(namespaces, "dns")
	elect(namespaces["lease"])
}

func entry(namespaces map[string]string, key string) string { return namespaces[key] }

func AnotherEntry() { elect(entry(map[string]string{"dns": "kube-system", "lease": ""}, "lease")) }

func FromAnotherPackage() {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "a", LeaderElectionNamespace: keys.Shared()}) // want "defaults to kube-system"
	elect(keys.Own())
}

func off(leads bool) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: leads, LeaderElectionID: "a", LeaderElectionNamespace: "kube-system"})
}

func on(leads bool) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: leads, LeaderElectionID: "a", LeaderElectionNamespace: "kube-system"}) // want "kube-system"
}

func Switched() {
	off(false)
	on(false)
	on(true)
}
