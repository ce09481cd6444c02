package summary

import (
	"bytes"
	"slices"
	"testing"
)

func TestFactsShareTheirPieces(t *testing.T) {
	first := NewImports(nil)
	first.AddPackageFact("a", bytes.Repeat([]byte("a"), 300))
	second := NewImports([][]byte{first.Forward()})
	second.AddPackageFact("b", []byte("b"))
	few, more := SplitFact(first.Forward()), SplitFact(second.Forward())
	if len(few) != 2 || len(more) != 3 || !bytes.Equal(few[1], more[1]) {
		t.Errorf("the facts are cut into %q and %q", few, more)
	}
	if !bytes.Equal(slices.Concat(more...), second.Forward()) {
		t.Error("the pieces do not make up the fact")
	}
}
