// Package leasenamespace reports a leader-election lock that lies in kube-system.
//
// A controller that keeps its lease there cannot run where it has no rights in that namespace: on
// many managed clusters, or after a kustomize namespace override has moved its Role.
//
// # Symptom
//
// The pod is healthy and never reconciles. It logs, again and again:
//
//	leases.coordination.k8s.io "my-operator" is forbidden: User "system:serviceaccount:ops:my-operator"
//	cannot get resource "leases" in API group "coordination.k8s.io" in the namespace "kube-system"
//
// # Example
//
// Wrong:
//
//	ns := flag.String("leader-election-namespace", "kube-system", "where the lease is kept")
//	flag.Parse()
//	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
//		LeaderElection:          true,
//		LeaderElectionID:        "my-operator",
//		LeaderElectionNamespace: *ns,
//	})
//
// Right, since controller-runtime takes an empty namespace to mean the pod's own:
//
//	ns := flag.String("leader-election-namespace", "", "where the lease is kept")
//
// # Reported
//
// The value "kube-system" reaches the namespace of a lock of client-go, controller-runtime,
// OpenShift's library-go or Rancher's wrangler. It may come from:
//
//   - a literal, metav1.NamespaceSystem, or a constant, variable or constructor in any package;
//   - a fallback for an empty value: an if, cmp.Or, or a helper that reads the environment;
//   - a flag's default, in flag, pflag, cobra, kingpin, urfave/cli or viper, also through viper.Unmarshal;
//   - a defaulting function, also through a generated conversion.
//
// A hard-coded namespace is an error. A default that users can override is a warning. The finding
// is in the package where the value and the lock meet: at the value if it is there, else at the call
// that leads to the lock.
//
// Any other constant namespace is a warning, since an installation elsewhere has no rights there. It
// is reported if it is written at the lock, is a flag's default, or is called default or ends in
// -system.
//
// # Not reported
//
//   - "kube-system" in any other field, or in a comparison.
//   - A Lease that is read or written with no election.
//   - Configuration that is rendered for another process.
//   - A value that is always overwritten before it reaches the lock, or that is replaced wherever
//     a comparison finds it to be "kube-system".
//   - An election that is constantly off, also in each call of a private function.
//   - A helper that picks it only for other arguments, or a list from which another entry is picked.
//   - A value that is chosen only outside a pod: where the account's files, the in-cluster config or
//     KUBERNETES_SERVICE_HOST are missing.
//   - Another constant that is only a fallback for the pod's own namespace.
//
// Some projects choose kube-system on purpose, so that two installs in one cluster cannot both
// lead. Say so where the value is declared:
//
//	//kubevet:ignore leasenamespace one leader for the whole cluster
//	const leaseNamespace = "kube-system"
//
// # Options
//
// With -leasenamespace.defaults=false, only hard-coded namespaces are reported.
//
// # Limits
//
// A setting that is looked up by name, as with viper.GetString, is matched only with a default that
// the package of the look-up or of the lock gives, and not where flags of that name have different defaults.
// Defaults in struct tags and in manifests are not seen, nor is a map's entry that is read by a computed key.
package leasenamespace
