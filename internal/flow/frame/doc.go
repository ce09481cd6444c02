// Package frame holds the state of the interpretation of one function: its values, memory, allocation sites and events,
// and the cursor. It gives no instruction or call a meaning; the packages above it do, and share this state.
//
// An object or unknown value is named by the place that makes it and the last few calls that bring it here. So each
// pass over a loop makes the same atoms, which are finitely many, and the interpretation ends.
package frame
