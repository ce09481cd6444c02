package driver

import (
	"bytes"
	"encoding/gob"
	"reflect"
	"sync"

	"github.com/kubevet/kubevet/internal/driver/store"
)

// A shard is the outcomes of one module's packages.
type shard struct {
	load    sync.Once
	mu      sync.Mutex
	entries map[string][]entry // by import path, newest first
	dirty   bool
}

type entry struct {
	key     store.Key
	outcome outcome
}

// shardFile is a shard on disk. Most of a fact is what its package passes on, so each piece is stored once.
type shardFile struct {
	Entries map[string][]storedEntry
	// Facts has the numbers of each one's pieces.
	Facts  map[store.Key][]int
	Pieces []string
	// Outcomes encodes those that have more than a fact. Most shards have none, and gob would take longer over the type than over the rest.
	Outcomes []byte
}

type storedEntry struct {
	Key, FactHash store.Key
	// Outcome counts from 1 among the Outcomes.
	Outcome int
}

func (s *shard) file() (shardFile, error) {
	file := shardFile{Entries: map[string][]storedEntry{}, Facts: map[store.Key][]int{}}
	numbers := map[string]int{}
	var outcomes []outcome
	for path, entries := range s.entries {
		for _, e := range entries {
			stored, rest := storedEntry{Key: e.key, FactHash: e.outcome.FactHash}, e.outcome
			if rest.FactHash, rest.fact = (store.Key{}), nil; !reflect.ValueOf(rest).IsZero() {
				outcomes = append(outcomes, rest)
				stored.Outcome = len(outcomes)
			}
			file.Entries[path] = append(file.Entries[path], stored)
			file.addFact(e.outcome, numbers)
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
func (file *shardFile) addFact(of outcome, numbers map[string]int) {
	if _, done := file.Facts[of.FactHash]; done || of.fact == nil {
		return
	}
	file.Facts[of.FactHash] = nil
	for _, piece := range of.fact.pieces {
		number, known := numbers[piece]
		if !known {
			number = len(file.Pieces)
			numbers[piece], file.Pieces = number, append(file.Pieces, piece)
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
	facts := make(map[store.Key]*storedFact, len(file.Facts))
	for hash, numbers := range file.Facts {
		facts[hash] = &storedFact{pieces: make([]string, len(numbers))}
		for i, number := range numbers {
			facts[hash].pieces[i] = file.Pieces[number]
		}
	}
	for path, entries := range file.Entries {
		for _, stored := range entries {
			e := entry{key: stored.Key}
			if stored.Outcome > 0 {
				e.outcome = outcomes[stored.Outcome-1]
			}
			e.outcome.FactHash, e.outcome.fact = stored.FactHash, facts[stored.FactHash]
			all[path] = append(all[path], e)
		}
	}
	return all
}
