package driver

import (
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
	Key     store.Key
	Outcome outcome
}

// shardFile is a shard on disk. Most of a fact is what its package passes on, so each piece is stored once.
type shardFile struct {
	Entries map[string][]entry
	// Facts has the numbers of each one's pieces.
	Facts  map[store.Key][]int
	Pieces []string
}

func (s *shard) file() shardFile {
	file := shardFile{Entries: s.entries, Facts: map[store.Key][]int{}}
	numbers := map[string]int{}
	for _, entries := range s.entries {
		for _, e := range entries {
			hash := e.Outcome.FactHash
			if _, done := file.Facts[hash]; done || e.Outcome.fact == nil {
				continue
			}
			file.Facts[hash] = nil
			for _, piece := range e.Outcome.fact.pieces {
				number, known := numbers[piece]
				if !known {
					number = len(file.Pieces)
					numbers[piece], file.Pieces = number, append(file.Pieces, piece)
				}
				file.Facts[hash] = append(file.Facts[hash], number)
			}
		}
	}
	return file
}

func (file shardFile) entries() map[string][]entry {
	facts := make(map[store.Key]*storedFact, len(file.Facts))
	for hash, numbers := range file.Facts {
		facts[hash] = &storedFact{pieces: make([]string, len(numbers))}
		for i, number := range numbers {
			facts[hash].pieces[i] = file.Pieces[number]
		}
	}
	for _, entries := range file.Entries {
		for i := range entries {
			entries[i].Outcome.fact = facts[entries[i].Outcome.FactHash]
		}
	}
	return file.Entries
}
