// Package ssabuild builds the SSA form of one package, and orders its functions and blocks for the interpreter:
// functions by the strongly connected components of the static call graph, callees first, and blocks so that a loop
// comes before what follows it. A function whose body is left out counts as unknown code.
package ssabuild
