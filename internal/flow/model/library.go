package model

import (
	"go/ast"
	"go/types"
)

// A Library is all that the engine is told of the world. Types are named "import/path.Type".
type Library interface {
	// Model returns the effects of a call, if the library knows them. They override a summary.
	Model(Callee) ([]Effect, bool)
	// Guess returns the effects of a call that has neither a model nor a summary. If it knows
	// none, all arguments escape.
	Guess(Callee) ([]Effect, bool)
	// Assignment returns the effects that follow a store to a field, also in a literal, or nil.
	// Their Receiver points to the struct, and their argument is the value stored.
	Assignment(owner, field string) []Effect
	// Literal returns the model of a struct type's keyed literals, or nil.
	Literal(typeName string) LiteralModel
	// IsModelled reports whether a package is known only by its models. It exports no summaries,
	// and the implementations of its interfaces are not looked for among callers.
	IsModelled(path string) bool
	// SkipsFile reports whether a file's function bodies are not worth reading.
	SkipsFile(*ast.File) bool

	// IgnoresType reports whether values of a type are not followed.
	IgnoresType(path, name string) bool
	// IgnoresField reports whether what is stored in a field is not followed.
	IgnoresField(owner *types.Named, field *types.Var) bool

	// WatchesField reports whether a field has Write and Read events. With an empty field, it
	// reports whether copying the whole struct is a Read.
	WatchesField(owner, field string) bool
	// RecordRole says whether a named struct type is a record, or may lie in one.
	RecordRole(*types.Named) RecordRole
	// WatchesReceiver reports whether calls of a type's methods have Invoke events.
	WatchesReceiver(typeName string) bool
	// WatchesChannel reports whether channels of this element type have Send and Receive events,
	// and the label of those that are made.
	WatchesChannel(element types.Type) (Label, bool)
	// WatchesConstant reports whether a string is traced to its declaration, and has StoreConstant events.
	WatchesConstant(text string) bool
	// Presumes says what a call gives where the program is meant to run. The argument is its first, if that is a
	// constant string. A watched constant that is chosen only where a presumption fails is no witness.
	Presumes(callee, argument string) Presumption
	// WatchesTests reports whether events of a kind say if they are ControlDependent.
	WatchesTests(EventKind) bool
	// Propagation says which events of a kind callers inherit.
	Propagation(EventKind) Propagation
	// KeepsContent reports whether callers that inherit an event of a kind can also read the objects in its arguments.
	KeepsContent(EventKind) bool
}

// A Presumption has a bit for each of a call's results that is taken to be zero, and for each that is taken not to be.
type Presumption struct{ Zero, Set uint8 }

// A LiteralModel returns the effects that follow a literal which names these fields. Their Receiver
// points to the struct, and their argument is its value.
type LiteralModel func(fields []string) []Effect

// A Callee is what a call calls.
type Callee struct {
	// Name is "import/path.Func", "import/path.Variable" or "import/path.Type.Method", where Type
	// declares the method and may be an interface. It is empty for any other function value.
	Name    string
	Package string
	// Signature is that of the call, without a receiver. It is nil where a function value reached
	// the call through a summary.
	Signature *types.Signature
	// Receiver is the static type of the receiver, or nil.
	Receiver types.Type
}

// Propagation says which events of a kind go into a function's summary.
type Propagation uint8

// Each takes in more than the one before.
const (
	PropagateOpen    Propagation = iota // those on parameters, package variables, or objects that callers can reach
	PropagateDerived                    // also those on unknown values that derive from parameters
	PropagateAlways
)
