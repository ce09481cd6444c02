package model

import (
	"strings"
)

// An Expr is a value in a model, in terms of the call's arguments.
type Expr struct {
	Op    ExprOp
	Index int
	Text  string // a path of fields such as "A.B", a label, or a constant
	Of    []Expr
}

// An ExprOp is the operation of an Expr. Each has a constructor that describes it.
type ExprOp uint8

// The operations.
const (
	OpZero ExprOp = iota
	OpArg
	OpReceiver
	OpResult
	OpLiteral
	OpDeref
	OpSelect
	OpAddress
	OpWith
	OpAnyOf
	OpFirstSet
	OpNew
	OpUnknown
	OpWhen
	OpWhole
	OpAnswer
	OpVariable
	OpEntry
	OpWithEntry
	OpCopied
	OpAnything
)

// Nothing is the zero value.
func Nothing() Expr { return Expr{} }

// Anything is a value of which nothing is known.
func Anything() Expr { return Expr{Op: OpAnything} }

// Arg is an argument, from 0. The receiver is not counted.
func Arg(i int) Expr { return Expr{Op: OpArg, Index: i} }

// Receiver is the receiver of a method.
func Receiver() Expr { return Expr{Op: OpReceiver} }

// Returned is the result that an earlier effect of the model has set.
func Returned(i int) Expr { return Expr{Op: OpResult, Index: i} }

// Answer is a result of the function that the last Calls of the model has called.
func Answer(i int) Expr { return Expr{Op: OpAnswer, Index: i} }

// ModelVariable starts the name of a Variable.
const ModelVariable = "$"

// Variable is a pointer to state that a library keeps for the whole program.
func Variable(name string) Expr { return Expr{Op: OpVariable, Text: ModelVariable + name} }

// Entry is what the struct value e holds under a key, which is an interface value. It is unknown
// unless the key is a constant, an empty struct or a package variable.
func (e Expr) Entry(key Expr) Expr { return Expr{Op: OpEntry, Of: []Expr{e, key}} }

// WithEntry is a copy of the struct value e with an Entry replaced. Under any other key, value escapes.
func (e Expr) WithEntry(key, value Expr) Expr {
	return Expr{Op: OpWithEntry, Of: []Expr{e, key, value}}
}

// Literal is a constant.
func Literal(text string) Expr { return Expr{Op: OpLiteral, Text: text} }

// Deref is what e points to now. For a struct, that is a snapshot of all its fields.
func (e Expr) Deref() Expr { return Expr{Op: OpDeref, Of: []Expr{e}} }

// Select is a field of the struct value e. Paths name embedded fields too. A name that starts
// with "$" is a field that only models know, which any object may have.
func (e Expr) Select(path string) Expr { return Expr{Op: OpSelect, Text: path, Of: []Expr{e}} }

// Load is a field of the struct that e points to.
func (e Expr) Load(path string) Expr { return e.Deref().Select(path) }

// Elements is any element of the slice or map e.
func (e Expr) Elements() Expr { return e.Load(Element) }

// Address is a pointer to a field of the struct that e points to.
func (e Expr) Address(path string) Expr { return Expr{Op: OpAddress, Text: path, Of: []Expr{e}} }

// Whole is a pointer to the object that e points into, as from the receiver of a promoted method.
func (e Expr) Whole() Expr { return Expr{Op: OpWhole, Of: []Expr{e}} }

// With is a copy of the struct value e with one field replaced.
func (e Expr) With(path string, field Expr) Expr {
	return Expr{Op: OpWith, Text: path, Of: []Expr{e, field}}
}

// Copied is a deep copy of e: it has the same values, and shares no memory with it.
func (e Expr) Copied() Expr { return Expr{Op: OpCopied, Of: []Expr{e}} }

// When is e, but only if condition may be other than zero.
func (e Expr) When(condition Expr) Expr { return Expr{Op: OpWhen, Of: []Expr{e, condition}} }

// AnyOf may be any of the alternatives.
func AnyOf(alternatives ...Expr) Expr { return Expr{Op: OpAnyOf, Of: alternatives} }

// FirstSet is the first alternative that is not zero. With none, it chooses among the call's
// variadic arguments.
func FirstSet(alternatives ...Expr) Expr { return Expr{Op: OpFirstSet, Of: alternatives} }

// New is a pointer to a new Alloc that holds content. A model makes one Alloc for each label, and
// an Alloc with a label has Uses.
func New(label Label, content Expr) Expr {
	return Expr{Op: OpNew, Text: string(label), Of: []Expr{content}}
}

// Unknown is an Unknown that derives from these values. A model makes one for each label. It
// takes the Name of the first of them that is a constant.
func Unknown(label Label, from ...Expr) Expr {
	return Expr{Op: OpUnknown, Text: string(label), Of: from}
}

