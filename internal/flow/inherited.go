package flow

// InCallee returns an inherited event as the callee saw it, in terms of its own parameters, and
// else nil. What was already wrong with that one has been reported there.
func (e *Event) InCallee() *Event {
	if !e.Inherited || e.from == nil {
		return nil
	}
	return e.from.events[e.index]
}
