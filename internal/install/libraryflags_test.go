package install

import (
	"strings"
	"testing"
)

func TestALibrarysFlagIsFoundHoweverLongItsCall(t *testing.T) {
	variable := "&options." + strings.Repeat("Inner.", 100) + "Level"
	text := "set.IntVar(" + variable + `, "level", 0, "")` + "\nlog.Print(" + variable + `, "depth")`
	flags := libraryFlags{texts: [][]byte{[]byte(text)}}
	if !flags.has("level") {
		t.Error("the flag level is not found")
	}
	if flags.has("depth") {
		t.Error("a word in a log is taken for a flag")
	}
}
