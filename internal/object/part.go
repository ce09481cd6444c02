package object

import "strings"

// A Part is a set of the parts of an object that writes tell apart.
type Part uint8

// The parts. Names, and what the server fills in, lie in none.
const (
	Spec     Part = 1 << iota // or the data of a kind that has none
	Metadata                  // labels, annotations and owners
	Finalizers
	Status

	Whole = Spec | Metadata | Finalizers | Status
)

var (
	partNames     = map[Part]string{Spec: "spec", Metadata: "metadata", Finalizers: "finalizers", Status: "status"}
	metadataParts = map[string]Part{
		"": Metadata | Finalizers, "Labels": Metadata, "Annotations": Metadata, "OwnerReferences": Metadata, "Finalizers": Finalizers,
	}
)

// String names a single part.
func (p Part) String() string { return partNames[p] }

// PartAt returns the part in which a path of fields lies, such as "ObjectMeta.Labels".
func PartAt(path string) Part {
	_, part := fieldAt(path)
	return part
}

// fieldAt shortens a path of fields to the one of the object, or of its metadata, and returns the part that it lies in.
func fieldAt(path string) (field string, part Part) {
	first, rest, _ := strings.Cut(path, ".")
	switch first {
	case "", "Object": // the second is the content of an unstructured one
		return "", Whole
	case "Status":
		return first, Status
	case "TypeMeta":
		return first, 0
	case "ObjectMeta":
		// An interface may hold the metadata in place of the object, and its methods then name that twice.
		field, _, _ = strings.Cut(strings.TrimPrefix(rest, "ObjectMeta."), ".")
		return field, metadataParts[field]
	}
	return first, Spec
}
