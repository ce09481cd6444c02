// Package crd reads CustomResourceDefinitions, and says which fields of a Go type the API server would drop under one.
//
// The server's pruning walks a value and a schema together. Dropped walks a type in the value's place, and so finds what
// some value would lose. It is sound because it stops wherever the JSON of a type is not known, and the proofs compare it
// with a real server.
package crd

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/manifest"
)

// Kind is that of a definition.
const Kind = "CustomResourceDefinition"

// apiVersion is the only one that a server has taken since Kubernetes 1.22.
const apiVersion = "apiextensions.k8s.io/v1"

// A Definition is one CRD, without its descriptions and validations.
type Definition struct {
	Group, Kind, Plural string
	Scope               kinds.Scope
	// Versions are those that are served.
	Versions []Version
	// Annotations are those that tell where it comes from.
	Annotations map[string]string

	// File says where it is written. Decode leaves it empty.
	File string
}

// Format names what Decode makes of a text, for the keys of a cache. It must change with that.
const Format = "definitions 1"

// The annotations that are kept.
const (
	// GeneratorAnnotation is set by controller-gen.
	GeneratorAnnotation = "controller-gen.kubebuilder.io/version"
	// OriginAnnotation is set by kustomize, if it is asked to.
	OriginAnnotation = "config.kubernetes.io/origin"
)

// A Version is one that a CRD serves.
type Version struct {
	Name      string
	HasStatus bool
	Schema    Schema
}

// A Schema is the part of an OpenAPI schema that decides what is pruned.
type Schema struct {
	// Name is the key of a property.
	Name string
	Type string
	// Properties are sorted by name.
	Properties []Schema
	// Items is for the elements of an array, and Additional for the values of a map.
	Items, Additional *Schema
	// KeepsUnknown is x-kubernetes-preserve-unknown-fields, and IsResource x-kubernetes-embedded-resource.
	KeepsUnknown, IsResource bool
}

// Name returns the definition's own.
func (d *Definition) Name() string { return d.Plural + "." + d.Group }

// Version returns one that is served, or nil.
func (d *Definition) Version(name string) *Version {
	if i := slices.IndexFunc(d.Versions, func(v Version) bool { return v.Name == name }); i >= 0 {
		return &d.Versions[i]
	}
	return nil
}

// Kinds returns what the server has for each version.
func (d *Definition) Kinds() (served []kinds.Kind) {
	for _, v := range d.Versions {
		served = append(served, kinds.Kind{
			Group: d.Group, HasGroup: true, Version: v.Name, Name: d.Kind, Scope: d.Scope, Plural: d.Plural, HasStatus: v.HasStatus,
		})
	}
	return served
}

func (s *Schema) property(name string) *Schema {
	byName := func(p Schema, name string) int { return strings.Compare(p.Name, name) }
	if i, found := slices.BinarySearchFunc(s.Properties, name, byName); found {
		return &s.Properties[i]
	}
	return nil
}

// MayBeIn is a cheap test of whether Decode can find anything in a text.
func MayBeIn(text []byte) bool {
	return bytes.Contains(text, []byte(Kind)) && bytes.Contains(text, []byte(apiVersion))
}

// Decode returns the definitions in a stream of YAML or JSON, within the limits of package manifest. It passes over other
// kinds, and over patches, which lack the names of a whole definition.
func Decode(data []byte) (definitions []*Definition, err error) {
	documents, err := manifest.Values(data)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(documents); i++ {
		kind := at[string](documents[i], "kind")
		if strings.HasSuffix(kind, "List") {
			documents = append(documents, at[[]any](documents[i], "items")...)
		}
		if kind != Kind || at[string](documents[i], "apiVersion") != apiVersion {
			continue
		}
		if d := definitionOf(documents[i]); isWhole(d) {
			definitions = append(definitions, d)
		}
	}
	return definitions, nil
}

func isWhole(d *Definition) bool {
	return !slices.Contains([]string{d.Group, d.Kind, d.Plural}, "") && (d.Scope == kinds.Namespaced || d.Scope == kinds.ClusterScoped)
}

// at returns the value at a path of keys, or the zero value if there is none of that type.
func at[T any](value any, path ...string) T {
	for _, key := range path {
		fields, _ := value.(map[string]any)
		value = fields[key]
	}
	typed, _ := value.(T)
	return typed
}

// isOn reads a switch as Kubernetes does, which knows the words of YAML 1.1.
func isOn(value any, key string) bool {
	return at[bool](value, key) || slices.Contains([]string{"y", "yes", "on"}, strings.ToLower(at[string](value, key)))
}

func definitionOf(document any) *Definition {
	spec := at[any](document, "spec")
	d := &Definition{
		Group: at[string](spec, "group"), Kind: at[string](spec, "names", "kind"), Plural: at[string](spec, "names", "plural"),
		Scope: kinds.Scope(at[string](spec, "scope")), Annotations: map[string]string{},
	}
	for _, key := range []string{GeneratorAnnotation, OriginAnnotation} {
		if value := at[string](document, "metadata", "annotations", key); value != "" {
			d.Annotations[key] = value
		}
	}
	for _, version := range at[[]any](spec, "versions") {
		if !isOn(version, "served") {
			continue
		}
		v := Version{Name: at[string](version, "name"), HasStatus: at[any](version, "subresources", "status") != nil}
		// A version with no schema is refused, unless the CRD dates from v1beta1. Then nothing is pruned.
		if root := at[any](version, "schema", SchemaKey); root == nil || isOn(spec, "preserveUnknownFields") {
			v.Schema.KeepsUnknown = true
		} else {
			v.Schema = schemaOf(root)
		}
		v.Schema.IsResource = true
		d.Versions = append(d.Versions, v)
	}
	return d
}

// SchemaKey is the key of a version's schema.
const SchemaKey = "openAPIV3Schema"

// DecodeSchema returns the schema of a version from its text alone, which starts with SchemaKey.
func DecodeSchema(data []byte) (Schema, error) {
	documents, err := manifest.Values(data)
	if err != nil || len(documents) != 1 || at[any](documents[0], SchemaKey) == nil {
		return Schema{}, cmp.Or(err, errors.New("it is no schema"))
	}
	root := schemaOf(at[any](documents[0], SchemaKey))
	root.IsResource = true
	return root, nil
}

func schemaOf(node any) Schema {
	s := Schema{
		Type: at[string](node, "type"), KeepsUnknown: isOn(node, "x-kubernetes-preserve-unknown-fields"),
		IsResource: isOn(node, "x-kubernetes-embedded-resource"),
	}
	properties := at[map[string]any](node, "properties")
	s.Properties = slices.Grow(s.Properties, len(properties))
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		property := schemaOf(properties[name])
		property.Name = name
		s.Properties = append(s.Properties, property)
	}
	if items := at[any](node, "items"); items != nil {
		s.Items = new(schemaOf(items))
	}
	// "true" keeps the keys of a map, and gives its values a schema that declares nothing.
	if additional := at[any](node, "additionalProperties"); additional != nil {
		s.Additional = new(schemaOf(additional))
	}
	return s
}
