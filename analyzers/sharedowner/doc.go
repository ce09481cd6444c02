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
//   - The object is created only if X names this Y, in a field that is no list or as its controller. X then has one Y.
//   - The object has X's own name and type, as when X is deleted and created again.
//   - Each Y adds itself with SetOwnerReference, and the object is updated where it exists already.
//
// # Limits
//
// It misses an owner that is set in an apply configuration, and a controller with no Reconcile
// method that leads to the write.
//
// Unless such a test guards the create, two Y can name one X. If a webhook refuses the second, say so in the code:
//
//	//kubevet:ignore sharedowner a shop has only one ledger
package sharedowner
