// Package rolegrant reports a role or a binding that grants more than the operator which writes it may.
//
// The API server lets nobody gain rights by writing RBAC objects. To write a Role or a ClusterRole,
// an account must hold every right in it, or have the verb escalate. To write a binding, it must hold
// every right of the role, or have the verb bind. An operator that gives its workloads a role thus
// needs rights that its own code never uses, and "kubevet rbac" prints those too.
//
// # Symptom
//
// The write fails with "is attempting to grant RBAC permissions not currently held".
//
// # Example
//
//	// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles,verbs=create
//	...
//	err := r.Create(ctx, &rbacv1.Role{Rules: []rbacv1.PolicyRule{
//		{APIGroups: []string{""}, Resources: []string{"pods/log"}, Verbs: []string{"get"}},
//	}})
//
// Give the operator what it passes on:
//
//	// +kubebuilder:rbac:groups="",resources=pods/log,verbs=get
//
// # Reported
//
// There is one finding for each rule in the code, in a struct or in a configuration to apply.
//
//   - With the command, a right that an install's account lacks. This is an error, or a warning if the
//     install does not show whether the role is written. Only "*" covers "*", and a rule with
//     resourceNames covers none without.
//   - With the command, a binding to a role of the install or of Kubernetes, such as view, whose
//     rights the account lacks.
//   - A right that no marker gives. This is a warning, since a role written by hand may have it. The
//     command drops it where it has compared an install.
//   - A ClusterRole that aggregates others, which takes escalate.
//
// # Not reported
//
//   - A role that is written to another cluster, or only printed.
//   - An account with escalate, and with bind too if the program binds the role.
//   - What every account holds, such as self reviews.
//   - An element that a slice expression such as verbs[:2] may leave out. "kubevet rbac" prints it as only possible.
//
// # Limits
//
// Rules that come from a resource's spec, a file or another role are not known, nor is a binding's role
// that those name. The write is then counted as unresolved. A binding whose role's name is computed
// from data is taken to be for a role of that kind which the program writes, if there is one.
package rolegrant
