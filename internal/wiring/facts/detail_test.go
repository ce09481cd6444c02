package facts

import "testing"

func TestNeeds(t *testing.T) {
	for name, c := range map[string]struct {
		dep    Dependency
		source string
		want   Detail
	}{
		"main module":       {Dependency{Path: "example.com/a"}, "", Bodies},
		"other module":      {Dependency{Path: "example.com/a", Versioned: true}, "", Imports},
		"trigger import":    {Dependency{Path: "example.com/a", Versioned: true, Imports: []string{"k8s.io/client-go/tools/leaderelection"}}, "", Bodies},
		"trigger string":    {Dependency{Path: "example.com/a", Versioned: true}, `const ns = "kube-system"`, Bodies},
		"transport helper":  {Dependency{Path: "example.com/a", Versioned: true}, "func f(c *Config) { c.WrapTransport = nil }", Bodies},
		"word in a comment": {Dependency{Path: "example.com/a", Versioned: true}, "// WrapTransport", Imports},
		"modelled library":  {Dependency{Path: "k8s.io/client-go/rest", Versioned: true}, "var WrapTransport int", Imports},
		"directive":         {Dependency{Path: "example.com/a", Versioned: true}, "//kubevet:ignore ownerkind on purpose", Declarations},
	} {
		c.dep.Sources = [][]byte{[]byte("package a\n\n" + c.source + "\n")}
		if got := Needs(c.dep); got != c.want {
			t.Errorf("%s: got detail %d, want %d", name, got, c.want)
		}
	}
}
