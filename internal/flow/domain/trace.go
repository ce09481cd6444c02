package domain

// A Pos is a place in the source of this package or another. [Result.Position] resolves it.
// Positive values are token.Pos values; negative ones were read from facts.
type Pos int

// A Hop is one step that a value or a call took.
type Hop struct {
	Pos    Pos
	Action Action
	// Subject names the field, variable or function of an Action. With none, it is the whole note.
	Subject string
}

// An Action is what is done at a Hop, in the words that a trace shows.
type Action string

// The actions.
const (
	StoredIn   Action = "stored in "
	Through    Action = "through "
	ReturnedBy Action = "returned by "
	SetBy      Action = "set by "
)

// Note describes the hop for people.
func (h Hop) Note() string { return string(h.Action) + h.Subject }

// A Trace is a list of hops, kept as a tree so that joining two costs nothing.
type Trace struct {
	first, second *Trace
	hop           Hop
	length        int
}

func NewTrace(pos Pos, action Action, subject string) *Trace {
	if pos == 0 {
		return nil
	}
	return &Trace{hop: Hop{pos, action, subject}, length: 1}
}

// Then appends next. A trace that would grow too long keeps its start.
func (t *Trace) Then(next *Trace) *Trace {
	switch {
	case t == nil:
		return next
	case next == nil || t.length+next.length > maxHops:
		return t
	}
	return &Trace{first: t, second: next, length: t.length + next.length}
}

func (t *Trace) AppendTo(hops []Hop) []Hop {
	switch {
	case t == nil:
		return hops
	case t.first != nil:
		return t.second.AppendTo(t.first.AppendTo(hops))
	case len(hops) > 0 && hops[len(hops)-1] == t.hop:
		return hops
	}
	return append(hops, t.hop)
}
