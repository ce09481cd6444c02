// Package cachemutation reports a change to an object that belongs to an informer's cache.
//
// A lister, a store and an informer's handlers give out the cache's own objects, with no copy. So does
// controller-runtime, to predicates, event handlers and map functions.
//
// # Symptom
//
// After a write fails, the cache already shows the change, so the retry finds nothing to do. Other
// readers see a state that the server never had, and may race with the change.
//
// # Example
//
//	pod, err := lister.Pods(namespace).Get(name)
//	...
//	pod.Labels["seen"] = "true"
//
// Copy it first:
//
//	pod = pod.DeepCopy()
//
// # Reported
//
// There is one finding for each read. The read and the change may each be in a helper of any
// package, behind an interface or in a closure, and the object may be held in a struct or a list.
//
//   - A store to a field, a map or a slice of the object, or a call of a setter, of delete or of sort.
//   - The same through a pointer or a map in a shallow copy, such as a range variable.
//   - An object that controller-runtime's client reads with the option UnsafeDisableDeepCopy.
//
// # Not reported
//
//   - controller-runtime's other reads, and a clientset's.
//   - A variable or a list that holds a copy on any path.
//   - A helper that changes the object only for other arguments.
//   - A store that the program fills by itself, unless it fills it from a lister.
//   - A field of a shallow copy, and the order of the slice that List returns.
//
// # Fix
//
// Where a statement gives a lister's object a name, the fix copies it on the next line. An object from a store gets no
// fix: the store may be the program's own, and the change meant to last.
//
// # Limits
//
// An object is not followed through a channel or a sync.Map, nor is UnsafeDisableDeepCopy in a cache's options.
package cachemutation
