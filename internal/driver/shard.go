package driver

import (
	"bytes"
	"encoding/gob"
	"reflect"
	"slices"
	"sync"

	"github.com/kubevet/kubevet/internal/driver/store"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A shard is the outcomes of one module's packages.
type shard struct {
	load    sync.Once
	mu      sync.Mutex
	entries map[string][]entry // by import path, newest first
	dirty   bool
}

// hashes has the Key under which an outcome is kept, and those of node.content and node.exported.
type hashes struct{ Key, Content, Exported store.Key }

type entry struct {
	hashes
	outcome outcome
}

// shardFile is a shard on disk. Most of a fact is what its package passes on, so each of its entries is stored once, as a piece.
type shardFile struct {
	Entries map[string][]storedEntry
	// Facts has the numbers of each one's pieces.
	Facts  map[store.Key][]int
	Pieces [][]byte
	// Outcomes encodes those that have more than a fact. Most shards have none, and gob would take longer over the type than over the rest.
	Outcomes []byte
}

type storedEntry struct {
	// Hashes are those of the entry, and then its fact's. gob is slow over arrays.
	Hashes []byte
	// Outcome counts from 1 among the Outcomes.
	Outcome int
}

func (s *shard) file(hasher *factHasher) (shardFile, error) {
	file := shardFile{Entries: map[string][]storedEntry{}, Facts: map[store.Key][]int{}}
	numbers := map[store.Key]int{}
	var outcomes []outcome
	for path, entries := range s.entries {
		for _, e := range entries {
			stored, rest := storedEntry{Hashes: slices.Concat(e.Key[:], e.Content[:], e.Exported[:], e.outcome.FactHash[:])}, e.outcome
			if rest.FactHash, rest.fact = (store.Key{}), nil; !reflect.ValueOf(rest).IsZero() {
				outcomes = append(outcomes, rest)
				stored.Outcome = len(outcomes)
			}
			file.Entries[path] = append(file.Entries[path], stored)
			file.addFact(e.outcome, hasher, numbers)
		}
	}
	if outcomes == nil {
		return file, nil
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(outcomes)
	file.Outcomes = encoded.Bytes()
	return file, err
}

// addFact adds an outcome's. numbers has those of the pieces so far.
func (file *shardFile) addFact(of outcome, hasher *factHasher, numbers map[store.Key]int) {
	if _, done := file.Facts[of.FactHash]; done || of.fact == nil {
		return
	}
	file.Facts[of.FactHash] = nil
	for _, piece := range of.fact {
		key := hasher.ofEntry(piece)
		number, known := numbers[key]
		if !known {
			number = len(file.Pieces)
			numbers[key], file.Pieces = number, append(file.Pieces, piece)
		}
		file.Facts[of.FactHash] = append(file.Facts[of.FactHash], number)
	}
}

// entries returns none for a file that cannot be decoded.
func (file *shardFile) entries() map[string][]entry {
	all := map[string][]entry{}
	var outcomes []outcome
	if len(file.Outcomes) > 0 && gob.NewDecoder(bytes.NewReader(file.Outcomes)).Decode(&outcomes) != nil {
		return all
	}
	facts := make(map[store.Key]summary.Fact, len(file.Facts))
	for hash, numbers := range file.Facts {
		facts[hash] = make(summary.Fact, len(numbers))
		for i, number := range numbers {
			facts[hash][i] = file.Pieces[number]
		}
	}
	for path, entries := range file.Entries {
		for _, stored := range entries {
			hash := func(i int) store.Key { return store.Key(stored.Hashes[i*len(store.Key{}):]) }
			e := entry{hashes: hashes{hash(0), hash(1), hash(2)}}
			if stored.Outcome > 0 {
				e.outcome = outcomes[stored.Outcome-1]
			}
			e.outcome.FactHash, e.outcome.fact = hash(3), facts[hash(3)]
			all[path] = append(all[path], e)
		}
	}
	return all
}
