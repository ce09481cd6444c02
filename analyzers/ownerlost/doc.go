// Package ownerlost reports owner references that are set in memory and never reach the server.
//
// # Symptom
//
// No call fails, but the stored object has no ownerReferences. It is left behind when its owner
// is deleted, and a controller that watches with Owns never hears that it changed.
//
// # Example
//
// Wrong:
//
//	patch := client.MergeFrom(pod)
//	if err := ctrl.SetControllerReference(shop, pod, scheme); err != nil {
//		return err
//	}
//	return c.Patch(ctx, pod, patch) // pod is compared with itself
//
// Right:
//
//	patch := client.MergeFrom(pod.DeepCopy())
//	if err := ctrl.SetControllerReference(shop, pod, scheme); err != nil {
//		return err
//	}
//	return c.Patch(ctx, pod, patch)
//
// # Reported
//
//   - The owner is set after the object's last write: Create, Update, Patch, CreateOrUpdate and
//     their kin. A write to the status of a custom resource or a Pod does not count, since it
//     ignores owners. The finding is at the call or assignment that sets the owner.
//   - The owner is set on an object that was fetched, and is never written back.
//   - The object is patched against a client.MergeFrom base that is the same live object, so the
//     patch is empty. The finding is at the MergeFrom.
//   - The base is a copy that was taken after the owner was set.
//
// # Not reported
//
//   - The object is written again later. For built-in kinds other than Pod a status write counts,
//     since the server may store its metadata too.
//   - A patch made by hand follows, which may carry the reference.
//   - The object is the caller's, is returned, or goes out of sight.
//   - The owner is set in the mutate function of CreateOrUpdate or CreateOrPatch.
//   - The function tests the error of SetControllerReference and then returns. That may be a way to see
//     whether another controls the object.
//   - The references are read after they are set, as to copy them elsewhere.
//   - The patch base is a copy from before the change.
//   - The owner is set before CreateOrUpdate. A new object gets it; only an existing one is not adopted.
//
// # Fix
//
// For an empty patch, the fix passes a DeepCopy of the object to MergeFrom. There is no fix where
// MergeFrom is called after the change, since a copy made there would hold the change too.
//
// # Limits
//
// A write of a copy does not count as the object's last write, but the Create or Update of a clientset
// counts for the object that it returns. An empty patch is reported only if it should have carried owners.
package ownerlost
