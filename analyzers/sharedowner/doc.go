// Package sharedowner reports an object that many owners share by name, and only the first owns.
//
// The object is named after X and owned by the reconciled Y, where X was found by following a
// key out of Y. If many Y lead to one X, they all map to the same name. The first creates the
// object, and deleting that one deletes it for all.
//
// Go source does not say how many Y an X has, so this rule is a heuristic. Its findings are
// warnings, and it is off by default: turn it on with -enable sharedowner.
//
// # Symptom
//
// A Secret or ConfigMap that a whole group depends on vanishes when one member is replaced, and
// comes back with new content. A certificate authority that is regenerated in this way locks out
// every member that trusted the old one.
//
// # Example
//
// Wrong:
//
//	key := client.ObjectKey{Namespace: till.Namespace, Name: till.Spec.ShopName}
//	if err := c.Get(ctx, key, shop); err != nil {
//		return err
//	}
//	ca := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: shop.Namespace, Name: shop.Name + "-ca"}}
//	err := ctrl.SetControllerReference(till, ca, scheme)
//
// Right:
//
//	err := ctrl.SetControllerReference(shop, ca, scheme)
//
// # Reported
//
// The finding is where the name and the owner meet, when all of these hold:
//
//   - The owner Y is the object that Reconcile fetched for its request, or was given.
//   - The name is derived from the name of another fetched object, X.
//   - X was fetched with a key derived from Y, directly or through other fetched objects.
//
// A value is derived from whatever went into it, also through calls that kubevet cannot see into.
// Such a call counts as a fetch if it is given the context.
//
// # Not reported
//
//   - The name is read from the owner or its spec, even in part, or is a constant.
//   - X is Y's direct owner: its key comes straight from Y's own owner references.
//   - X is Y's child, or has the same name as Y.
//   - A branch that skips the create depends on whether X names this Y, so that X may have only one. The test compares Y's
//     name, UID or key with a label, an annotation or an owner of X, or a field that is no list, in any helper of the
//     package. A predicate of another package counts if it is given X and Y's name, or is given both objects and must
//     say yes. kubevet -v notes each such create. A test that only logs, or skips just the Y that X names, is no excuse.
//   - The object has X's own name and type, as when X is deleted and created again.
//   - Each Y adds itself with SetOwnerReference, and the object is updated where it exists already.
//
// # Limits
//
// It misses an owner that is set in an apply configuration, and a controller with no Reconcile
// method that leads to the write.
//
// It does not see a guard in a webhook or an event filter, or in a function of another package that takes the context or
// both whole objects and returns an error. If one of those refuses a second Y, say so in the code:
//
//	//kubevet:ignore sharedowner a shop has only one ledger
package sharedowner
