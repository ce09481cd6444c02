// Package maporder reports a list, a text or a hash in the order of a map, in an object that is written again and again.
//
// Go ranges over a map in another order each time.
//
// # Symptom
//
// Each reconcile finds a difference and writes it, which wakes the controller again. In a pod
// template, each write is a rollout.
//
// # Example
//
//	for name, value := range options {
//		container.Args = append(container.Args, name+"="+value)
//	}
//
// Range over the sorted keys, or sort the result:
//
//	for _, name := range slices.Sorted(maps.Keys(options)) {
//
// # Reported
//
// The order comes from a range, maps.Keys, maps.Values or UnsortedList. It is followed through
// results, fields, text and hashes, across the project's packages, to an Update, a Patch, an Apply or
// CreateOrUpdate. A hash counts also where it is compared or put in a map, and an object also where
// a function that is handed to other code fills it in.
//
// # Not reported
//
//   - A value that is sorted or made a set anywhere on its way.
//   - A map that is copied into a map, or marshalled.
//   - A write under a condition, unless the value is also compared: then its order causes no write.
//   - An object that is only created, and text that is only logged.
//
// # Limits
//
// The order is not followed through an interface's method or a function value, or into a callee as a
// string. A map that never has two entries is reported, unless it is a literal.
package maporder
