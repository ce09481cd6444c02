// Package defaults holds origins, two imports away from their use.
package defaults

// Chosen is silenced wherever it flows.
//
//kubevet:ignore leasenamespace a second install must wait for the first
const Chosen = "kube-system"

// Careless is not.
const Careless = "kube-system"

// Plain is not either.
const Plain = "kube-system"
