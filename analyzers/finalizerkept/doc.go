// Package finalizerkept reports a finalizer that a controller adds and nothing removes.
//
// The server deletes an object only once its list of finalizers is empty.
//
// # Symptom
//
// kubectl delete hangs. The object keeps its deletion timestamp for ever, and its namespace stays
// Terminating.
//
// # Example
//
//	controllerutil.AddFinalizer(app, "example.com/cleanup")
//
// Remove it when the object is being deleted:
//
//	if !app.DeletionTimestamp.IsZero() {
//		controllerutil.RemoveFinalizer(app, "example.com/cleanup")
//		return ctrl.Result{}, r.Update(ctx, app)
//	}
//	controllerutil.AddFinalizer(app, "example.com/cleanup")
//
// # Reported
//
// A reconciler gives the kind in its For a finalizer with a constant name, by AddFinalizer or by
// appending to the list, and no code that the binary runs removes that name from that kind. The command
// shows the finding where the finalizer is added; go vet, golangci-lint and gopls show it in the main package.
//
// # Not reported
//
//   - A kind from which anything may remove a finalizer without naming it: a computed name, an
//     assignment to the list, a raw patch or an apply. kubevet -v names the place.
//   - A finalizer on any other kind, which may be meant for that kind's controller.
//   - One that Kubernetes removes, such as foregroundDeletion.
//   - One that another binary in the same run of the command removes.
//
// # Limits
//
// go vet, golangci-lint and gopls see one binary at a time. They are silent if any code that is linked
// into it has the removal, whether it runs or not. If only another binary's packages have it, or
// another project does, say so in a directive.
package finalizerkept
