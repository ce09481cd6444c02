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
// Grant what the cache needs, or read through GetAPIReader:
//
//	// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch
//
// # Reported
//
// A resource gets one error and one warning at most, in the main package, at the call that leads to the
// request. A directive at the request itself silences it too.
//
//   - A call of controller-runtime's client, of a clientset, or of the dynamic client with a
//     constant resource.
//   - For, Owns, Watches, source.Kind, a field index, an informer or a lister.
//   - An event, in the group of its recorder. This is a warning.
//   - An owner reference that blocks its owner's deletion, which needs update on the owner's
//     finalizers where the server enforces that. This is a warning.
//
// # Not reported
//
//   - A binary with no manager or no markers, or whose markers name under half of its resources or
//     fall short for more than twelve: its role is then made some other way.
//   - Another subcommand's requests: those with a config of their own, beside the manager that makes most.
//   - A dependency's request for a resource that no marker names, and a kind that is picked by a key or a test.
//   - A case of a type switch that no object takes.
//   - The lease and its events, unless markers grant leases for them, and the metrics filter's
//     reviews. Projects write those roles by hand.
//   - A request that may go to another cluster, or in a function that tests for IsForbidden.
//   - A kind whose plural is irregular and is not declared by a marker.
//   - A read that may or may not be cached, if either way is granted. That includes one behind an
//     interface which another type implements by a direct read.
//   - What a wrapper of a client asks for in its own methods, and CreateOrPatch of a status alone.
//   - With the command: a request that every install grants, if only under one of a chart's values.
//
// # Fix
//
// Where the main package has markers, the fix adds one.
//
// # Limits
//
// A marker's namespace and resource names are taken to fit. Markers in a package that the binary
// does not import are not seen, nor are roles that are written by hand: if one of those grants a
// request and no install shows it, say so in a directive.
package rbacmissing
