// Package summary holds what callers see of a [Function], the [Event]s in it, and their form in a package's fact.
package summary