// An Effect is one step of a model. A model does nothing but its effects, in order: arguments that
// it does not mention stay in sight and unchanged, and results that it does not set are unknown.
type Effect struct {
	Op     EffectOp
	Index  int
	Kind   EventKind
	Method string
	Path   string // of Accesses
	Traits Traits
	Args   []Expr
	Steps  []Effect // of Afterwards
	// Condition, if there is one, guards the events of this effect.
	Condition *Expr
}

// An EffectOp is the operation of an Effect. Each has a constructor that describes it.
type EffectOp uint8

// The operations.
const (
	OpReturn EffectOp = iota
	OpStore
	OpEmit
	OpEscape
	OpChange
	OpRun
	OpRunLater
	OpRunOptional
	OpTrait
	OpCall
	OpRunOnce
	OpLater
	OpKeep
	OpAccess
)

// Returns sets a result.
func Returns(i int, value Expr) Effect { return Effect{Op: OpReturn, Index: i, Args: []Expr{value}} }

// Stores writes through a pointer.
func Stores(pointer, value Expr) Effect { return Effect{Op: OpStore, Args: []Expr{pointer, value}} }

// Emits adds an event.
func Emits(kind EventKind, args ...Expr) Effect { return Effect{Op: OpEmit, Kind: kind, Args: args} }

// Accesses adds an access, such as a Change, to the record or the part of one that an argument or the receiver leads
// to. With a path, it is to that field.
func Accesses(kind EventKind, operand Expr, path string) Effect {
	return Effect{Op: OpAccess, Kind: kind, Path: path, Args: []Expr{operand}}
}

// Escapes hands values to unknown code, which may keep, change and call them.
func Escapes(values ...Expr) Effect { return Effect{Op: OpEscape, Args: values} }

// Changes lets unknown code write through pointers, without keeping them.
func Changes(pointers ...Expr) Effect { return Effect{Op: OpChange, Args: pointers} }

// Runs may call a function before the call returns. Missing arguments are unknown.
func Runs(function Expr, args ...Expr) Effect {
	return Effect{Op: OpRun, Args: append([]Expr{function}, args...)}
}

// Calls is Runs for a function that is certainly called, unless it is nil. See Answer.
func Calls(function Expr, args ...Expr) Effect {
	return Effect{Op: OpCall, Args: append([]Expr{function}, args...)}
}

// RunsOnce is Runs for a function that only the first such call runs.
func RunsOnce(function Expr) Effect { return Effect{Op: OpRunOnce, Args: []Expr{function}} }

// Afterwards has effects that may happen at any later time, in order, on the state of that time.
func Afterwards(steps ...Effect) Effect { return Effect{Op: OpLater, Steps: steps} }

// Keeps says that the models see to the calls of a function, so that no other are assumed.
func Keeps(function Expr) Effect { return Effect{Op: OpKeep, Args: []Expr{function}} }

// CallMethod is the method whose model, "label.CallMethod", is that of calling an Alloc with that label.
const CallMethod = "call"

// RunsMethod is Runs for a method of an object. An Alloc with a label and no type has the methods
// that are modelled as "label.Method".
func RunsMethod(object Expr, method string, args ...Expr) Effect {
	effect := Runs(object, args...)
	effect.Method = method
	return effect
}

// RunsLater registers a function, or with a method's name an object, to be called at any later time.
func RunsLater(callee Expr, method string, args ...Expr) Effect {
	return Effect{Op: OpRunLater, Method: method, Args: append([]Expr{callee}, args...)}
}

// RunsOptional is RunsLater for a method that the object need not have. One that not even callers know is not asked.
func RunsOptional(object Expr, method string) Effect {
	return Effect{Op: OpRunOptional, Method: method, Args: []Expr{object}}
}

// Has gives the call traits.
func Has(traits Traits) Effect { return Effect{Op: OpTrait, Traits: traits} }

// If makes the effect happen only if condition is not zero.
func (e Effect) If(condition Expr) Effect {
	e.Condition = &condition
	return e
}

// TypeKey starts the key of the field that stands for a type which only callers know.
const TypeKey = "$type "

// TypeOf is a Const that names the struct, as "import/path.Type", that e points to, or points into
// or was read from by a path of fields such as "A.B". Where only callers know the type, it is
// symbolic until one of them does.
func (e Expr) TypeOf(path string) Expr { return e.Select(typeField(path)) }

// WithTypeOf is e, but with goType as its TypeOf(path). A model that reads through an interface says
// so in this way, since the fields that it names may elsewhere have been read under a type assertion.
func (e Expr) WithTypeOf(path string, goType Expr) Expr { return e.With(typeField(path), goType) }

func typeField(path string) string { return TypeKey + strings.ReplaceAll(path, ".", " ") }
