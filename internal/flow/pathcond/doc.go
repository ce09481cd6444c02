// Package pathcond gives the interpreter its sensitivity to paths. It keeps, for each block, the tests against zero on
// the edges that dominate it. They narrow values, and become the guards of events, which callers may decide. For the
// tests that no guard can express it computes control dependence, and marks the event.
//
// It reads values only through [Position], and changes none. A test that it does not understand narrows nothing.
package pathcond
