package kube

import "github.com/kubevet/kubevet/internal/flow/model"

// The labels of what an informer's cache gives out.
const (
	// Cached labels the object that a lister returns.
	Cached model.Label = "cached object"
	// FromLister is among the sources of the content of such an object, and of a lister's list.
	FromLister model.Label = "lister"
	// Stored and StoredList label what a store returns. They derive from the store.
	Stored     model.Label = "object of a store"
	StoredList model.Label = "list of a store"
	// OwnStore labels a store that the program makes by itself.
	OwnStore model.Label = "store"
)

// Handle has a function that is given the cache's objects, its role as a constant, and the struct that it is put in.
const Handle model.EventKind = "handle"

// The roles of a Handle.
const (
	OnEvent       = "event"
	OnDelete      = "delete"       // it may get a tombstone
	OnTypedDelete = "typed delete" // its object may be nil
	AsFilter      = "filter"       // it gets what the handlers beside it would
)

// Filter says that predicates lie before watches. It has the Watched objects and the predicates; then the types of
// the first and all that the second is built from, so that callers who know more of those inherit the event; and the
// object that names the kind, if the predicates are the watch's own.
const Filter model.EventKind = "filter"

// The labels of the objects in a Filter.
const (
	Watched       model.Label = "watch"          // with a TypeField, a HandlerTypeField and an OnUpdateField
	AllPredicates model.Label = "all predicates" // its PartsField is a list
	AnyPredicate  model.Label = "any predicate"  // the same
	EventFilter   model.Label = "event filter"   // its PartsField is the predicate of a WithEventFilter
)

// The fields of those.
const (
	TypeField        = "$watchedType"
	HandlerTypeField = "$handlerType"
	OnUpdateField    = "$onUpdate"
	PartsField       = "$parts"
)
