package link

import (
	"math/rand/v2"
	"testing"
)

func TestIDSetAgreesWithAMap(t *testing.T) {
	const ids = 2000
	random := rand.New(rand.NewPCG(1, 2))
	var set idSet
	want := map[int32]bool{}
	for range ids / 4 {
		id := random.Int32N(ids)
		set.add(id)
		want[id] = true
	}
	for id := range int32(ids) {
		if set.has(id) != want[id] {
			t.Errorf("has(%d) = %t", id, set.has(id))
		}
	}
}
