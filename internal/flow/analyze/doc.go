// Package analyze runs the engine over one package. It interprets each function once, callees first, in the order of
// the strongly connected components of the static call graph. A recursive component starts from empty summaries and is
// repeated until they stop growing.
//
// Each bound is a count, so the result is the same on any machine. A component that does not settle has its recursive
// calls treated as unknown code, and so has a function that is too much work. Both lose facts and invent none. A panic
// costs one function, and is named in the result.
package analyze
