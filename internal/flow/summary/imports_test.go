package summary

import "testing"

func TestFactsShareTheirEntries(t *testing.T) {
	first := NewImports(nil)
	first.AddPackageFact("a", []byte("one"))
	few := first.Fact(map[string][]byte{"f": []byte("two"), "g": []byte("three")})

	second := NewImports([]Fact{few})
	second.AddPackageFact("b", []byte("four"))
	more := second.Fact(map[string][]byte{"f": second.Find("f")})
	if len(more) != 3 || &more[0][0] != &few[0][0] || &more[2][0] != &few[1][0] {
		t.Errorf("%q does not have two of the very entries of %q, and one more", more, few)
	}

	third := NewImports([]Fact{more})
	got := [...]string{string(third.PackageFact("a")), string(third.Find("f")), string(third.Find("g")), string(third.PackageFact("b"))}
	if got != [...]string{"one", "two", "", "four"} {
		t.Errorf("an importer reads %q", got)
	}
}
