package model

// An EventKind names something that a function does. Models add kinds of their own.
type EventKind string

// The kinds that the engine emits, where the Library watches for them.
const (
	// Send has the channel, and all the channels of its select statement, if it is in one.
	Send EventKind = "send"
	// Receive has the channel, and all the channels of its select statement.
	Receive EventKind = "receive"
	// Write has a pointer to the struct, the value stored, and the struct as it was before.
	// Name is the path of the field, as in "A.B", and Owner the struct's type.
	Write EventKind = "write"
	// Read has a pointer to the struct, and the value loaded. Name and Owner are as for Write;
	// Name is empty where the whole struct is copied.
	Read EventKind = "read"
	// StoreConstant has the watched constants that are stored in a field. Name is the field, and Owner the struct
	// that declares it. It is not passed on to callers.
	StoreConstant EventKind = "store constant"
	// Invoke has the receiver of a method call. Name is the method, and Owner the receiver's type.
	Invoke EventKind = "invoke"
	// Return has the results of a return statement that does not certainly fail, then what each
	// points to. It is not passed on to callers.
	Return EventKind = "return"

	// Born has a labelled Alloc, and the guards under which it is made. FuncInfos do not show it.
	Born EventKind = "born"
	// RuledOut has the first argument of an event that cannot happen. FuncInfos do not show it either.
	RuledOut EventKind = "ruled out"
	// Unresolved has a callee that only callers know, then the arguments. Name is the method, if any.
	Unresolved EventKind = "call"
)

// The accesses to a record. Each has the pointer, map or slice from which the access starts, and a write also has the
// one that it writes through. Name is the path from the first, as far as the first field that is not embedded. Owner
// is the record's type, if the first points to a whole one. A summary does not keep their order.
const (
	Change EventKind = "change" // any write but the next two
	Carry  EventKind = "carry"  // that field, or all, is set to the same of another value
	Clear  EventKind = "clear"  // that field is set to zero, or a map anywhere to an empty one
	Look   EventKind = "look"   // a read that keeps nothing but scalars
	Take   EventKind = "take"   // any other read: what is read may be kept or passed on
)

// IsAccess reports whether k is an access to a record.
func (k EventKind) IsAccess() bool { return k.IsWrite() || k == Look || k == Take }

// IsWrite reports whether k is a write to a record.
func (k EventKind) IsWrite() bool { return k == Change || k == Carry || k == Clear }

// A RecordRole says what a struct type has to do with records: the large values whose content need not be followed,
// but whose reads and writes are events.
type RecordRole uint8

// The roles.
const (
	NoRecord RecordRole = iota
	PartOfRecord
	WholeRecord
)

// Traits are things that a function may do before it returns, to whatever value.
type Traits uint32

// The traits that the engine finds. Models number theirs from FirstModelTrait.
const (
	Sends           Traits = 1 << iota // on any channel
	Closes                             // any channel
	Panics                             // by a panic statement
	Waits                              // on a receive, or a select with no default
	NeverReturns                       // no path returns
	CallsUnknown                       // code with neither a summary nor a model
	WritesShared                       // to a variable or object that is not its own
	Spawns                             // a goroutine
	CallsUnresolved                    // a function that only callers know, even if one of them has since found it
	Lingers                            // it Waits in a loop, or for a channel that other code has, and so for any length of time
	FirstModelTrait
)

// A Label is a library's name for a kind of object or unknown value.
type Label string

// Element is the field that stands for all the elements of an array, slice or map.
const Element = "[]"
