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
// results, fields, text, hashes and a second loop, across the project's packages, interfaces and function values, to an
// Update, a Patch, an Apply or CreateOrUpdate. A hash counts also where it is compared or put in a map, and an object
// also where a function that is handed to other code fills it in.
//
// # Not reported
//
//   - A value that is sorted or made a set anywhere on its way, or is given to code out of sight that may sort it.
//   - A map that is made with one key, and a text or a hash that is reset on each turn.
//   - A map that is copied into a map, or marshalled.
//   - A write under a condition, unless the value is also compared: then its order causes no write.
//     A comparison with options does not count, since one may ignore the order.
//   - An object that is only created, or only filled in while it has no creation time,
//     and text that is only logged.
//
// # Limits
//
// The order is not followed into a callee as a string. An interface is crossed where its value is in sight, or where
// one type of its package has it. Any map that comes from elsewhere is taken to have two entries at times.
package maporder
