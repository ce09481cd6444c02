package kinds

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"testing"
)

// apiImports serves one package of constants under every path.
type apiImports struct{ t *testing.T }

func (i apiImports) Import(path string) (*types.Package, error) {
	pkg, _ := checkAPI(i.t, path, `package names; const Group = "shop.example"`)
	return pkg, nil
}

func checkAPI(t *testing.T, path, src string) (*types.Package, []*ast.File) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "types.go", src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	config := types.Config{IgnoreFuncBodies: true, Importer: apiImports{t}}
	pkg, err := config.Check(path, fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg, []*ast.File{file}
}

func declaredIn(t *testing.T, decls string) map[string]Kind {
	t.Helper()
	return DeclaredKinds(checkAPI(t, "api", "package api\n"+decls+`
type GV struct{ Group, Version string }
type ObjectMeta struct{}`))
}

func TestDeclaredScope(t *testing.T) {
	for markers, want := range map[string]Scope{
		"// +kubebuilder:object:root=true": Namespaced,
		"//+genclient":                     "",
		"// +genclient\n// +genclient:nonNamespaced\n\n// Cart is documented.":                           ClusterScoped,
		"// +genclient\n// +kubebuilder:resource:shortName={a,b},scope=\"Cluster\"":                      ClusterScoped,
		"// +kubebuilder:resource:scope=Namespaced":                                                      Namespaced,
		"// +kubebuilder:subresource:status":                                                             "",
		"// +genclient\n// +kubebuilder:resource:scope=Everywhere":                                       "",
		"// +genclient:nonNamespaced\n// +kubebuilder:resource:scope=Namespaced":                         "",
		"// +genclient:nonNamespaced\ntype Other struct{ ObjectMeta }\n\n// +kubebuilder:object:root":    Namespaced,
		"type Other struct {\n// +genclient:nonNamespaced\nObjectMeta\n}\n\n// +kubebuilder:object:root": Namespaced,
	} {
		got, ok := declaredIn(t, markers+"\ntype Cart struct{ ObjectMeta }")["api.Cart"]
		if !ok || got.Scope != want {
			t.Errorf("%q: got %+v, %v; want scope %q", markers, got, ok, want)
		}
	}
}

func TestDeclaredGroupVersion(t *testing.T) {
	shop := builtin("shop.example", "v1", "Cart", Namespaced)
	unknown := Kind{Name: "Cart", Scope: Namespaced}
	for decls, want := range map[string]Kind{
		`var GroupVersion = GV{Group: "shop.example", Version: "v1"}`:                             shop,
		`const v = "v1"; var SchemeGroupVersion = GV{"shop" + ".example", v}`:                     shop,
		`import "x/y"; var GroupVersion = GV{Version: "v1", Group: names.Group}`:                  shop,
		`import n "x/y"; var v = "v1"; var GroupVersion = GV{n.Group, v}`:                         shop,
		`var GroupVersion = GV{"shop.example", "v1"}; var SchemeGroupVersion = GroupVersion`:      shop,
		`var GroupVersion = "shop.example/v1"; var SchemeGroupVersion = GV{"shop.example", "v1"}`: shop,
		`var GroupVersion = GV{Version: "v1"}`:                                                    builtin("", "v1", "Cart", Namespaced),
		`var GroupVersion = GV{"shop.example", "__internal"}`:                                     builtin("shop.example", "", "Cart", Namespaced),
		`func group() string { return "" }; var GroupVersion = GV{group(), "v1"}`:                 {Version: "v1", Name: "Cart", Scope: Namespaced},
		`var GroupVersion, SchemeGroupVersion = GV{"a", "v1"}, GV{"b", "v1"}`:                     unknown,
		`func add() { s.AddKnownTypeWithName(gvk, &Other{}) }`:                                    unknown,
		`func add() { s.AddKnownTypeWithName(gvk, &Cart{}) }`:                                     {Scope: Namespaced},
		`func add() { s.AddKnownTypeWithName(gvk, object) }`:                                      {Scope: Namespaced},
	} {
		kinds := declaredIn(t, decls+"\n// +kubebuilder:object:root=true\ntype Cart struct{ ObjectMeta }")
		if got := kinds["api.Cart"]; got != want {
			t.Errorf("%s: got %+v, want %+v", decls, got, want)
		}
		data, err := json.Marshal(kinds)
		if err != nil {
			t.Fatal(err)
		}
		var back map[string]Kind
		if err := json.Unmarshal(data, &back); err != nil || !maps.Equal(back, kinds) {
			t.Errorf("%s: came back from JSON as %+v, %v", decls, back, err)
		}
	}
}

func TestOnlyResourcesAreDeclared(t *testing.T) {
	kinds := declaredIn(t, `
type (
	// +genclient
	Cart struct{ ObjectMeta }
	Template struct{ ObjectMeta }
)
// +kubebuilder:object:root=true
type CartList struct{ Items []Cart }
// +genclient
// +genduck
type Addressable struct{ ObjectMeta }
// +genclient
type Basket = Cart`)
	if _, ok := kinds["api.Cart"]; !ok || len(kinds) != 1 {
		t.Errorf("got %+v, want only Cart", kinds)
	}
}

func TestBuiltinKind(t *testing.T) {
	for goType, want := range map[string]Kind{
		"k8s.io/api/core/v1.Pod":                      builtin("", "v1", "Pod", Namespaced),
		"k8s.io/api/rbac/v1.ClusterRole":              builtin("rbac.authorization.k8s.io", "v1", "ClusterRole", ClusterScoped),
		"k8s.io/api/policy/v1beta1.PodSecurityPolicy": builtin("policy", "v1beta1", "PodSecurityPolicy", ClusterScoped),
		"k8s.io/api/core/v1.PodTemplateSpec":          {},
		"k8s.io/api/core/v1.Binding":                  builtin("", "v1", "Binding", Namespaced),
		"k8s.io/api/authentication/v1.TokenReview":    builtin("authentication.k8s.io", "v1", "TokenReview", ClusterScoped),
		"k8s.io/api/authentication/v1.TokenRequest":   {}, // only a subresource takes it

		"k8s.io/api/authorization/v1.LocalSubjectAccessReview": builtin("authorization.k8s.io", "v1", "LocalSubjectAccessReview", Namespaced),
	} {
		if got, _ := BuiltinKind(goType); got != want {
			t.Errorf("%s: got %+v, want %+v", goType, got, want)
		}
	}
}

func TestWhatKindsNeedOfASource(t *testing.T) {
	for src, want := range map[string][2]bool{
		`// +kubebuilder:object:root=true`: {true, false},
		`//+genclient`:                     {true, false},
		`var V = schema.GroupVersion{Group: "a.io", Version: "v1"}`:  {false, false},
		`var V = schema.GroupVersion{Group: a.Group, Version: "v1"}`: {false, true},
		`func add() { s.AddKnownTypeWithName(gvk, &Cart{}) }`:        {false, true},
	} {
		if got := [2]bool{MayDeclareKinds([]byte(src)), MayRenameKinds([]byte(src))}; got != want {
			t.Errorf("%s: got %v, want %v", src, got, want)
		}
	}
}
