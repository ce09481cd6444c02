// Package openqueue reports a work queue that is never shut down.
//
// It is the example of a new rule in docs/architecture.md, and no host runs it.
package openqueue
