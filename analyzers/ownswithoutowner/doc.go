// Package ownswithoutowner reports an Owns whose objects never get a controller reference.
//
// Owns wakes the reconciler only for the owner whose reference says "controller: true".
// SetOwnerReference leaves that out.
//
// # Symptom
//
// An owned object that is edited or deleted stays so, until something else wakes the controller.
//
// # Example
//
//	ctrl.NewControllerManagedBy(mgr).For(&v1.App{}).Owns(&corev1.Secret{})
//	...
//	err := controllerutil.SetOwnerReference(app, secret, r.Scheme())
//
// Make the owner its controller, or pass builder.MatchEveryOwner to Owns:
//
//	err := controllerutil.SetControllerReference(app, secret, r.Scheme())
//
// # Reported
//
// The reconciler creates the kind, and gives it a plain reference or none. The finding lies in the
// main package, except in the command, which shows it at the Owns. A directive there silences it everywhere.
//
// # Not reported
//
//   - A kind that may reach SetControllerReference anywhere in the reconciler.
//   - A reconciler that writes any owner reference by hand, or calls NewControllerRef.
//   - A kind that something else creates.
//
// # Fix
//
// Where one call gives a new object an owner of the kind in For, the fix makes that a controller
// reference. It does not block the owner's deletion, so that no further right is needed. Only the command
// offers it outside the main package.
package ownswithoutowner
