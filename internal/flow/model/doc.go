// Package model is the language in which a library is described to the engine: what a call returns, stores and
// emits, in terms of its arguments. The tables import nothing else of the engine.
package model
