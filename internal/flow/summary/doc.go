// Package summary holds what callers see of a [Function], the [Event]s in it, and their form in a package's fact.
//
// A summary is a function's effect in terms of symbolic inputs, so one serves every call. Each is encoded by itself,
// with the names that it refers to first, so that a package can pass it on without decoding it. Decoding gives back the
// same summary, which a property test checks.
package summary
