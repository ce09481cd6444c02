// Package escapes records which objects unknown code can reach, since when, and by which [Route]. An object that lies
// behind an unexported field or variable can still be used only by its own package. A route that is in doubt counts as
// open to anyone.
package escapes
