// Package rbacunused reports a marker for a resource that no code in the binary uses.
//
// The rule is off by default: one role often serves several binaries, and a library that kubevet
// does not read may make requests of its own.
//
// # Symptom
//
// None, until the operator's token is stolen. It can then read or change what the operator never
// needed.
//
// # Example
//
// Nothing reads Secrets any more:
//
//	// +kubebuilder:rbac:groups="",resources=configmaps;secrets,verbs=list;watch
//
// Take them out:
//
//	// +kubebuilder:rbac:groups="",resources=configmaps,verbs=list;watch
//
// # Reported
//
// A resource that a marker names, and that no function linked into the binary asks for, whether main
// leads to that function or not. The finding is a warning, at the marker if that is in the main
// package, and else at main.
//
// # Not reported
//
//   - Anything, if the binary has no client, if some request of it is unresolved, or if it binds a
//     role that it does not write: it may then have to hold all of that role.
//   - Anything, if it starts another program, reads its token, or runs pods as an account that a
//     setting names.
//   - Spare verbs on a resource that is used. rbacexcess reports those.
//   - Finalizers, and verbs such as use and bind, which no request has.
package rbacunused
