// Package instantiate applies a callee's summary at a call. It substitutes the caller's values for the callee's
// symbolic atoms, clones the objects that the callee made, makes the calls that the callee left unresolved, and then
// applies its stores, events and escapes. It calls back only through [Interpreter].
//
// A summary assumes that its inputs do not alias, and that no callback writes where it does. Each application checks
// both against the caller's pointers, and makes the fields for which either fails unknown.
package instantiate
