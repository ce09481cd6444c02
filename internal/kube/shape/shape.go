// Package shape describes the JSON that Go types are encoded as, by the rules of encoding/json.
//
// Each package describes its own declarations, and names the types that they use. An Index joins the packages. A type that
// it does not hold is opaque, so nothing is claimed of imported types, or of those that encode themselves.
package shape

import (
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
)

// A Form is a kind of JSON value.
type Form int

// The forms. A pointer has that of its element.
const (
	Opaque Form = iota // a scalar, or what is not known
	Named
	Struct
	List
	Map
)

// A Type is the shape of one.
type Type struct {
	Form Form
	// Name is that of a Named type, as "import/path.Type".
	Name string
	// Fields are a Struct's, and Element is a List's or a Map's.
	Fields  []Field
	Element *Type
}

// A Field is one that is encoded.
type Field struct {
	// Key is its name in JSON. An embedded struct has none: its fields stand in its place.
	Key string
	// ID is "import/path.Type.Field", or empty in a struct with no name.
	ID   string
	Type Type
	// IsTagged says that a tag gives the key.
	IsTagged bool
	// IsSchemaless says that controller-gen writes no schema for it.
	IsSchemaless bool
	Position     report.Position
}

// A Package is what one package adds to an Index. It is plain data, so that it can be cached.
type Package struct {
	Path, Dir string
	// Types are by their names, as a Named type has them.
	Types map[string]Type
	// Objects are the types that have object metadata, in the order of their declarations.
	Objects []Object
	// Uses has, by a field's ID, the first place where code that is written by hand names it.
	Uses map[string]report.Position
}

// An Object is a type that a CRD may describe.
type Object struct {
	GoType string
	// Kind has its version and name, and its group if the package declares that.
	Kind kinds.Kind
}
