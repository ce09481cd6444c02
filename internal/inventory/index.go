package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file compares the fields that lists select by with the indexes of their caches.

// The defects of an index, as claims name them.
const (
	Unindexed = "unindexed"
	Inexact   = "inexact"
	Repeated  = "repeated"
)

// An IndexFault is a List that its cache cannot answer, or an IndexField that repeats another.
type IndexFault struct {
	Request
	Defect string `json:"defect"`
	Field  string `json:"field"`
	// Other is the first of two that repeat, or else an index of that field for another kind or on another cache.
	Other *report.Position `json:"other,omitempty"`
	// If has what it takes for both to be registered, beyond the default settings.
	If cond.Term `json:"if,omitempty"`
	// Unknown says why the fault is not sure, if it is not.
	Unknown string `json:"unknown,omitempty"`
}

// An index is a call that adds one to a cache.
type index struct {
	informerCall
	fields []trace.Alt
}

// indexesAmong returns the calls of IndexField, and of GetInformer where its result is given indexes of its own.
func (c *collector) indexesAmong(informers []informerCall) (indexes []index) {
	for _, informer := range informers {
		if informer.Name() == "IndexField" {
			indexes = append(indexes, index{informer, c.t.Values(informer.Frame, informer.Arg(3))})
		} else if made := informer.Made(0); made != nil && usesNamed(made, []string{"AddIndexers"}) != nil {
			indexes = append(indexes, index{informer, trace.Unknown})
		}
	}
	return indexes
}

// isSameInformer reports whether two requests may be served by one informer. Each version of a kind has its own.
func isSameInformer(a, b Request) bool {
	isOtherType := a.GoType != "" && b.GoType != "" && strings.TrimSuffix(a.GoType, "List") != strings.TrimSuffix(b.GoType, "List")
	return a.Resource == b.Resource && !isOtherType
}

// checkFieldList notes what is wrong with the reads of one call, and reports whether that selects by a field.
func (c *collector) checkFieldList(reads []cachedRead, indexes []index) bool {
	call := reads[0].call
	if call.Name() != "List" {
		return false
	}
	terms := c.fieldTerms(call)
	for _, term := range terms {
		if !term.IsConstant() {
			c.addIndexFault(IndexFault{Request: reads[0].Request, Unknown: "the field that it selects by is not known"})
			continue
		}
		faults := c.faultsOf(term, reads, indexes)
		// Which kinds, clients and fields of a call go together is not known, unless all that may go with this field fail.
		isAllClients := !slices.ContainsFunc(c.clientsOf(call), func(client trace.Client) bool {
			return !slices.ContainsFunc(reads, func(read cachedRead) bool {
				return read.client.Builder == client.Builder && read.client.Access == client.Access
			})
		})
		isAllKinds := !slices.ContainsFunc(c.t.Targets(call), func(name trace.Name) bool {
			return !slices.ContainsFunc(faults, func(fault IndexFault) bool { return fault.GoType == name.GoType })
		})
		failsAlways := len(faults) == len(reads) && isAllClients && isAllKinds
		if term.isFixed || failsAlways {
			for _, fault := range faults {
				c.addIndexFault(fault)
			}
		}
	}
	return len(terms) > 0
}

func (c *collector) addIndexFault(fault IndexFault) {
	isListed := slices.ContainsFunc(c.IndexFaults, func(other IndexFault) bool {
		return other.Place == fault.Place && other.Resource == fault.Resource && other.Field == fault.Field && other.Unknown == fault.Unknown
	})
	if !isListed {
		c.IndexFaults = append(c.IndexFaults, fault)
	}
}

// faultsOf returns one for each of the reads that cannot be answered with a term.
func (c *collector) faultsOf(term fieldTerm, reads []cachedRead, indexes []index) (faults []IndexFault) {
	for _, read := range reads {
		fault := IndexFault{Request: read.Request, Defect: Inexact, Field: term.Name, Unknown: c.whyUnsure(read)}
		fault.When = cond.WithNo(read.When.And(term.When).And(read.cached), cond.Doubt)
		if fault.When.IsNever() || sureness(read.cached) != cond.True {
			continue
		}
		if !term.isNegated {
			if fault.Defect = Unindexed; findIndex(&fault, read, indexes) {
				continue
			}
		}
		if !c.hasFallback(read) {
			faults = append(faults, fault)
		}
	}
	return faults
}

// findIndex reports whether a read's cache has an index for a fault's field. If not, it tells the fault of any that comes near.
func findIndex(fault *IndexFault, read cachedRead, indexes []index) bool {
	for _, index := range indexes {
		isForKind := slices.ContainsFunc(index.kinds, func(kind Request) bool { return isSameInformer(kind, read.Request) })
		isForRead := (isForKind || index.mayBeAny) && index.mayUse(read.caches)
		for _, field := range index.fields {
			switch isSame := field.Value == cond.Text(fault.Field); {
			case isSame && isForRead:
				return true
			case isSame:
				fault.Other = new(placeOf(index.Site))
			case isForRead && mayBeText(field, fault.Field):
				fault.Unknown = "its kind may have an index whose field is not known"
			}
		}
	}
	return false
}

// mayBeText reports whether a string that is not known, or only in part, may be a text.
func mayBeText(alt trace.Alt, text string) bool {
	parts := strings.Split(alt.Text(), trace.Hole)
	return len(parts) > 1 && strings.HasPrefix(text, parts[0]) && strings.HasSuffix(text, parts[len(parts)-1])
}

// addConflicts notes each IndexField that follows another of its kind and field on its cache, and whose error ends the run.
func (c *collector) addConflicts(indexes []index) {
	type key struct {
		cache         *link.Call
		goType, field string
	}
	var sure []index
	keyOf := func(i index) key { return key{theBuilder(c.clientsOf(i.Call)), i.kinds[0].GoType, i.fields[0].Name} }
	alike := map[key][]index{}
	for _, i := range indexes {
		isOfOneKind := len(i.kinds) == 1 && !i.mayBeAny && i.kinds[0].GoType != ""
		isKnown := isOfOneKind && len(i.fields) == 1 && i.fields[0].IsConstant()
		if isKnown && keyOf(i).cache != nil && !c.hasCustomCache(keyOf(i).cache) {
			sure, alike[keyOf(i)] = append(sure, i), append(alike[keyOf(i)], i)
		}
	}
	for _, second := range sure {
		for _, first := range alike[keyOf(second)] {
			if twice, repeats := c.repeatOf(first.Call, second.Call, keyOf(second).cache, chain.endsRun); repeats {
				c.addIndexFault(c.conflict(second, twice))
			}
		}
	}
}

// conflict places a repeat at the last calls that tell the two apart, since both may end in one helper.
func (c *collector) conflict(second index, twice repeat) IndexFault {
	earlier, later := twice.earlier.places(), twice.later.places()
	for len(earlier) > 1 && len(later) > 1 && earlier[len(earlier)-1] == later[len(later)-1] {
		earlier, later = earlier[:len(earlier)-1], later[:len(later)-1]
	}
	r := second.kinds[0]
	r.Call, r.Via, r.When, r.Place = second.Name(), api.ViaWatch, c.t.When(second.Site), later[len(later)-1]
	r.Path = slices.Concat(c.pathTo(twice.later[0]), later[:len(later)-1])
	return IndexFault{Request: r, Defect: Repeated, Field: second.fields[0].Name, Other: &earlier[len(earlier)-1], If: twice.when}
}
