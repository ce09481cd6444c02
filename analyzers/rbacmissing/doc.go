// Package rbacmissing reports a request that none of a binary's RBAC markers grants.
//
// controller-gen writes an operator's role from its +kubebuilder:rbac comments. Tests run as an
// administrator, so nothing shows that the code has come to ask for more. The rule compares the
// markers with every request that the binary's main leads to; "kubevet rbac" prints those.
//
// # Symptom
//
// A write fails with "is forbidden". A read through the manager's cache hangs, or the manager stops
// at start-up, while the log says that the list is forbidden.
//
// # Example
//
// A Get through the manager's client starts an informer, which lists and watches:
//
//	// +kubebuilder:rbac:groups="",resources=secrets,verbs=get
//	...
//	err := r.Get(ctx, key, &secret)
//
// Read through GetAPIReader, or list the kind in the client's DisableFor. Otherwise, grant what the cache needs:
//
//	// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch
//
// # Reported
//
// A resource gets one error and one warning at most. The command shows it at the request, and go vet, golangci-lint and gopls
// at the call in the main package that leads there. A directive at the request silences it everywhere.
//
//   - A request that a binary with a manager makes with its default flags. This is an error.
//   - One that a flag, a variable, a feature gate or a CRD's presence turns on. This is a warning
//     that names the condition.
//   - A list in all namespaces, or a kind that has none, where the marker is for one namespace.
//   - An event, and an owner reference that blocks its owner's deletion, which needs update on the
//     owner's finalizers where the server enforces that. These are warnings.
//
// # Not reported
//
//   - A binary with no manager or no markers, and a subcommand that builds no manager.
//   - The lease, its events and the metrics filter's reviews. Projects write those roles by hand.
//   - A request that may go to another cluster, or whose own error is tested with IsForbidden.
//   - A read that may or may not be cached, if the markers allow either way. That is so where a client is
//     given another Reader, or its NewClient changes the options in a way that is not followed.
//   - A request that is only possible, such as that of a table's entry which is picked by data.
//     "kubevet rbac" prints it, and says so.
//   - With the command: a request that the installs grant to each container which makes it.
//   - With the command, which says so: any, if the project's scripts run controller-gen and never
//     for a role. Under golangci-lint, go vet or gopls, delete such markers.
//
// # Fix
//
// The fix adds a marker beside those nearest to the request; outside the command, only in the main package.
// There is none where a marker is for one
// namespace, or where a direct read would do with the get that is granted.
//
// # Limits
//
// A marker's resource names are taken to fit. Only the command sees the markers of a package that no
// binary imports, and roles that are written by hand. Elsewhere, say so in a directive.
package rbacmissing
