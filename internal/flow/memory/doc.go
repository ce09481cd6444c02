// Package memory is the abstract store of one function. It maps objects to their contents, field by field, and makes up
// symbolic contents for an object that belongs to callers when it is first read.
//
// A store replaces the old value (a strong update) only if the pointer has one target, and that is no element of a
// container. Any other adds to what is there. An allocation site in a loop stands for its newest object, so a place
// that still holds an older one becomes unknown.
package memory
