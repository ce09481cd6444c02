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
// A typed object reaches controller-runtime's client, a watch or SetControllerReference, and nothing
// that main leads to adds its package to a scheme that a manager, cluster, cache or client is given. With
// none given, that is client-go's global scheme. There is one finding for each package of types, in
// the main package.
//
// # Not reported
//
//   - Any add that main leads to: under a condition, late, through Install or a SchemeBuilder, from
//     a list of functions, or in an init function.
//   - A type that another package than its own lists for a builder, by Register or AddKnownTypes.
//   - Unstructured and metadata-only objects, and generated clientsets.
//   - A scheme that comes from, or is handed to, code that kubevet does not read.
//   - A request that may go to another cluster.
//
// # Limits
//
// A binary's schemes count as one, so a type that only one of two clients has is not reported.
package schememissing
