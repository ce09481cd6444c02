// Package graph describes, for one package, which functions call which, and how API objects and
// clients pass between them. The graphs of all its packages tell what a binary asks of the server.
//
// It is coarser than package flow: all instances of a struct share their fields, and order is
// ignored. In return it has no bounds to meet, so no request is dropped.
package graph

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"io"
	"sync"
)

// A Package is the graph of one package.
type Package struct {
	Path string `json:"p"`
	// Files are the names that a Pos refers to.
	Files     []string    `json:"fs,omitempty"`
	Functions []*Function `json:"f,omitempty"`
	// Methods has, for each type that is put in an interface, the function of each method.
	Methods map[string]map[string]string `json:"m,omitempty"`
	// Promoted are those of the Methods that a type has from an interface which it embeds.
	Promoted []string `json:"e,omitempty"`
	Markers  []Marker `json:"k,omitempty"`
	Locks    []Lock   `json:"l,omitempty"`
}

// A Lock is what the function In knows of the settings of a leader election.
type Lock struct {
	In        string `json:"f"`
	Enabled   Choice `json:"e,omitempty"`
	Namespace Choice `json:"n,omitempty"`
}

// A Choice is all the sources that a setting may have.
type Choice []Source

// A Source is a constant, or the name of a flag or of an environment variable.
type Source struct {
	From From   `json:"from"`
	Name string `json:"name,omitempty"`
}

// From is a sort of Source.
type From string

// A flag's default is a Source of its own.
const (
	FromConstant    From = "constant"
	FromFlag        From = "flag"
	FromEnvironment From = "environment"
	FromElsewhere   From = "elsewhere"
)

// A Pos is a file, by its index, a line and a column.
type Pos [3]int

// A Marker is the text of a comment that starts with +kubebuilder:rbac.
type Marker struct {
	Text string `json:"t"`
	Pos  Pos    `json:"p"`
	// Dropped says why controller-gen does not read it, if it does not.
	Dropped string `json:"d,omitempty"`
}

// A Function is named as in model.Callee. Its parameter 0 is the receiver, even if it has none.
type Function struct {
	Name    string  `json:"n"`
	Sites   []*Site `json:"c,omitempty"`
	Stores  []Store `json:"s,omitempty"`
	Results []Value `json:"r,omitempty"`
	// Mentions are the functions that it uses as values.
	Mentions []string `json:"m,omitempty"`
	// Boxes are the types that it puts in interfaces.
	Boxes []string `json:"b,omitempty"`
}

// A Site is a call. It has a Callee, or else a Method and the other methods of its Interface, or else a Target.
type Site struct {
	Pos       Pos      `json:"p"`
	Callee    string   `json:"c,omitempty"`
	Method    string   `json:"m,omitempty"`
	Interface []string `json:"i,omitempty"`
	Target    Value    `json:"t,omitempty"`
	// Args start with the receiver. A generic callee's TypeArgs are apart.
	Args     []Value  `json:"a,omitempty"`
	TypeArgs []Value  `json:"g,omitempty"`
	Request  *Request `json:"q,omitempty"`
	Case     *Case    `json:"w,omitempty"`
	Flag     *Flag    `json:"f,omitempty"`
	Guard    Guard    `json:"u,omitempty"`
	Arms     []Arm    `json:"b,omitempty"`
}

// A Guard says on what it depends whether a call is made.
type Guard uint8

// The guards. Errors and loops are none.
const (
	Unguarded Guard = iota
	ByAnything
	BySetting // a field of the method's receiver
)

// An Arm is one side of a branch in a function, where both sides make calls.
type Arm int

// Rival returns the other side.
func (a Arm) Rival() Arm { return a ^ 1 }

// A Case says that a call is made only if an Object has a Type, as in a type switch.
type Case struct {
	Object Value  `json:"o"`
	Type   string `json:"t"`
}

// A Request is what a call of a library asks of the server.
type Request struct {
	Verbs       []string `json:"v"`
	Subresource string   `json:"s,omitempty"`
	// Client and Object are what the call is made with, and on.
	Client Value `json:"c,omitempty"`
	Object Value `json:"o,omitempty"`
	// Namespace and Name are constants, or empty.
	Namespace string `json:"ns,omitempty"`
	Name      string `json:"n,omitempty"`
	Via       Via    `json:"w"`
	// Call is the function or method as its user writes it.
	Call string `json:"f"`
	// InWrapper says that the call lies in the method of the same name of another client.
	InWrapper bool `json:"x,omitempty"`
	// AnyOwner says that an Owns may follow plain references too.
	AnyOwner bool `json:"a,omitempty"`
}

// Via says by what sort of library a request is made.
type Via string

// The sorts of request.
const (
	ViaRead       Via = "read"       // a Get or List of controller-runtime, which a cache may serve
	ViaRuntime    Via = "runtime"    // any other call of its client
	ViaWatch      Via = "watch"      // a watch or index of one of its caches
	ViaOwner      Via = "owner"      // an owner reference that blocks its owner's deletion
	ViaClientset  Via = "clientset"  // a typed or dynamic client, or an informer
	ViaRecorder   Via = "recorder"   // an event
	ViaElection   Via = "election"   // a lease, or an event about it
	ViaAuthFilter Via = "authfilter" // the protection of the metrics endpoint
)

// A Store puts a value in a field or a package variable, named as by a Node.
type Store struct {
	Node  string `json:"n"`
	Value Value  `json:"v"`
}

// A Value is all that an expression may be. A list, a map or a pointer to a variable is its elements.
type Value []Term

// A Term is one alternative. What its Name and Index mean depends on its Kind.
type Term struct {
	Kind  Kind   `json:"k"`
	Name  string `json:"n,omitempty"`
	Index int    `json:"i,omitempty"`
}

// A Kind is a sort of Term.
type Kind uint8

// The kinds up to Node stand for others.
const (
	Param     Kind = iota // parameter Index of the function Name
	TypeParam             // type parameter Index of the function or type Name
	Result                // result Index%ResultsPerSite of site Index/ResultsPerSite of the function Name
	Node                  // the field "import/path.Type.Field", or the variable "import/path.Name"
	Unknown
	Type     // an object of the Go type Name
	Func     // the function Name
	Text     // the constant Name
	Named    // a group, a version and a kind, with slashes between; the last may be empty
	Resource // a group, a version and a resource, in the same way
	Untyped  // marks an unstructured object
	Picked   // marks a choice among kinds, by a key or a test that is not followed
	Client   // a config or a client; see the Client constants
	Part     // the subresource Name
	Space    // the namespace Name, or an unknown one if that is empty
	Made     // what the site of a Result made, such as a scheme or a builder
	Command  // the command of cobra that is written at the offset Index, in the function Name
)

// ResultsPerSite packs two numbers into the Index of a Result.
const ResultsPerSite = 8

// compressors are kept, since each takes a megabyte to set up.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return w
}}

// Encode returns the bytes that every importer of the package passes on.
func (p *Package) Encode() []byte {
	var data bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&data)
	if err := json.NewEncoder(w).Encode(p); err != nil {
		panic(err) // these are plain structs, written to memory
	}
	_ = w.Close()
	return data.Bytes()
}

// Decode reads what Encode wrote.
func Decode(data []byte) *Package {
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(data)))
	p := new(Package)
	if err == nil {
		err = json.Unmarshal(text, p)
	}
	if err != nil {
		panic(err)
	}
	return p
}
