// Package nildependency reports reconcilers that are built without a dependency that their methods
// use.
//
// A struct literal leaves out a field without complaint. The rule looks at fields that hold a
// client, a reader, an event recorder, a scheme or a REST mapper, in a reconciler or in the options
// that it is built from. Tests seldom catch the gap, since they build their own instance.
//
// # Symptom
//
// The manager starts and stays up, and a reconcile logs "Reconciler error" with "panic: runtime error:
// invalid memory address or nil pointer dereference". The use is often on a rare path, such as a
// deletion or a warning event, so the controller may first run well for weeks.
//
// # Example
//
// Reconcile calls r.Recorder.Event, and the recorder is left out:
//
//	err := (&HostReconciler{
//		Client: mgr.GetClient(),
//	}).SetupWithManager(mgr)
//
// Set it:
//
//	err := (&HostReconciler{
//		Client:   mgr.GetClient(),
//		Recorder: mgr.GetEventRecorderFor("host"),
//	}).SetupWithManager(mgr)
//
// # Reported
//
// A finding is placed where the instance is built, and its trace leads to the use.
//
//   - A method is called on the nil field, by Reconcile, by an admission webhook, or by anything that
//     they call. The field may be a client, lister, recorder, decoder, scheme, mapper or manager, or
//     an embedded struct that holds one.
//   - The field is copied into another struct, and used there.
//   - A nil scheme, config or client is passed to a library function that needs one, such as
//     SetControllerReference or CreateOrUpdate.
//
// # Not reported
//
//   - A constructor or a setup method fills the field.
//   - The reconciler has an Inject method, which controller-runtime calls up to v0.14.
//   - Every use is behind a nil check, a type assertion of the field, or a predicate that is given it.
//   - The methods that use the field are out of this instance's reach.
//   - The struct is no reconciler, and is not built as a part or as the options of one.
//   - Reconcile is only called by hand. Such an instance often needs just some of its fields.
//   - The instance is returned to importers, which are checked instead, or goes out of sight.
//
// # Limits
//
// A reconciler that is handed to code out of sight during set-up is not judged, since that code may fill its fields.
package nildependency
