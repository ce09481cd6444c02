// Package lostwrite reports a change to an object that the write after it does not carry.
//
// The server takes an object's status only through the status subresource, and all else only through
// the object itself. controller-runtime then decodes the reply over the caller's copy.
//
// # Symptom
//
// The call succeeds and the server's object stays as it was. A fake client may not show it.
//
// # Example
//
//	pod.Status.Message = "done"
//	err := r.Update(ctx, pod)
//
// Write the part that changed:
//
//	err := r.Status().Update(ctx, pod)
//
// # Reported
//
// The change and the write may each be in a helper of any package, behind an interface or in a closure, and the
// object may be held in a struct or a list.
//
//   - The status is changed and only the object is written, on a kind with the status subresource.
//   - The spec, or a custom resource's metadata, is changed and only the status is written.
//   - The reply of one write wipes out a change that the next would have carried. That includes a
//     status that is set before Create, or before the Update that adds a finalizer.
//   - A merge patch whose base is the object itself, or a copy made after the last change.
//   - Finalizers or the status are changed on an object that was read and is never written.
//   - The status is changed in the function of CreateOrUpdate.
//   - An object is filled in before CreateOrUpdate or CreateOrPatch, whose function sets at most its
//     metadata. This is a warning.
//   - RetryOnConflict repeats an Update and reads nothing anew. This is a warning.
//
// # Not reported
//
//   - A change that any path takes to the right write, that is saved, or that goes out of sight.
//   - A field that gets the same value again, or one that was saved from it, between the write that wipes it out
//     and one that carries it.
//   - A field that is always overwritten there, if a call hides whether the value is the same. So too if the value
//     is given to a helper of another package, which may set any field. kubevet -v says that it cannot tell.
//   - What a constructor or a conversion puts in the object that it returns.
//   - A custom resource with no +kubebuilder:subresource:status marker.
//   - A default that is put in the spec and then read, or an empty map in place of a nil one.
//   - A status that is set just before a finalizer changes, if no write of the status follows.
//   - CreateOrUpdate as create-if-absent: with only metadata set, on a kind such as Job that cannot
//     be changed, or after a test for NotFound. So too for a Secret that has only its Type, or
//     whose function or its caller draws random values, as for a password.
//
// # Fix
//
// Where the same client has just read the object, and only its status is changed, the fix writes the status.
// The role must then grant that subresource, which rbacmissing and rbacdenied check.
//
// # Limits
//
// An object is not followed through a channel or a sync.Map. A callee that sends one part and then another is
// taken to carry a change to either, in whatever order it sends them. A store through a pointer to a single string,
// number or boolean is not seen, as in set(&app.Status.Phase, "Ready"), nor one through a field's address that a struct holds.
package lostwrite
