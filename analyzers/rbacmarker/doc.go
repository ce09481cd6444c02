// Package rbacmarker reports RBAC markers that grant nothing.
//
// controller-gen passes over a marker in the wrong place without a word, and copies a misspelt
// resource into the role, which the server accepts.
//
// # Symptom
//
// The role lacks a rule that the source seems to have, and a request fails with "is forbidden".
//
// # Example
//
// No resource has this name:
//
//	// +kubebuilder:rbac:groups="",resources=configmap,verbs=create
//
// Use the plural:
//
//	// +kubebuilder:rbac:groups="",resources=configmaps,verbs=create
//
// # Reported
//
// All findings are warnings.
//
//   - A marker in the doc comment of a declaration, or inside a function. A block of them is one
//     finding.
//   - A marker that controller-gen cannot parse.
//   - A resource that is the singular of a known kind, or is not in lower case.
//   - A resource or a verb that does not exist in the core group, apps, batch, autoscaling, or the
//     coordination, discovery and RBAC groups.
//
// # Not reported
//
//   - An unknown resource of any other group. Its kinds may be out of sight.
//   - A custom verb in any other group.
//
// There is no fix: a marker that comes back to life widens the role.
package rbacmarker
