package driver

import (
	"sync"
	"weak"
)

// A storedFact is kept as pieces, most of which other facts have too. It is whole only while importers read it.
type storedFact struct {
	pieces []string

	mu     sync.Mutex
	joined weak.Pointer[[]byte]
}

func (f *storedFact) whole() []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	if data := f.joined.Value(); data != nil {
		return *data
	}
	size := 0
	for _, piece := range f.pieces {
		size += len(piece)
	}
	data := make([]byte, 0, size)
	for _, piece := range f.pieces {
		data = append(data, piece...)
	}
	f.joined = weak.Make(&data)
	return data
}

// A piecePool holds each piece of a run's new facts once.
type piecePool struct {
	mu    sync.Mutex
	known map[string]string
}

func (p *piecePool) store(data []byte, pieces [][]byte) *storedFact {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.known == nil {
		p.known = map[string]string{}
	}
	fact := &storedFact{pieces: make([]string, len(pieces)), joined: weak.Make(&data)}
	for i, piece := range pieces {
		kept, known := p.known[string(piece)]
		if !known {
			kept = string(piece)
			p.known[kept] = kept
		}
		fact.pieces[i] = kept
	}
	return fact
}
