// Package schememissing reports an API type that a binary uses and never adds to its scheme.
//
// controller-runtime finds the kind of a typed object in a scheme. Tests build their own, so a type
// that main forgets shows only in a cluster, and only on the path that uses it.
//
// # Symptom
//
// A call or the controller's set-up fails with "no kind is registered for the type".
//
// # Example
//
// The scheme has the core types, and the reconciler makes a Deployment:
//
//	scheme := runtime.NewScheme()
//	_ = corev1.AddToScheme(scheme)
//	...
//	err := r.Create(ctx, &appsv1.Deployment{})
//
// Add its package:
//
//	_ = appsv1.AddToScheme(scheme)
//
// # Reported
//
// A typed object reaches controller-runtime's client, a watch, a webhook, an owner reference, or a
// cache's ByObject or DisableFor, and the scheme that is used there lacks its type. Each client has
// the scheme that it was given, or else client-go's global one.
//
// That includes a type which its own package forgets to list, and one that is added only under a flag
// while it is used by default. There is one finding for each package of types.
//
// # Not reported
//
//   - Any add that main leads to: late, for some data, through Install or a SchemeBuilder, from a list
//     of functions, or in an init function.
//   - Unstructured and metadata-only objects, and generated clientsets.
//   - A scheme that comes from, or is handed to, code that kubevet does not read.
package schememissing
