package crd

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/shape"
)

// A Loss is a part of a Go type that the server drops.
type Loss struct {
	// Path is as in "spec.ports[].name". A star stands for the keys of a map.
	Path string
	// Field is the innermost on that path.
	Field *shape.Field
}

// IsWithin reports whether a loss is another, or a part of it.
func (l Loss) IsWithin(other Loss) bool {
	rest, hasPrefix := strings.CutPrefix(l.Path, other.Path)
	endsAtField := rest == "" || rest[0] == '.' || rest[0] == '['
	return hasPrefix && endsAtField
}

// Dropped returns the topmost parts of a type that the server prunes under a schema, in the order of the type's fields.
func Dropped(types *shape.Index, root shape.Type, schema *Schema) []Loss {
	w := &walk{types: types}
	w.prune(root, schema, false)
	return w.losses
}

// A walk follows the schema, which is a tree. So it ends also for a type that contains itself.
type walk struct {
	types  *shape.Index
	losses []Loss
	// path and field say where it is.
	path  []byte
	field *shape.Field
}

// resourceKeys are kept at the root and in an embedded resource, whatever the schema says.
var resourceKeys = []string{"apiVersion", "kind", "metadata"}

// jsonTypes has the type that a schema must have for each form of Go type.
var jsonTypes = map[shape.Form]string{shape.Struct: "object", shape.Map: "object", shape.List: "array"}

// maxPath ends the walk through lists and maps that contain themselves, where a schema that declares nothing does not.
const maxPath = 4096

// prune takes isKept from an array that keeps unknown fields, since that holds for its elements too.
func (w *walk) prune(t shape.Type, s *Schema, isKept bool) {
	t, isKept = w.types.Resolve(t), isKept || s.KeepsUnknown
	// A value of another type is refused, and not pruned. Or it has an encoding that is out of sight.
	if isOther := s.Type != "" && s.Type != jsonTypes[t.Form]; isOther || len(w.path) > maxPath {
		return
	}
	switch t.Form {
	case shape.Struct:
		w.pruneFields(t, s, isKept)
	case shape.List:
		if s.Items != nil {
			w.at("[]", func() { w.prune(*t.Element, s.Items, isKept) })
		} else if !isKept && s.Type == "" {
			w.at("[]", func() { w.prune(*t.Element, new(Schema), false) })
		}
	case shape.Map:
		// A schema with properties lists the keys that the map is meant to have.
		if s.Additional != nil {
			w.at(".*", func() { w.prune(*t.Element, s.Additional, false) })
		} else if !isKept && len(s.Properties) == 0 {
			w.at(".*", w.lose)
		}
	}
}

func (w *walk) pruneFields(t shape.Type, s *Schema, isKept bool) {
	outer := w.field
	for _, field := range w.types.FieldsOf(t) {
		if field.IsSchemaless || s.IsResource && slices.Contains(resourceKeys, field.Key) {
			continue
		}
		w.field = field
		w.at("."+field.Key, func() {
			switch declared := s.property(field.Key); {
			case declared != nil:
				w.prune(field.Type, declared, false)
			case s.Additional != nil:
				w.prune(field.Type, s.Additional, false)
			case !isKept && !w.types.IsEmpty(field.Type):
				w.lose()
			}
		})
	}
	w.field = outer
}

func (w *walk) at(step string, visit func()) {
	length := len(w.path)
	w.path = append(w.path, step...)
	visit()
	w.path = w.path[:length]
}

func (w *walk) lose() { w.losses = append(w.losses, Loss{string(w.path[1:]), w.field}) }
