// Package rbacdenied reports a request that an install's roles deny to the binary's service account.
//
// A chart is copied from the generated role by hand, and falls behind it. An overlay moves a Role
// away from the lease. The command renders each chart and kustomization, follows each workload to
// its account and its roles, and asks them about every request that the binary makes. Only the
// command reads manifests, so only it reports this rule.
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
// The container's arguments and environment decide which requests it makes, and in which namespace.
// Its roles never do.
//
//   - A request that it makes, or makes for some data. This is an error, which names a value of the
//     chart if one would grant it.
//   - One that a field of a custom resource asks for, unless a value grants it.
//   - One that depends on a CRD's presence, on a configuration file, or on a library's options, unless
//     a value grants it. This is a warning that names the condition.
//   - One that a value of the chart turns on without its rights, or leaves with only a Role for a
//     kind that has no namespace.
//   - An account with no role, where a binding names another in its place.
//
// Events, the finalizers of an owner and the metrics filter's reviews are warnings.
//
// # Not reported
//
//   - A request that the container's flags, variables, gates or subcommand turn off.
//   - One that a field asks for, after the same function has turned away each object with that field
//     because a flag is off. It is only possible, since the field may change in between.
//   - One that may go to another cluster, is made as another user, or uses the container's --kubeconfig.
//     A denied one that may or may not go to the pod's cluster is in doubt. That is so for a client
//     that the code mixes with another cluster's, a config that is loaded from either a file or another
//     cluster's kubeconfig, one in a reconciler's request, and that of a manager which is given the pod's
//     config for its election alone while a variable names its kubeconfig.
//   - One whose own error the code tests with IsForbidden.
//   - One that "kubevet rbac" lists as unresolved, or as only possible. A possible one is in doubt too.
//     The closing line counts the denials in doubt, and -v names them.
//   - One whose namespace or name comes from data, if the account has the verb for any.
//
// # Limits
//
// Two tests of one field are taken to agree only in one function, and only if the object is not handed to
// another package between them. So a write that a field asks for, and that a flag rules out only in another
// function or in a webhook, is taken to be made. Silence it with a directive. A container whose account has a
// role that is not in sight is listed as unchecked, and "kubevet map" says which binary each container runs.
package rbacdenied
