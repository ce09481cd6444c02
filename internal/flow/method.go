package flow

import (
	"slices"
	"strings"
)

// HasMethod reports whether the object that a points to has a method of this name whose code is in sight.
func (r *Result) HasMethod(a *Atom, name string) bool {
	return r.analyzer.methodSummary(a.Type(), name) != nil
}

// Through reports whether a method of this name is among the calls that lead to the event.
func (e *Event) Through(method string) bool {
	return slices.ContainsFunc(e.Calls(), func(call Hop) bool { return call.Action == Through && strings.HasSuffix(call.Subject, "."+method) })
}
