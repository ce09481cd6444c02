// Package flow follows values through the functions of one package, and across packages by facts.
//
// Each function is interpreted once, over go/ssa, on symbolic inputs. What it holds are values, and what it does is a
// list of events. The part of both that callers can see is its summary, and a call substitutes the caller's values into
// that, so no callee is walked twice. Models stand in for code that is not analysed.
//
// Clients read each function's [FuncInfo]. A claim that something happens needs one witness among the
// arguments of an event. A claim that something never happens needs the object's [Uses].
package flow

// The bounds are counts, so that results do not depend on the machine. Passing one makes a value
// unknown or lets it escape, and is noted in [Result.Notes].
const (
	maxWork            = 2000  // alternatives joined, for each instruction of a function and 200 more
	maxReplayWork      = 20000 // the same, for the unresolved calls that one statement makes
	maxGuards          = 4     // conditions kept on an event
	maxUnresolvedCalls = 128   // calls in a summary whose callee the caller supplies
	maxObjects         = 256   // objects in a summary
	maxAccessPaths     = 8     // routes through unexported fields to one object
	maxSources         = 12    // atoms that an unknown value is known to derive from
	maxLoopVisits      = 8     // passes over a loop
	maxRounds          = 4     // passes over mutually recursive functions, or a loop of unresolved calls
	maxRecursive       = 200   // alternatives and events in the summary of a recursive function
	maxNesting         = 10    // callbacks resolved inside callbacks
)
