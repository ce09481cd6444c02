package skeleton

import (
	"path"
	"reflect"
	"testing"
)

func TestMentions(t *testing.T) {
	got := Mentions([][]byte{[]byte(`package p
import ("x/a"; other "x/b"; . "x/c"; _ "x/d")
// a.InComment
func f(rest ...a.Type) { a.
	Split("a.InString", other.Value.Field, b.NotImported) }`)}, path.Base)
	want := map[string]*Demand{
		"x/a": {Names: map[string]bool{"Type": true, "Split": true}},
		"x/b": {Names: map[string]bool{"Value": true}},
		"x/c": {Exported: true},
		"x/d": {},
	}
	for imported, demand := range want {
		if !reflect.DeepEqual(got[imported], demand) {
			t.Errorf("%s: got %v, want %v", imported, got[imported], demand)
		}
	}
}
