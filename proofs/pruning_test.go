package proofs

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

type fields = map[string]any

// A pair is a Go type, as source and as encoding/json sees it, with a schema that may have fallen behind it.
type pair struct {
	source string
	goType reflect.Type
	schema fields
}

// A pairMaker declares each struct under a name, as API packages do.
type pairMaker struct {
	*rand.Rand
	declarations strings.Builder
	names        int
}

func (m *pairMaker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *pairMaker) name(prefix string) string {
	m.names++
	return fmt.Sprint(prefix, m.names)
}

// mapKey is the one that each map is filled with.
const mapKey = "*"

func (m *pairMaker) value(depth int) pair {
	switch choice := m.IntN(8); {
	case depth <= 0 || choice < 2:
		return pair{"string", reflect.TypeFor[string](), fields{"type": "string"}}
	case choice == 2:
		element := m.value(depth - 1)
		return pair{"[]" + element.source, reflect.SliceOf(element.goType), m.mayKeep(fields{"type": "array", "items": element.schema})}
	case choice == 3:
		element, object := m.value(depth-1), m.mayKeep(fields{"type": "object"})
		if additional := []any{element.schema, element.schema, true, nil}[m.IntN(4)]; additional != nil {
			object["additionalProperties"] = additional
		}
		return pair{"map[string]" + element.source, reflect.MapOf(reflect.TypeFor[string](), element.goType), object}
	case choice == 4:
		element := m.record(depth-1, false)
		return pair{"*" + element.source, reflect.PointerTo(element.goType), element.schema}
	}
	p := m.record(depth-1, false)
	if m.oneIn(8) {
		p.schema = []fields{{"x-kubernetes-preserve-unknown-fields": true}, {"type": "object", "additionalProperties": true}}[m.IntN(2)]
	}
	return p
}

func (m *pairMaker) mayKeep(schema fields) fields {
	if m.oneIn(5) {
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
	return schema
}

// record makes a struct. A resource also has the keys that no schema needs to declare.
func (m *pairMaker) record(depth int, isResource bool) pair {
	var members []reflect.StructField
	var lines []string
	add := func(name string, p pair, tag string, isEmbedded bool) {
		members = append(members, reflect.StructField{Name: name, Type: p.goType, Tag: reflect.StructTag(tag), Anonymous: isEmbedded})
		lines = append(lines, fmt.Sprintf("%s %s `%s`", map[bool]string{false: name}[isEmbedded], p.source, tag))
	}
	properties := fields{}
	if isResource {
		add("APIVersion", m.value(0), `json:"apiVersion"`, false)
		add("Kind", m.value(0), `json:"kind"`, false)
	}
	for i := range 1 + m.IntN(4) {
		name, key, p := m.name("F"), m.name("k"), m.value(depth)
		tag := fmt.Sprintf(`json:"%s%s"`, key, []string{"", ",omitempty"}[m.IntN(2)])
		switch choice := m.IntN(12); {
		case i == 0: // kubevet passes over a struct with no tag, and one with no field
		case choice == 0:
			tag = `json:"-"`
		case choice == 1:
			tag, key = "", name
		case choice == 2 && depth > 0:
			inner := m.record(depth-1, false)
			add(inner.source, inner, `json:",inline"`, true)
			maps.Copy(properties, inner.schema["properties"].(fields))
			continue
		case choice == 3 && depth > 0:
			p = m.record(depth-1, true)
			p.schema["x-kubernetes-embedded-resource"], p.schema["properties"].(fields)["other"] = true, fields{"type": "string"}
		}
		add(name, p, tag, false)
		if m.oneIn(15) {
			key = strings.ToUpper(key) + "x"
		}
		if !m.oneIn(6) {
			properties[key] = p.schema
		}
	}
	name := m.name("T")
	fmt.Fprintf(&m.declarations, "type %s struct {\n%s\n}\n", name, strings.Join(lines, "\n"))
	return pair{name, reflect.StructOf(members), m.mayKeep(fields{"type": "object", "properties": properties})}
}

// fill gives each part of a value something that is encoded. Its strings suit an apiVersion and a kind too.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("v1")
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Map:
		element := reflect.New(v.Type().Elem()).Elem()
		fill(element)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf(mapKey), element)
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	}
}

// lost returns the topmost paths that were sent and are not kept.
func lost(sent, kept any, path string) (paths []string) {
	switch sent := sent.(type) {
	case []any:
		return lost(sent[0], kept.([]any)[0], path+"[]")
	case fields:
		for key, value := range sent {
			if inner, has := kept.(fields)[key]; has {
				paths = append(paths, lost(value, inner, path+"."+key)...)
			} else {
				paths = append(paths, (path + "." + key)[1:])
			}
		}
	}
	return paths
}

