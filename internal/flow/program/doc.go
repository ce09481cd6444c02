// Package program holds what the interpretations of one package's functions share: names, constants, package variables,
// models, and the summaries of its own functions and of its imports'. A summary is computed or decoded the first time
// that it is asked for. A function that is still being interpreted has none, and so counts as unknown code.
//
// It also writes the package's fact, which is closed under reference: it has the summaries of the exported functions,
// with those of every function, method and variable that they name.
package program
