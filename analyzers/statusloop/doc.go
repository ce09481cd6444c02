// Package statusloop reports a controller that wakes itself by writing the time on every reconcile.
//
// Each change of an object wakes its controller, a change of its status too. A new time is always a change.
//
// # Symptom
//
// An object that nobody edits is reconciled without pause, and its resourceVersion climbs. The server
// stores a time in whole seconds, and drops a write that changes nothing. So the loop lasts only while a
// reconcile and its wait in the queue cross a second: with slow work, or with many objects.
//
// # Example
//
//	app.Status.LastSynced = metav1.Now()
//	err := r.Status().Update(ctx, app)
//
// Set the time only when something else has changed:
//
//	if app.Status.ObservedGeneration != app.Generation {
//		app.Status.ObservedGeneration, app.Status.LastSynced = app.Generation, metav1.Now()
//	}
//	err := r.Status().Update(ctx, app)
//
// A GenerationChangedPredicate on For ends the loop too, but it also hides changes of labels and
// annotations. So there is no automatic fix.
//
// # Reported
//
// The current time is put in the status or an annotation of the object in For, and that is updated or
// patched, on each reconcile that meets no error and finds nothing changed. For has no options, and the
// builder no event filter. The way there may test the spec, the deletion timestamp and ContainsFinalizer.
//
// The command shows the finding where the time is set; go vet, golangci-lint and gopls show it in the main package.
//
// # Not reported
//
//   - A time that is given to SetStatusCondition, which keeps the old one while the condition's status holds.
//   - A time or a write behind any other test: of the old status, the generation, another object, or what
//     the controller remembers. That covers a time that is set once, or at a change of phase.
//   - A field that the reconciler tests anywhere, as it does to space out its writes.
//   - A field that is also given another value, a time that follows a Create, and an object that its reconciler deletes.
//   - A time that is written only on an error, or is rounded.
//   - Any predicate, whatever it lets through.
//   - A write by an apply, by a clientset or by a dependency's helper, and a controller with no builder.
package statusloop
