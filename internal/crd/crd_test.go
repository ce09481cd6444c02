package crd

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/kube/shape"
)

func definitionWith(root string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: shop.example
  scope: Cluster
  names: {kind: Shop, plural: shops}
  versions:
  - {name: v0, served: false}
  - {name: v1, served: yes, subresources: {status: {}}, schema: {openAPIV3Schema: ` + root + "}}\n"
}

// imports stands for another module.
type imports struct{ t *testing.T }

func (i imports) Import(path string) (*types.Package, error) {
	pkg, _ := describe(i.t, path, "type Container struct{ Image string 'image' }")
	return pkg, nil
}

// describe takes 'key' for a tag.
func describe(t *testing.T, path, declarations string) (*types.Package, *shape.Package) {
	parts := strings.Split(declarations, "'")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = fmt.Sprintf("`json:%q`", parts[i])
	}
	fset, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}}
	file, err := parser.ParseFile(fset, "types.go", "package "+path+"\n"+strings.Join(parts, ""), parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: imports{t}}).Check(path, fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	return pkg, shape.Describe(fset, pkg, []*ast.File{file}, info)
}

// The proofs compare the walk with a server. These are the sorts of Go type that they do not generate.
func TestDropped(t *testing.T) {
	const bare, inner = "{type: object, properties: {a: {type: object}}}", "\ntype In struct{ X int 'x' }"
	for name, test := range map[string]struct{ types, schema, want string }{
		"own struct":      {"type T struct{ A In 'a' }" + inner, bare, "a.x"},
		"imported struct": {"import \"core\"\ntype T struct{ A core.Container 'a'; B core.Container 'b'; core.Container ',inline' }", bare, "b"},
		"own encoding":    {"type T struct{ A In 'a' }\nfunc (*In) MarshalJSON() ([]byte, error) { return nil, nil }" + inner, bare, ""},
		"own decoding":    {"type T struct{ A In 'a' }\nfunc (*T) UnmarshalJSON([]byte) error { return nil }" + inner, bare, "a.x"},
		"alias":           {"type T struct{ A Other 'a' }\ntype Other = *In" + inner, bare, "a.x"},
		"defined as":      {"type T struct{ A Other 'a' }\ntype Other In" + inner, bare, "a.x"},
		"generic":         {"type T struct{ A Box[int] 'a' }\ntype Box[V any] struct{ V V 'v' }", bare, "a.v"},
		"no name":         {"type T struct{ A struct{ X int 'x' } 'a' }", bare, "a.x"},
		"schemaless":      {"type T struct{\n// +kubebuilder:validation:Schemaless\nA In 'a' }" + inner, bare, ""},
		"empty status":    {"type T struct{ A any 'a'; Status S 'status'; hidden int }\ntype S struct{}", bare, ""},
		"unexported base": {"type T struct{ *base }\ntype base struct{ B []byte 'b' }", bare, "b"},
		"shadowed":        {"type T struct{ A any 'a'; Base }\ntype Base struct{ A In 'a' }" + inner, bare, ""},
		"rivals":          {"type T struct{ In; Twin }\ntype Twin struct{ Y int 'x' }" + inner, bare, ""},
		"named inline":    {"type T struct{ A any 'a'; B In ',inline' }" + inner, bare, ""},
		"metadata":        {"type T struct{ M In 'metadata' }" + inner, "{type: object, properties: {metadata: {type: object}}}", ""},
		"another type":    {"type T struct{ A In 'a' }" + inner, "{type: object, properties: {a: {type: string}}}", ""},
		"listed keys":     {"type T struct{ A map[string]int 'a' }", "{type: object, properties: {a: {type: object, properties: {b: {}}}}}", ""},
		"contains itself": {"type T struct{ *T; A *T 'a'; L L 'l' }\ntype L []L", "{properties: {a: {type: object}, l: {}}}", "a.a a.l"},
		"anchors":         {"type T struct{ A In 'a'; B In 'b' }" + inner, "{properties: {a: &in {properties: {x: {}}}, b: {<<: *in}}}", ""},
	} {
		definitions, err := Decode([]byte(definitionWith(test.schema)))
		if err != nil {
			t.Fatal(err)
		}
		_, shapes := describe(t, "api", test.types)
		var got []string
		root := shape.Type{Form: shape.Named, Name: "api.T"}
		for _, loss := range Dropped(shape.NewIndex([]*shape.Package{shapes}), root, &definitions[0].Version("v1").Schema) {
			got = append(got, loss.Path)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestDecode(t *testing.T) {
	whole := definitionWith("{type: object}")
	for name, test := range map[string]struct {
		text string
		want int
	}{
		"whole":        {whole, 1},
		"CRLF and BOM": {"\ufeff" + strings.ReplaceAll(whole+"---\n"+whole, "\n", "\r\n"), 2},
		"list":         {"kind: List\nitems:\n- " + strings.ReplaceAll(whole, "\n", "\n  "), 1},
		"patch":        {strings.Replace(whole, "  names: {kind: Shop, plural: shops}\n", "", 1), 0},
		"v1beta1":      {strings.Replace(whole, "k8s.io/v1", "k8s.io/v1beta1", 1), 0},
	} {
		got, err := Decode([]byte(test.text))
		if err != nil || len(got) != test.want {
			t.Fatalf("%s: got %d definitions and %v, want %d", name, len(got), err, test.want)
		}
		for _, d := range got {
			if served := d.Kinds(); len(served) != 1 || !served[0].HasStatus || d.Name() != "shops.shop.example" {
				t.Errorf("%s: got %+v", name, served)
			}
		}
	}
	if _, err := Decode([]byte(definitionWith("&self {properties: {a: *self}}"))); err == nil {
		t.Error("a schema that contains itself is read")
	}
}
