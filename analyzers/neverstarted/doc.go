// Package neverstarted reports informers, broadcasters, caches and builders that are used as if
// they ran, and are never started.
//
// These libraries separate making a thing from starting it. One that was only made still hands out
// listers, recorders and certificates, and returns no error.
//
// # Symptom
//
// A lister answers "not found" for an object that exists, and event handlers never fire. The factory's
// WaitForCacheSync returns at once, since it covers only the informers that have started. Events are
// recorded and never appear in kubectl describe. A cache answers "the cache is not started, can not
// read objects". A server keeps its old certificate after a rotation. A controller never reconciles.
//
// # Example
//
// The recorder's events go nowhere:
//
//	broadcaster := record.NewBroadcaster()
//	recorder := broadcaster.NewRecorder(scheme, source)
//
// Start the broadcaster:
//
//	broadcaster := record.NewBroadcaster()
//	broadcaster.StartRecordingToSink(sink)
//	recorder := broadcaster.NewRecorder(scheme, source)
//
// # Reported
//
// A finding is placed where the thing is made, or at the call that brings it from another package.
//
//   - An informer factory hands out informers or listers and is never started. Factories are known
//     by their shape, so generated ones count too.
//   - A standalone informer is used and never run.
//   - An event broadcaster makes recorders and is never started, to a sink, a logger or a watcher.
//   - A result of cache.New, cluster.New or certwatcher.New is used, and is neither started nor added
//     to a manager. Lending its GetCertificate or GetInformer does not start it.
//   - A controller or webhook builder never reaches Complete or Build.
//   - An informer is first requested after its factory's last Start, which starts only the informers
//     requested so far. Informer, Lister, ForResource and InformerFor request one; an accessor such
//     as Core().V1().Pods() does not. A callback that is handed over after Start, such as
//     OnStartedLeading, is late too. This finding is placed at the call that leads to the request.
//   - A manager lends its client or its cache, or is given a controller, and is never started.
//   - An unmanaged controller is never started, or a reflector never run.
//   - A function registers a reconciler of its package, no main function leads to it, and another
//     controller in that package or in one beside it is set up. This is a warning, placed at the function.
//     Outside a main package only the command can tell, and only if it lints all that imports the package.
//
// # Not reported
//
//   - A callee, a closure, a goroutine or a wrapper starts the thing, or adds it to a manager.
//   - It is returned to importers, which are checked instead, or is stored out of sight.
//   - It is handed to a manager's options.
//   - A factory's informer is run directly.
//   - An informer's store is filled by hand, as in a simulator.
//   - A cluster is used only for its API reader, or for writes and unstructured reads through its client,
//     also in helpers and closures.
//   - A broadcaster of a main package, if the binary only stores its recorders. kubevet -v names it.
//   - A certificate watcher that only loads the certificate, where it is made.
//   - Start is called again after the late request.
//   - A manager whose options may give it a client that needs no cache, and such a cluster of which only the client is used.
//   - A cache that a helper builds for all its callers, where this one leaves it alone.
//   - A reconciler that is set up behind a flag, by another function, or by another binary, and one in a library
//     or in a package that only other packages' tests import. kubevet -v names the last.
//
// # Limits
//
// Code out of sight that gets a factory only after its last Start is assumed not to start it again.
package neverstarted
