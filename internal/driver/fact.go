package driver

import (
	"crypto/sha256"
	"sync"

	"github.com/kubevet/kubevet/internal/driver/store"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A factHasher hashes each entry once, however many facts pass it on.
type factHasher struct {
	known sync.Map // a store.Key by the address of the entry, which is never changed
}

func (f *factHasher) ofEntry(entry []byte) store.Key {
	key, isKnown := f.known.Load(&entry[0])
	if !isKnown {
		key = store.Key(sha256.Sum256(entry))
		f.known.Store(&entry[0], key)
	}
	return key.(store.Key)
}

func (f *factHasher) ofFact(fact summary.Fact) store.Key {
	keys := make([]byte, 0, len(fact)*sha256.Size)
	for _, entry := range fact {
		key := f.ofEntry(entry)
		keys = append(keys, key[:]...)
	}
	return sha256.Sum256(keys)
}
