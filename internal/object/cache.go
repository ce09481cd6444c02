package object

import (
	"go/token"
	"iter"
	"slices"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// A CacheChange is a write to memory that belongs to an informer's cache.
type CacheChange struct {
	// Pos is the statement that leads to the write, in the innermost function that knows whose memory it is.
	Pos   token.Pos
	Event *summary.Event
	Read  CacheRead
}

// A CacheRead is a call that gives out a cache's own objects.
type CacheRead struct {
	// Origin is that call, and Arrival the one through which its result comes to the function.
	Origin, Arrival domain.Pos
	// IsOfLister tells a lister, which only an informer fills, from a store, which the program may fill too.
	IsOfLister bool
}

// CacheChanges visits the changes to what is read from a cache. Those to what a handler is given are in [Handler.Changes].
func CacheChanges(pass *wiring.Pass) iter.Seq[CacheChange] {
	return func(yield func(CacheChange) bool) {
		for _, body := range pass.Flow.Funcs {
			view := cacheView{body, filledStores.In(pass), uncopiedFetches(body)}
			for _, e := range body.Events {
				read, ok := view.readOf(writtenBy(e))
				// Where one call brings both from other packages, the lines to change are there.
				isForeign := read.Arrival == e.Pos && !pass.Flow.Local(read.Origin, e.Origin).IsValid()
				if ok && !isForeign && !yield(CacheChange{placeOfChange(pass, body, e, read), e, read}) {
					return
				}
			}
		}
	}
}

// placeOfChange prefers the function that has the read. The change may come to light only far above that, where a
// function value or an interface on its way is set.
func placeOfChange(pass *wiring.Pass, body *flow.FuncInfo, e *summary.Event, read CacheRead) token.Pos {
	pos := statementOf(body, e)
	if reader, _ := code.InnermostFunction(pass.Syntax(pass.Flow.Local(read.Origin))); reader != nil && !isWrittenIn(body, read.Origin) {
		for _, hop := range append(e.Calls(), domain.Hop{Pos: e.Origin}) {
			if at := token.Pos(hop.Pos); reader.Pos() <= at && at < reader.End() {
				pos = at
			}
		}
	}
	return pos
}

// CountCacheReads returns how many calls of the package read from a lister or a store.
func CountCacheReads(pass *wiring.Pass) (n int) {
	for _, body := range pass.Flow.Funcs {
		for a := range body.Sites() {
			isRead := a.Label == kube.FromLister || a.Label == kube.Stored || a.Label == kube.StoredList
			if isRead && a.Arrival() == a.Pos {
				n++
			}
		}
	}
	return n
}

// writtenBy returns pointers to the object that an event writes to, and to the memory inside it, as far as each is known.
func writtenBy(e *summary.Event) []domain.Value {
	isRequest := e.Kind == kube.Fetch || e.Kind == kube.Save || e.Kind == kube.SaveStatus
	switch {
	case e.Kind.IsWrite() && e.Owner != "":
		return e.Args
	case e.Kind.IsWrite():
		return []domain.Value{e.Arg(1), e.Arg(0)}
	case isRequest && refills(e):
		return e.Args[:1]
	}
	return nil
}

// filledStores has an entry for each field and package variable with a store to which the program adds by itself. It
// holds true if some of what is added comes from a lister, so that the store shares the cache's objects.
var filledStores = rulefact.NewPackageFact("filled stores", func(pass *wiring.Pass, _ map[string][]bool) map[string][]bool {
	filled := map[string][]bool{}
	for _, fill := range pass.Events(kube.Fill) {
		for _, r := range fill.Subject().Refs {
			if name := holderName(r.Atom); name != "" {
				filled[name] = []bool{slices.Contains(filled[name], true) || slices.ContainsFunc(fill.Arg(1).Refs, isListed)}
			}
		}
	}
	return filled
})

func isListed(r domain.Ref) bool {
	return !r.Copied && (r.Label == kube.Cached || slices.ContainsFunc(r.Root.From, isLister))
}

// holderName names the field or the package variable from which a was loaded.
func holderName(a *domain.Atom) string {
	switch {
	case a.Kind == domain.Field && a.Owner != "":
		return a.Owner + "." + a.FieldName()
	case a.Root.Kind == domain.Global:
		return a.Root.Name
	}
	return ""
}

type cacheView struct {
	body     *flow.FuncInfo
	filled   map[string][]bool
	uncopied []*summary.Event
}

// uncopiedFetches returns the requests that ask controller-runtime's cache for its own objects.
func uncopiedFetches(body *flow.FuncInfo) (fetches []*summary.Event) {
	for fetch := range body.Of(kube.Fetch) {
		if slices.ContainsFunc(fetch.Arg(1).Refs, func(option domain.Ref) bool {
			return option.Type() == api.Client+".UnsafeDisableDeepCopyOption" && body.Final(domain.Only(option.Atom)).IsSet()
		}) {
			fetches = append(fetches, fetch)
		}
	}
	return fetches
}

// readOf returns the read behind the first of these pointers that leads into a cache, unless a callee has seen that.
func (c cacheView) readOf(pointers []domain.Value) (CacheRead, bool) {
	for _, v := range pointers {
		if witness, ok := onlyWitness(v, func(a *domain.Atom) bool { _, ok := c.sourceOf(a); return ok }); ok {
			read, _ := c.sourceOf(witness.Atom)
			return read, !witness.SeenInCallee
		}
	}
	return CacheRead{}, false
}

// onlyWitness returns an alternative that passes a test, if no path gives the value memory of another kind. A copy
// that is made on only some paths is mostly made on those that matter.
func onlyWitness(v domain.Value, test func(*domain.Atom) bool) (witness domain.Ref, found bool) {
	for _, r := range v.Refs {
		switch {
		case r.Copied:
			return witness, false
		case test(r.Atom):
			if !found || witness.SeenInCallee {
				witness, found = r, true
			}
		case r.IsPointer() && !r.IsLost() && r.Root.Kind != domain.Havoc:
			return witness, false
		}
	}
	return witness, found
}

// sourceOf returns the read that gave out the memory which a pointer points into.
func (c cacheView) sourceOf(pointer *domain.Atom) (CacheRead, bool) {
	root := pointer.Root
	read, isInside := CacheRead{Origin: root.Pos, Arrival: root.Arrival()}, pointer.Object() != root
	switch {
	case root.Label == kube.Cached, isInside && slices.ContainsFunc(root.From, isLister) && root.Label != "":
		read.IsOfLister = true
		return read, true
	case root.Label == kube.Stored, root.Label == kube.StoredList && isInside:
		return read, !slices.ContainsFunc(root.From, c.isOwnStore)
	}
	for _, fetch := range c.uncopied {
		isOfList := root.Kind == domain.Havoc && fetch.Subject().Has(root.Parent) && pointer.Object().FieldName() != "Items"
		if isOfList || root.Label == kube.Fetched && root.Arrival() == fetch.Pos {
			return CacheRead{Origin: fetch.Origin, Arrival: fetch.Pos}, true
		}
	}
	return read, false
}

func isLister(a *domain.Atom) bool { return a.Label == kube.FromLister }

func (c cacheView) isOwnStore(store *domain.Atom) bool {
	if fills := c.filled[holderName(store)]; fills != nil {
		return !slices.Contains(fills, true)
	}
	for fill := range c.body.Of(kube.Fill) {
		if fill.Subject().Has(store) {
			return true
		}
	}
	return store.Label == kube.OwnStore
}

// changesTo returns the events that write to what a function's parameters lead to, from one number up to another.
func changesTo(events []*summary.Event, first, end int) (changes []*summary.Event) {
	isGiven := func(a *domain.Atom) bool {
		index := a.Root.ParamIndex()
		return a.Root.Kind == domain.Param && first <= index && index < end
	}
	for _, e := range events {
		if slices.ContainsFunc(writtenBy(e), func(v domain.Value) bool { _, ok := onlyWitness(v, isGiven); return ok }) {
			changes = append(changes, e)
		}
	}
	return changes
}
