// Package summarize turns the final state of an interpreted function into its transcript and its summary. By an escape
// analysis from the parameters, package variables, results and unresolved calls, it finds the objects that callers can
// reach. The summary keeps their contents, and the events to which callers can add.
//
// A summary is bounded. Crowded values are widened to unknown, and the objects and the arguments of events that find no
// room escape, so no caller takes what is missing for absent.
package summarize