// The pairs are the versions of a few CRDs, since a server is slow to take a CRD.
const definitions, versionsOfEach = 20, 25

func TestPruningAgreesWithTheServer(t *testing.T) {
	s := bed.Scene(t, "").Workload()
	config := rest.CopyConfig(s.Config)
	config.WarningHandler = rest.NoWarnings{}
	server, err := dynamic.NewForConfig(config)
	s.Must(err)
	stale := 0
	for seed := range definitions {
		stale += comparePruning(s, server, seed)
	}
	t.Logf("%d of %d pairs lose a field", stale, definitions*versionsOfEach)
	if share := 100 * stale / (definitions * versionsOfEach); share < 25 || share > 75 {
		t.Errorf("%d%% of the pairs lose a field, so one outcome is hardly tested", share)
	}
}

// comparePruning returns how many pairs of one seed lose a field.
func comparePruning(s *testbed.Scene, server dynamic.Interface, seed int) (stale int) {
	m := &pairMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	var pairs []pair
	for range versionsOfEach {
		pairs = append(pairs, m.record(1+m.IntN(3), true))
	}
	kind := fmt.Sprint("Seed", seed)
	definition := definitionOf(kind, pairs)
	text, err := definition.MarshalJSON()
	s.Must(err)
	read, err := crd.Decode(text)
	s.Must(err)
	s.Create(definition)
	index := indexOf(s, m.declarations.String())
	for i, p := range pairs {
		resource := schema.GroupVersionResource{Group: read[0].Group, Version: fmt.Sprint("v", i+1), Resource: read[0].Plural}
		var got []string
		root := shape.Type{Form: shape.Named, Name: "api." + p.source}
		for _, loss := range crd.Dropped(index, root, &read[0].Version(resource.Version).Schema) {
			got = append(got, loss.Path)
		}
		want := lostAtServer(s, server.Resource(resource), resource.GroupVersion().WithKind(kind), p.goType)
		if slices.Sort(got); !slices.Equal(got, want) {
			s.Errorf("seed %d, pair %d: kubevet says %q and the server %q, for\n%v\nunder %v", seed, i, got, want, p.goType, p.schema)
		}
		stale += min(len(want), 1)
	}
	s.Must(s.Client.Delete(s.Context(), definition))
	return stale
}

// definitionOf stores objects in a version that keeps everything, so that only a pair's own schema prunes.
func definitionOf(kind string, pairs []pair) *unstructured.Unstructured {
	versionOf := func(name string, root fields) any {
		return fields{"name": name, "served": true, "storage": name == "stored", "schema": fields{"openAPIV3Schema": root}}
	}
	versions := []any{versionOf("stored", fields{"type": "object", "x-kubernetes-preserve-unknown-fields": true})}
	for i, p := range pairs {
		versions = append(versions, versionOf(fmt.Sprint("v", i+1), p.schema))
	}
	plural := strings.ToLower(kind) + "s"
	return &unstructured.Unstructured{Object: fields{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": crd.Kind, "metadata": fields{"name": plural + ".pruning.example"},
		"spec": fields{"group": "pruning.example", "scope": "Cluster", "names": fields{"kind": kind, "plural": plural}, "versions": versions},
	}}
}

func indexOf(s *testbed.Scene, declarations string) *shape.Index {
	fset, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}}
	file, err := parser.ParseFile(fset, "types.go", "package api\n"+declarations, 0)
	s.Must(err)
	pkg, err := new(types.Config).Check("api", fset, []*ast.File{file}, info)
	s.Must(err)
	return shape.NewIndex([]*shape.Package{shape.Describe(fset, pkg, []*ast.File{file}, info)})
}

func lostAtServer(s *testbed.Scene, objects dynamic.ResourceInterface, kind schema.GroupVersionKind, goType reflect.Type) []string {
	value := reflect.New(goType)
	fill(value.Elem())
	text, err := json.Marshal(value.Interface())
	s.Must(err)
	sent := &unstructured.Unstructured{}
	s.Must(json.Unmarshal(text, &sent.Object))
	sent.SetGroupVersionKind(kind)
	sent.SetName("probe")
	var kept *unstructured.Unstructured
	s.Until("the CRD is served", func() bool {
		kept, err = objects.Create(s.Context(), sent, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return !apierrors.IsNotFound(err)
	})
	s.Must(err)
	return slices.Sorted(slices.Values(lost(sent.Object, kept.Object, "")))
}
