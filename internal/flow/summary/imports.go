package summary

import (
	"bytes"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strings"
)

// A Fact is all that a package tells its importers: a list of named entries, sorted. A shared entry is a package fact, and every
// importer passes it on. The others are summaries, with all those that they refer to, so that a package needs the facts of its
// direct imports only. Most entries are in many facts, which share their memory, so none is ever changed.
//
//	entry = section length(name) name data
type Fact [][]byte

// The sections.
const (
	sharedSection byte = iota
	summarySection
)

// A section has whole entries by their names.
type section map[string][]byte

func newEntry(of byte, name string, data []byte) []byte {
	return slices.Concat([]byte{of}, appendChunk(nil, []byte(name)), data)
}

// read adds the entries that a fact has for the section. Of two with one name, the fuller wins.
func (s section) read(of byte, fact Fact) {
	for _, entry := range fact {
		if entry[0] != of {
			continue
		}
		if name, _ := cut(entry[1:]); len(entry) > len(s[string(name)]) {
			s[string(name)] = entry
		}
	}
}

// data returns that of the entry with a name, or nil.
func (s section) data(name string) (data []byte) {
	if entry := s[name]; entry != nil {
		_, data = cut(entry[1:])
	}
	return data
}

func (s section) namesWith(prefix string) []string {
	names := []string{}
	for name := range s {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func cut(data []byte) (chunk, rest []byte) {
	length, n := binary.Uvarint(data)
	return data[n : n+int(length)], data[n+int(length):]
}

func appendChunk(data, chunk []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(chunk))), chunk...)
}

// Imports are the facts of a package's direct imports.
type Imports struct {
	facts     []Fact
	shared    section
	summaries section  // read on first use
	inits     []string // see Initialisers
}

// NewImports reads the facts of a package's direct imports, given in a fixed order.
func NewImports(facts []Fact) *Imports {
	imports := &Imports{facts: facts, shared: section{}}
	for _, fact := range facts {
		imports.shared.read(sharedSection, fact)
	}
	return imports
}

// Fact returns the shared entries, followed by these summaries. It may be empty.
func (i *Imports) Fact(summaries map[string][]byte) Fact {
	fact := make(Fact, 0, len(i.shared)+len(summaries))
	for _, name := range i.shared.namesWith("") {
		fact = append(fact, i.shared[name])
	}
	for _, name := range slices.Sorted(maps.Keys(summaries)) {
		if bytes.Equal(summaries[name], i.Find(name)) {
			fact = append(fact, i.summaries[name])
		} else {
			fact = append(fact, newEntry(summarySection, name, summaries[name]))
		}
	}
	return fact
}

func (i *Imports) allSummaries() section {
	if i.summaries == nil {
		i.summaries = section{}
		for _, fact := range i.facts {
			i.summaries.read(summarySection, fact)
		}
	}
	return i.summaries
}

// Names returns those of the summaries, in no order.
func (i *Imports) Names() iter.Seq[string] { return maps.Keys(i.allSummaries()) }

// Find returns the encoded summary of that name, or nil.
func (i *Imports) Find(name string) []byte { return i.allSummaries().data(name) }

// AddPackageFact attaches data of the client's own to the fact, for all that import the package, however indirectly.
func (i *Imports) AddPackageFact(name string, data []byte) {
	i.shared[name] = newEntry(sharedSection, name, data)
}

// PackageFact returns the data that was attached under a name, or nil.
func (i *Imports) PackageFact(name string) []byte { return i.shared.data(name) }

// PackageFacts returns the data of all facts whose names start with prefix, in the order of the names.
func (i *Imports) PackageFacts(prefix string) (facts [][]byte) {
	for _, name := range i.shared.namesWith(prefix) {
		facts = append(facts, i.shared.data(name))
	}
	return facts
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
		i.inits = i.allSummaries().namesWith(InitPrefix)
	}
	return slices.Clip(i.inits)
}
