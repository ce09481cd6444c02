package flow

// HasMethod reports whether the object that a points to has a method of this name whose code is in sight.
func (r *Result) HasMethod(a *Atom, name string) bool {
	return r.analyzer.methodSummary(a.Type(), name) != nil
}
