// Package transcript holds what the interpretation of one function leaves: its events, its final memory, and the edges
// of its flow graph that may be taken. It is all that the queries of package flow see of the interpreter. The order of
// two points is reachability in that graph, so it includes every order that a run can have.
package transcript
