// Package records turns the loads and stores inside records, such as API objects, into events. An address is followed
// back through the function's own selections to the nearest record, so the record's content need not be known. From
// there on the engine's values say which record that is.
//
// An access is left out only if it starts from memory that can lie in no record, or of which nothing is known.
package records
