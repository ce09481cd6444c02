package summary

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

// Imports are the facts of a package's direct imports.
//
// A fact is a list of named entries, sorted, in two sections. The shared section holds package facts,
// and every importer passes it on. The other holds summaries, with all those that they refer to,
// so that a package needs the facts of its direct imports only.
//
//	fact    = length(shared) entry... entry...
//	entry   = length(name) name length(data) data
type Imports struct {
	facts     [][]byte
	shared    map[string][]byte
	summaries map[string][]byte // read on first use
	inits     []string          // see initialisers
}

// NewImports reads the facts of a package's direct imports, given in a fixed order.
func NewImports(facts [][]byte) *Imports {
	imports := &Imports{facts: facts, shared: map[string][]byte{}}
	var previous []byte
	for _, fact := range facts {
		if shared, _ := cut(fact); !bytes.Equal(shared, previous) {
			readEntries(shared, imports.shared)
			previous = shared
		}
	}
	return imports
}

func cut(data []byte) (chunk, rest []byte) {
	length, n := binary.Uvarint(data)
	return data[n : n+int(length)], data[n+int(length):]
}

func appendChunk(data, chunk []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(chunk))), chunk...)
}

// SplitFact cuts a fact into its entries, which the facts of many packages have in common.
func SplitFact(fact []byte) (pieces [][]byte) {
	for _, end := binary.Uvarint(fact); len(fact) > 0; {
		if pieces, fact = append(pieces, fact[:end]), fact[end:]; len(fact) > 0 {
			_, rest := cut(fact)
			_, rest = cut(rest)
			end = len(fact) - len(rest)
		}
	}
	return pieces
}

// readEntries adds a section's entries to a map. Of two with one name, the fuller wins.
func readEntries(section []byte, entries map[string][]byte) {
	for len(section) > 0 {
		var name, data []byte
		name, section = cut(section)
		data, section = cut(section)
		if len(data) > len(entries[string(name)]) {
			entries[string(name)] = data
		}
	}
}

// Fact returns the shared section, followed by these summaries.
func (i *Imports) Fact(summaries map[string][]byte) []byte {
	shared := sizeOf(i.shared)
	fact := binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen64+shared+sizeOf(summaries)), uint64(shared))
	for _, entries := range []map[string][]byte{i.shared, summaries} {
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			fact = appendChunk(appendChunk(fact, []byte(name)), entries[name])
		}
	}
	return fact
}

// sizeOf returns the length of a section.
func sizeOf(entries map[string][]byte) (size int) {
	var length [binary.MaxVarintLen64]byte
	for name, data := range entries {
		size += binary.PutUvarint(length[:], uint64(len(name))) + len(name) + binary.PutUvarint(length[:], uint64(len(data))) + len(data)
	}
	return size
}

// All returns the encoded summaries, by name.
func (i *Imports) All() map[string][]byte {
	if i.summaries == nil {
		i.summaries = map[string][]byte{}
		for _, fact := range i.facts {
			_, summaries := cut(fact)
			readEntries(summaries, i.summaries)
		}
	}
	return i.summaries
}

// Find returns the encoded summary of that name, or nil.
func (i *Imports) Find(name string) []byte { return i.All()[name] }

// AddPackageFact attaches data of the client's own to the fact, for all that import the package, however indirectly.
func (i *Imports) AddPackageFact(name string, data []byte) { i.shared[name] = data }

// PackageFact returns the data that was attached under a name, or nil.
func (i *Imports) PackageFact(name string) []byte { return i.shared[name] }

// PackageFacts returns the data of all facts whose names start with prefix, in the order of the names.
func (i *Imports) PackageFacts(prefix string) [][]byte {
	var names []string
	for name := range i.shared {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	var facts [][]byte
	for _, name := range names {
		facts = append(facts, i.shared[name])
	}
	return facts
}

// Forward returns the fact of a package that has no summaries to export. It may be empty.
func (i *Imports) Forward() []byte {
	if len(i.shared) == 0 {
		return nil
	}
	return i.Fact(nil)
}

// VariablePrefix starts the name of the summary that holds a package variable's first value. Its traits
// have WritesShared if its package's initialiser writes to it.
const VariablePrefix = "var "

// InitPrefix starts the name of the summary of a package's initialiser. The length of its longest
// chain of such imports follows, so that the names sort in an order in which they may run.
const InitPrefix = "init "

// Initialisers returns the names of those summaries, in that order.
func (i *Imports) Initialisers() []string {
	if i.inits == nil {
		i.inits = []string{}
		for name := range i.All() {
			if strings.HasPrefix(name, InitPrefix) {
				i.inits = append(i.inits, name)
			}
		}
		slices.Sort(i.inits)
	}
	return slices.Clip(i.inits)
}
