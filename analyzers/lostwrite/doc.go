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
// The change and the write may each be in a helper, in any of the project's packages.
//
//   - The status is changed and only the object is written, on a kind with the status subresource.
//   - The spec, or a custom resource's metadata, is changed and only the status is written.
//   - The reply of one write wipes out a change that the next would have carried.
//   - A merge patch whose base is the object itself, or a copy made after the last change.
//   - Finalizers are changed on an object that was read and is never written.
//   - The status is changed in the function of CreateOrUpdate.
//   - An object is filled in before CreateOrUpdate or CreateOrPatch, whose function sets at most its
//     metadata. This is a warning.
//   - RetryOnConflict repeats an Update and reads nothing anew. This is a warning.
//
// # Not reported
//
//   - A change that any path takes to the right write, that is saved, or that goes out of sight.
//   - A custom resource with no +kubebuilder:subresource:status marker.
//   - A default that is put in the spec and then read.
//   - A status that is set just before a finalizer changes.
//   - CreateOrUpdate as create-if-absent: with only metadata set, on a kind such as Job that cannot
//     be changed, or after a test for NotFound.
//
// # Fix
//
// Where an object was just read and only its status is changed, the fix writes the status. The role
// must then grant that subresource, which rbacmissing and rbacdenied check.
//
// # Limits
//
// An object that is made once on purpose, such as a Secret with a random password, is reported if it
// goes through CreateOrUpdate with an empty function. Use Create and ignore AlreadyExists.
package lostwrite
