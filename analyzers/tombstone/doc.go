// Package tombstone reports a handler of deletes that cannot take a cache.DeletedFinalStateUnknown.
//
// When an informer has missed a delete, as after a broken watch, it finds that out at its next list.
// It then passes its handlers that struct, by value, in place of the object.
//
// # Symptom
//
// The process panics with "interface conversion", or keeps state for an object that is gone. It
// happens seldom, and not in tests.
//
// # Example
//
//	DeleteFunc: func(obj any) { forget(obj.(*corev1.Pod)) }
//
// Take the object out first:
//
//	DeleteFunc: func(obj any) {
//		if gone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
//			obj = gone.Obj
//		}
//		forget(obj.(*corev1.Pod))
//	}
//
// # Reported
//
// The function is a DeleteFunc, a FilterFunc or an OnDelete method, or one that those call. It may be
// handed to the informer through helpers, fields and interfaces.
//
//   - An assertion with one result, or a use of the nil that one with two gives. A test for the
//     tombstone does not help if the handler goes on with it, and not with its Obj.
//   - A typed handler that uses OptionalObj and does not test it for nil.
//   - A handler that does nothing but log when its assertion fails, or when MetaNamespaceKeyFunc or
//     meta.Accessor refuses. A case for a pointer to the tombstone handles nothing. This is a warning.
//
// # Not reported
//
//   - controller-runtime's handlers and predicates, which get the object itself.
//   - A path on which the argument is first unwrapped, or goes to code that is out of sight.
//   - A handler that lies inside another of the program's own, or behind a filter that keeps tombstones out.
//   - A handler that only logs, or that goes on with its work when the assertion fails.
package tombstone
