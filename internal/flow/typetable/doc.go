// Package typetable caches what the engine asks about types: their names, the keys of their fields, and whether their
// values are worth following. A value that is not followed is unknown.
package typetable
