// Package ssabuild builds the SSA form of one package, and orders its functions and blocks for the interpreter.
package ssabuild
