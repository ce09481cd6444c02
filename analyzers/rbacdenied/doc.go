// Package rbacdenied reports a request that an install's roles deny to the binary's service account.
//
// A chart is copied from the generated role by hand, and falls behind it. An overlay moves a Role
// away from the lease. The command renders each chart and kustomization, follows each workload to
// its account and its roles, and asks them about every request that the binary makes. No other
// host reads manifests, so only the command reports this rule.
//
// # Symptom
//
// The log says that a request "is forbidden". If it is the lease, the pod looks healthy and never leads.
//
// # Example
//
// The container passes a namespace for the lease, and the Role lies in the release's:
//
//	args: [--lease-namespace=kube-system]
//
// Let the lease follow the pod:
//
//	args: [--lease-namespace=$(POD_NAMESPACE)]
//
// # Reported
//
// A resource and role get one error and one warning at most, at the request's call. If the markers lack the
// request too, the finding of rbacmissing names the role, and there is none of this rule.
//
//   - A verb that no role of the account has.
//   - A cache that lists in all namespaces, under a Role.
//   - A lease outside the namespace or the resourceNames of its Role. The namespace is the one that
//     the container's arguments and environment give it.
//   - An account with no role, where a binding names another in its place.
//   - Events, and the finalizers of an owner. These are warnings.
//
// # Not reported
//
//   - An account that is bound to a role which is neither in the install nor built in.
//   - A request that the chart grants under another value.
//   - A request of another subcommand, or one that any of the command's accounts is allowed.
//   - A request of another mode: one side of a branch near main, where the roles name most of what
//     only the other side asks for, and little of what only this one does.
//   - A resource to which the account has no right at all, if it is a third party's, is asked for by a
//     dependency or the metrics filter, or has no marker in a binary that reaches several clusters.
//   - In code that another binary or subcommand shares: a request behind a setting, or a write of a
//     status, where the account may write nothing of that kind.
//   - A cluster-scoped kind that a Role names, in a binary that can be kept to some namespaces.
//   - An account that falls short for more than twelve resources, unless .kubevet.yaml names its binary.
//   - A lease where the election is off, or may be and neither a role nor a marker names leases.
//   - What rbacmissing leaves alone for its cluster, its kind or a test for IsForbidden.
//
// # Limits
//
// A request whose namespace or name is not constant passes if any is allowed. A feature that a flag
// turns off is taken to be on, unless the chart's text has its rule or the roles show another mode.
// A role that another install binds to the account is not seen. Silence either with a directive.
// "kubevet map" lists what each container was tied to, and what was not checked.
package rbacdenied
