package shape

import (
	"maps"
	"slices"
)

// An Index has the types of several packages.
type Index struct {
	types map[string]Type
	// flattened has the answers of FieldsOf, by a struct's first field.
	flattened map[*Field][]*Field
}

// NewIndex joins packages.
func NewIndex(packages []*Package) *Index {
	index := &Index{types: map[string]Type{}, flattened: map[*Field][]*Field{}}
	for _, pkg := range packages {
		maps.Copy(index.types, pkg.Types)
	}
	return index
}

// maxNames bounds a chain of types that are defined as one another. Pointers can make it a cycle.
const maxNames = 16

// Resolve returns the shape behind a name.
func (x *Index) Resolve(t Type) Type {
	for range maxNames {
		if t.Form != Named {
			return t
		}
		t = x.types[t.Name]
	}
	return Type{}
}

// IsEmpty reports whether a type is a struct that holds nothing, as a scaffold's status is.
func (x *Index) IsEmpty(t Type) bool {
	t = x.Resolve(t)
	return t.Form == Struct && len(t.Fields) == 0
}

// FieldsOf returns the fields of a struct that have a key, and then those of the structs that it embeds. Of several with one
// key the shallowest is encoded, and of equals the one that is tagged, or else none.
func (x *Index) FieldsOf(t Type) (fields []*Field) {
	if len(t.Fields) == 0 {
		return nil
	}
	if known, isKnown := x.flattened[&t.Fields[0]]; isKnown {
		return known
	}
	isTaken, isVisited := map[string]bool{}, map[string]bool{}
	for level := []Type{t}; len(level) > 0; {
		var keyed []*Field
		keyed, level = x.split(level, isVisited)
		byKey := map[string][]*Field{}
		for _, field := range keyed {
			byKey[field.Key] = append(byKey[field.Key], field)
		}
		for _, field := range keyed {
			if !isTaken[field.Key] {
				isTaken[field.Key], fields = true, append(fields, dominant(byKey[field.Key])...)
			}
		}
	}
	x.flattened[&t.Fields[0]] = fields
	return fields
}

// split returns the fields of some structs that have a key, and the structs that those embed and no shallower one does.
func (x *Index) split(structs []Type, isVisited map[string]bool) (keyed []*Field, embedded []Type) {
	for _, t := range structs {
		for i := range t.Fields {
			switch field := &t.Fields[i]; {
			case field.Key != "":
				keyed = append(keyed, field)
			case !isVisited[field.Type.Name] && !field.IsSchemaless:
				isVisited[field.Type.Name], embedded = true, append(embedded, x.Resolve(field.Type))
			}
		}
	}
	return keyed, embedded
}

// dominant returns the one field that is encoded, of several with one key and depth, or none.
func dominant(rivals []*Field) []*Field {
	if len(rivals) > 1 {
		rivals = slices.DeleteFunc(slices.Clone(rivals), func(field *Field) bool { return !field.IsTagged })
	}
	if len(rivals) > 1 {
		return nil
	}
	return rivals
}
