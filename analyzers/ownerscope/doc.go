// Package ownerscope reports owners that lie out of their child's reach: a namespaced owner of a
// cluster-scoped object, or an owner in another namespace.
//
// An owner reference has no namespace. The garbage collector looks for a namespaced owner in the
// namespace of the child.
//
// # Symptom
//
// SetControllerReference fails with "cluster-scoped resource must not have a namespace-scoped
// owner" or "cross-namespace owner references are disallowed". A reference built by hand is
// accepted, and draws the event OwnerRefInvalidNamespace: a cluster-scoped child is then never
// collected, and a child in another namespace is deleted while its owner is alive.
//
// # Example
//
// Wrong:
//
//	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: shop.Name}}
//	err := ctrl.SetControllerReference(shop, role, scheme) // shop is namespaced
//
// Right, with a finalizer on the owner that deletes what carries its label:
//
//	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: shop.Name}}
//	role.Labels = map[string]string{"shop.example/owner": string(shop.UID)}
//
// # Reported
//
// The finding is at the call or literal that sets the owner, or at the call that makes both
// objects known.
//
//   - The owner's kind is namespaced and the child's is cluster-scoped.
//   - Both are namespaced, and their namespaces are different constants.
//
// The scope of a built-in kind comes from client-go. For other types the command takes it from the CRDs
// that the project ships. With no CRD, and in go vet, golangci-lint and gopls, it comes from the markers
// +kubebuilder:resource:scope and +genclient:nonNamespaced, also in a detached comment block. A type
// marked +kubebuilder:object:root=true, with no scope, is namespaced.
//
// Apply configurations of built-in kinds are checked for scope too.
//
// # Not reported
//
//   - Either scope is unknown, as for unstructured objects, types with no markers, and types with
//     only +genclient and no CRD.
//   - A condition guards the call that compares the objects' namespaces, or asks what type they have.
//   - A branch picks the child's kind, as between a Role and a ClusterRole. In a list, each child counts.
//   - The owner is cluster-scoped: it may own anything.
//   - A reference built by hand is cleared again, or its object is never written.
//
// # Limits
//
// Namespaces that are known only at run time are never taken to differ. A literal does not
// show its owner's namespace, so it is checked for scope only.
package ownerscope
