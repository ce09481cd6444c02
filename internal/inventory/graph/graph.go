// Package graph reduces the SSA form of one package to what the inventory needs: where values go, which calls are
// made, and under which tests. A graph holds no Go types, so it can travel in a fact to the main package.
//
// Calls of code that is not read are spelled out here, from the table in kube/api, as plain loads, stores and calls.
// So the linker needs to know nothing of any library.
package graph

import (
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A Package is the graph of one package.
type Package struct {
	Path      string
	Files     []string
	Markers   []Marker
	Types     []*Type
	Functions []*Function
	// WebhookMarkers configure webhooks, where Markers grant rights.
	WebhookMarkers []Marker
}

// A Marker is a comment that is meant for controller-gen.
type Marker struct {
	Text string
	Pos  Pos
	// Dropped says why controller-gen does not read it, if it does not.
	Dropped string
}

// A Pos is a place in one of a package's Files. It is none if its Line is 0.
type Pos struct{ File, Line, Column int32 }

// A Type says which methods the values of a named type have.
type Type struct {
	Name    string
	Methods []string
	// Embedded has the fields that give some of those methods.
	Embedded []Embedded
}

// An Embedded is a field whose methods are promoted.
type Embedded struct {
	Field   string
	Type    TypeRef
	Methods []string
}

// A Function is a list of instructions. Their order matters only among the Initial stores to one variable.
type Function struct {
	Name    string
	Package *Package
	Traits  Traits
	// Arity counts its parameters, with any receiver. It is 0 for a function that has no source.
	Arity int

	code []Instr
	// decode fills in the code. Most of a dependency's functions are never reached, and never decoded.
	decode func() []Instr

	body       *Body
	decodeBody func() *Body
}

// Code returns the instructions. The first is a blank, so that register 0 can mean none.
func (f *Function) Code() []Instr {
	if f.decode != nil {
		f.code, f.decode = f.decode(), nil
	}
	return f.code
}

// Traits say which calls of a function the linker should keep apart.
type Traits uint8

// The traits.
const (
	// TakesKind is of a function whose arguments say what its requests are for.
	TakesKind Traits = 1 << iota
	// HoldsKind is of a method whose receiver says so.
	HoldsKind
	// IsHelper is of a short function whose effect depends on its arguments alone, as a constructor's does.
	IsHelper
	// IsInit is of the function that initialises a package.
	IsInit
)

// A Reg names the value of the instruction that has this index.
type Reg int32

// An Instr is one instruction. The comment on each Op says which fields it uses.
type Instr struct {
	Op    Op
	Shape Shape
	Flags Flags
	Index int32
	Args  []Reg
	Text  string
	Type  TypeRef
	// Guard is the test under which it runs, or 0 for whenever its function does.
	Guard  Reg
	Pos    Pos
	Callee *Callee
}

// Arg returns an operand, or 0.
func (in *Instr) Arg(i int) Reg {
	if i < 0 || i >= len(in.Args) {
		return 0
	}
	return in.Args[i]
}

// A Shape says how a value is kept in memory.
type Shape uint8

// The shapes.
const (
	// Untracked values can hold nothing that bears on a request.
	Untracked Shape = iota
	// Scalar values are strings, numbers, booleans and errors. They are traced backwards, on demand.
	Scalar
	// Reference values point to objects.
	Reference
	// Struct values are named by their address, and copying one makes the copy inherit its fields. So are arrays.
	Struct
	// Generic values have the shape of the type argument in Instr.Type.
	Generic
)

// Flags qualify an instruction.
type Flags uint16

// The flags.
const (
	// Initial is of a store that is made before anything can read its variable.
	Initial Flags = 1 << iota
	// Deferred is of an effect that takes place only if the call in Index turns out to be of unread code.
	Deferred
	Negated
	// TellsKind is of a load whose value says what a request is for, and of the box of a typed API object.
	TellsKind
	// Indirect is of a box that holds a pointer to something other than a struct.
	Indirect
	// Besides is of a Gives whose value comes as well as the library's own, and not in its place, and of the Merge of an append.
	Besides
	// Inherits is of a function value that has the type arguments of the function which makes it.
	Inherits
	// Reflective is of an escape to code that may call any exported method.
	Reflective
	// Written is of an element that may be stored to, in a list that was made with blank ones.
	Written
	// MayFail is of an Unbox or a Result that gives a zero where it fails, if the code goes on with that.
	MayFail
	// ReturnsError is of a call whose error its function returns at once, and ExitsOnError of one whose error ends the program.
	ReturnsError
	ExitsOnError
	// HoldsText is of a Global that is a string, which the linker's -X can set.
	HoldsText
	// Failing is of a Return beside an error. Its results come after as many blanks, so only a caller that asks gets them.
	// Where a call such as IgnoreNotFound may clear that error, they are in place of the blanks too.
	// The error is among them only in a helper that may read the pod's files. Its Text names the error, if that is a sentinel.
	// On a Result it says that the code goes on after a failure, and the Text has the sentinels that the code accepts by name.
	// It is also of the Result that asks for a scalar, and of the Const or the New that is the zero which a failure leaves.
	Failing
)

// An Op is what an instruction does.
type Op uint8

// Ops that give objects.
const (
	_ Op = iota
	// Param is the argument numbered Index, where the receiver is 0. It has a Type if that is a struct
	// of read code with functions or interfaces in it. Free is the captured variable numbered Index.
	Param
	Free
	// New is a variable, a map, a channel or the array behind a slice, of Type.
	New
	// Global is the package variable named Text.
	Global
	// Outside is a value that comes from outside the program, such as a part of an API object. Text says what it is, and Type is its cond.Source.
	Outside
	// Func is the function named Text, with the type arguments in Type and the captured variables in Args.
	Func
	// Stub is a function with no code. Its fields "$1" and so on get its arguments, and it has Index results: see StubResult.
	Stub
	// Box puts Args[0], of Type, in an interface. Unbox takes one of Type out.
	Box
	Unbox
	// Narrow keeps the boxes that hold Type, or with no Type those that have the methods in Text. It may be Negated.
	Narrow
	// Merge is any of its even operands, each under the test that follows it.
	Merge
	// Field is the address of the field Text in Args[0].
	Field
	// Element is the address of the element of Args[0] whose key is Text, or else of any. Args[1] is its key, if it has one.
	// In a list, Index counts from 1 which element is read, if that is fixed.
	Element
	// Load is the value at the address Args[0].
	Load
	// Result is the result numbered Index of the call Args[0].
	Result
)

// Ops that have effects.
const (
	// Store puts Args[1] at the address Args[0]. In a map, Args[2] is the key.
	Store Op = iota + Result + 1
	// Call calls the Callee with the type arguments in Type. Invoke calls that method of Args[0], and Apply calls the function Args[0].
	// Text names the library's helper that makes the call, if one does. If their Index is not 0,
	// it is a struct from which several operands are loaded, and the call is made once for each.
	Call
	Invoke
	Apply
	// Return has in Text the methods that unread code may call on the results.
	Return
	// Gives makes Args[0] the first result of the call in Index, or with a Text the result of that number.
	Gives
	// Escape hands Args[0] to unread code, which calls it, or those of its methods that Text lists.
	// If it is stored in a field, Args[1] is the struct, and Type the field's full name.
	Escape
	// Fill lets unread code write anything to Args[0].
	Fill
)

// Ops that give scalars.
const (
	// Const is Text.
	Const Op = iota + Fill + 1
	// Derived is computed from its operands in a way that is not followed.
	Derived
	// Lower and Trim are Args[0] in small letters, and without the space round it.
	Lower
	Trim
	// Clamp is the number Args[0], or 0 if that is negative.
	Clamp
	// Parsed is the string Args[0] as a number or a boolean, or Text if it is none.
	Parsed
	Concat
	// Part is one of the parts between commas of Args[0].
	Part
	// Joined is Args[1], a string that is made of the elements of the list Args[0], and is empty if that has none.
	Joined
	Not
	And
	Or
	Equal
	// IsNil and IsEmpty test a reference. IsType tests whether the Narrow in Args[0] keeps what it is given.
	IsNil
	IsEmpty
	IsType
	// Contains tests whether Args[1] is among the values at the addresses Args[0].
	Contains
	// HasText tests whether the string Args[0] has Args[1] in it.
	HasText
	// ChangesStatus tests whether the function Args[0] leads to a SetsStatus for the type of the object Args[1].
	ChangesStatus
	// SetsStatus only notes that its function may write to the status of an API object of Type.
	SetsStatus
	// MayChangeStatus and ReplacesStatus are those two for a write that names no field Status, and may leave it as it is.
	MayChangeStatus
	ReplacesStatus
	// Requires only notes that its function fails if the string Args[0] is empty.
	Requires
)

// IsCall reports whether the op is one of the three that call.
func (op Op) IsCall() bool { return Call <= op && op <= Apply }

// IsEffect reports whether the op does something, as against giving a value.
func (op Op) IsEffect() bool { return Store <= op && op <= Fill }

// The names of fields that Go has not.
const (
	// AnyKey is the element that is stored under a key which is no constant.
	AnyKey = "[?]"
	// Keys holds the keys of a map.
	Keys = "$keys"
	// Rest is os.Args without the program's name.
	Rest = "$rest"
	// ListedTypes holds the objects that a builder of schemes is given, and OwnClient what a manager's NewClient returns.
	ListedTypes = "$types"
	OwnClient   = "$client"
)

// A Callee is a function or a method as one of its callers sees it.
type Callee struct {
	// Name is as in model.Callee.
	Name, Package string
	// Op is what it means if its code is not read.
	Op api.Op
	// Params has the name of each parameter, after a blank for the receiver.
	Params []string
	// Clients has the numbers of the arguments that are of a client's type.
	Clients []int
	// Open has those of the arguments through which a client can be used though they are not: any value, or one of net/http.
	Open []int
	// Results has the type of each result, and Serves the Go type of the objects of the first, if that is a generated client.
	Results []string
	Serves  string
	// Interface has the names of all the methods of the interface that it is of, if read code declares that.
	Interface string
}
