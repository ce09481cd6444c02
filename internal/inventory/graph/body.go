package graph

// A Body says how each value of a function is computed, and in which order its statements can run. The instructions
// leave out what the linker has no use for: the inside of API objects, selectors, times and pure calls. A Body has
// those too, for the questions that package origin answers. Only the project's own functions have one.
//
// A pointer is not told from what it points to, so a load needs no term of its own.
type Body struct {
	// Terms are in an order in which they can run. The first is a blank, so that 0 can mean a value of no interest.
	Terms  []Term
	Blocks []Block
}

// A TermID is the index of a term.
type TermID int32

// A Term is one value or one statement. The comment on each Form says which fields it uses.
type Term struct {
	Form  Form
	Args  []TermID
	Index int32
	Text  string
	// Type is that of a typed API object, or of a reconciler's request.
	Type string
	// Reg is the register for which the linker knows the value's objects, or the call's targets. It may be 0.
	Reg   Reg
	Block int32
	Pos   Pos
}

// Arg returns an operand, or 0.
func (t *Term) Arg(i int) TermID {
	if i < 0 || i >= len(t.Args) {
		return 0
	}
	return t.Args[i]
}

// A Form is what a term does.
type Form uint8

// The forms of values.
const (
	_ Form = iota
	// Literal is the constant Text. Index is 1 if it is true.
	Literal
	// Parameter and Captured are numbered by Index, as Param and Free are.
	Parameter
	Captured
	// Allocation makes a variable, a map, a channel or a list. PackageVariable is the one named Text.
	Allocation
	PackageVariable
	// Selection is the field Text of Args[0], or its AnyElement, or its Presence.
	Selection
	// Alias is Args[0] in another form. If it is a part of that list, its Text has the bounds, as in "1:3", ":2" or "?:".
	// Choice is one of its operands, and Union has the elements of all of them.
	Alias
	Choice
	Union
	// Computation is made from its operands, Negation is the opposite of one, and Comparison tests some against each other.
	Computation
	Negation
	Comparison
	// Closure is a function value that captures its operands.
	Closure
	// Outcome is the result numbered Index of the call Args[0]. Its Text is Boolean if it is one.
	Outcome
)

// The forms of statements.
const (
	// Invocation calls the function named Text. Args[0] is its receiver or the function value. Index is 1 if it is deferred.
	Invocation Form = iota + Outcome + 1
	// Assignment puts Args[1] in Args[0]. Index is 1 if a library may or may not do so.
	Assignment
	// Exit returns its operands.
	Exit
)

// What a Selection takes, other than a field.
const (
	// AnyElement stands for the keys of a map too.
	AnyElement = "[]"
	// Presence is whether a value is set at all: not nil, not empty and not the zero time.
	Presence = "#"
)

// Boolean marks an Outcome, and OfErrors a Comparison.
const (
	Boolean  = "bool"
	OfErrors = "error"
)

// Key marks a value that is the namespace and the name of an object, unless its term has another Text.
const Key = "key"

// HoldsName reports whether a field is an embedded struct with a name and a namespace. No Selection takes those, so that each
// way to a name has one path.
func HoldsName(field string) bool { return field == "ObjectMeta" || field == "NamespacedName" }

// A Block is a run of statements that ends in a branch or a return.
type Block struct {
	// Test picks the first of the Next blocks if it is true.
	Test TermID
	Next []int32
	// Rank orders the blocks: only a loop goes back to a lower one.
	Rank int32
	// Failure counts from 1 which of the Next blocks is taken on an error.
	Failure int32
	// IsRetried says that it fails, or asks for the object to be reconciled again at once.
	IsRetried bool
}

// Body returns nil for a function that has none.
func (f *Function) Body() *Body {
	if f.decodeBody != nil {
		f.body, f.decodeBody = f.decodeBody(), nil
	}
	return f.body
}

func (c *coder) term(t *Term) {
	number(c, &t.Form)
	list(c, &t.Args, number)
	number(c, &t.Index)
	text(c, &t.Text)
	text(c, &t.Type)
	number(c, &t.Reg)
	number(c, &t.Block)
	c.pos(&t.Pos)
}

func (c *coder) block(b *Block) {
	number(c, &b.Test)
	list(c, &b.Next, number)
	number(c, &b.Rank)
	number(c, &b.Failure)
	var isRetried uint8
	if b.IsRetried {
		isRetried = 1
	}
	number(c, &isRetried)
	b.IsRetried = isRetried == 1
}

// body keeps a function's Body in a chunk of its own, which is decoded only if a question leads there.
func (c *coder) body(fn *Function) {
	inner := coder{reads: c.reads, tables: c.tables}
	both := func(body *Body) *Body {
		list(&inner, &body.Terms, (*coder).term)
		list(&inner, &body.Blocks, (*coder).block)
		return body
	}
	if !c.reads && fn.Body() != nil {
		both(fn.body)
	}
	if c.chunk(&inner.data); c.reads && len(inner.data) > 0 {
		fn.decodeBody = func() *Body { return both(&Body{}) }
	}
}
