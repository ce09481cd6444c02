// Package deadpredicate reports a predicate that needs a changed generation, on a kind that has none.
//
// The server raises metadata.generation when a spec changes. For kinds with no such spec it stays 0:
// ConfigMap, Secret, Service, ServiceAccount, Namespace, Node, the volumes and claims, the RBAC kinds and more.
//
// # Symptom
//
// Creates and deletes wake the controller, and edits never do.
//
// # Example
//
// WithEventFilter covers every For, Owns and Watches of its builder, in any order:
//
//	ctrl.NewControllerManagedBy(mgr).For(&v1.App{}).Owns(&corev1.Secret{}).
//		WithEventFilter(predicate.GenerationChangedPredicate{})
//
// Keep the predicate to the kind that it is meant for:
//
//	ctrl.NewControllerManagedBy(mgr).
//		For(&v1.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
//		Owns(&corev1.Secret{})
//
// # Reported
//
// The predicate may be typed, be written by hand as a comparison, or come from a function, a package
// variable, a field, a list, an And, or an Or of nothing else. The builder and the kind may come from
// helpers too. There is one finding for each place where the predicate is given.
//
// # Not reported
//
//   - Pod, HorizontalPodAutoscaler and PriorityClass, whose generation depends on the cluster's version.
//   - An Or with any other test, such as of labels or the resource version.
//   - WatchesRawSource, which WithEventFilter does not cover, and a handler with no UpdateFunc.
//   - A predicate that a helper, a test or a table picks by kind.
//
// # Limits
//
// A predicate is not followed through a channel, a sync.Map or a type switch. If a controller wants
// only creates and deletes, say so with a predicate whose UpdateFunc returns false.
package deadpredicate
