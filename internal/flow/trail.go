package flow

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
	StoredIn    Action = "stored in "
	Through     Action = "through "
	ReturnedBy  Action = "returned by "
	SetBy       Action = "set by "
	ConvertedTo Action = "converted to "
)

// Note describes the hop for people.
func (h Hop) Note() string { return string(h.Action) + h.Subject }

// A trail is a list of hops, kept as a tree so that joining two costs nothing.
type trail struct {
	first, second *trail
	hop           Hop
	length        int
}

func hop(pos Pos, action Action, subject string) *trail {
	if pos == 0 {
		return nil
	}
	return &trail{hop: Hop{pos, action, subject}, length: 1}
}

// then appends next. A trail that would grow too long keeps its start.
func (t *trail) then(next *trail) *trail {
	switch {
	case t == nil:
		return next
	case next == nil || t.length+next.length > maxHops:
		return t
	}
	return &trail{first: t, second: next, length: t.length + next.length}
}

func (t *trail) appendTo(hops []Hop) []Hop {
	switch {
	case t == nil:
		return hops
	case t.first != nil:
		return t.second.appendTo(t.first.appendTo(hops))
	case len(hops) > 0 && hops[len(hops)-1] == t.hop:
		return hops
	}
	return append(hops, t.hop)
}
