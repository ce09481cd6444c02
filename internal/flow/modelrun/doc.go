// Package modelrun evaluates a library's model at a call: each effect in order, on the values of the call's arguments.
// It calls the program's functions only through [Interpreter].
//
// A model is trusted to be complete, so an argument that it does not mention stays in sight. The contract tests hold
// the models to the libraries' declarations.
package modelrun
