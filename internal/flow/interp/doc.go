// Package interp is the abstract interpreter of one function in SSA form. It starts from symbolic parameters, and
// visits the blocks in a weak topological order until each loop's heap and phis stop changing. Deferred calls,
// goroutines and stored callbacks then run on the state that the function leaves.
//
// A call is made in the first of these ways that applies:
//   - By the library's model, through package modelrun.
//   - By the callee's summary, through package instantiate.
//   - By the callers, if the callee depends on a parameter. It is left unresolved, with symbolic results.
//   - As unknown code, which may keep, change and call all that its arguments lead to.
//
// The last is what keeps it sound: whatever is not understood, or is dropped at a bound, escapes. One choice is unsound
// on purpose. A return that certainly fails is left out of the final state, since callers go on only after success.
package interp
