package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A collector makes the inventory of one binary.
type collector struct {
	*Binary
	answers
	t       *trace.Tracer
	origins *origin.Finder
	workers []*worker
	// stores has those to the fields that libraries act on.
	stores map[string][]link.Site
	// found has each request with the instruction that makes it.
	found []found
	alike map[foundKey][]int // see addOrJoin
	// roleWrites are the requests that write roles and bindings.
	roleWrites []found
	// counted has the places of the calls that make requests.
	counted map[report.Position]bool
	// hasOtherClusters says that the program loads a config which is not, or may not be, the pod's.
	hasOtherClusters bool
	// guestConfigs are those that fall back on the pod's, and are meant for another cluster. See addGuestConfigs.
	guestConfigs []*link.Object

	paths     map[*link.Frame][]report.Position
	resources map[trace.Parts]identified
	schemes   map[*link.Object]*scheme
	handovers map[*link.Call]bool  // see isHandedOver
	required  map[settingName]bool // see isRequired
}

type found struct {
	Request
	site link.Site
	call *link.Call
}

// An Inventory is a Binary, and the linked program that it is made from. Its methods answer the questions that only one rule
// asks, so a run without that rule does not pay for them.
type Inventory struct {
	*Binary
	c *collector
}

// Build returns the inventory of a main package, given the graphs of it and of all below it.
func Build(main string, packages []*graph.Package, kinds trace.Kinds) *Inventory {
	c := collect(main, link.Link(main, packages, isOfProject(main)), kinds)
	return &Inventory{c.Binary, c}
}

// BuildLinked is Build for all of the project's code that is linked in, whether main leads to it or not.
func BuildLinked(main string, packages []*graph.Package, kinds trace.Kinds) *Binary {
	program := link.Link(main, packages, isOfProject(main))
	program.ReachAll()
	return collect(main, program, kinds).Binary
}

func isOfProject(main string) func(*graph.Package) bool {
	return func(pkg *graph.Package) bool { return projectOf(pkg.Path) == projectOf(main) }
}

func collect(main string, program *link.Program, kinds trace.Kinds) *collector {
	c := &collector{
		Binary: &Binary{Package: main}, t: trace.New(program, kinds), counted: map[report.Position]bool{},
		stores: program.Stores("BlockOwnerDeletion", "OwnerReferences", "Type", "DisableFlagParsing", "UnknownFlags", "Addr", "WebhookMux"),
		paths:  map[*link.Frame][]report.Position{}, resources: map[trace.Parts]identified{}, schemes: map[*link.Object]*scheme{},
		alike: map[foundKey][]int{},
	}
	c.origins = origin.New(program, func(goType string) bool { _, isKind := c.t.KindOf(goType); return isKind })
	for _, pkg := range program.Packages {
		// controller-gen is not run on dependencies.
		if c.Packages = append(c.Packages, pkg.Path); projectOf(pkg.Path) == projectOf(main) {
			c.Project, c.Grants = append(c.Project, pkg.Path), append(c.Grants, GrantsOf(pkg)...)
			c.WebhookMarkers = append(c.WebhookMarkers, webhookMarkersOf(pkg)...)
		}
	}
	c.addClients()
	for i := 0; i < len(program.Unread); i++ {
		c.addCall(program.Unread[i])
	}
	c.addOldSources()
	c.addOwnerLiterals()
	c.addGrantings()
	c.addControllers()
	c.addWork()
	c.markFallbacks()
	c.addCommandLine()
	c.addWebhooks()
	c.addListeners()
	c.addCaching()
	c.addLoans(program)
	if c.IsCutShort = program.Exhausted; c.IsCutShort {
		c.Unregistered = nil
		for i := range c.found {
			c.found[i].When = c.found[i].When.And(cond.On(cond.Doubt, "the analysis joined no calls that are apart"))
		}
		c.Unresolved = append(c.Unresolved, Unresolved{Call: "main", Reason: "the analysis reached its bound on work, so any request may be missing"})
	}
	c.finish()
	return c
}

// projectOf returns the start of an import path that names its repository.
func projectOf(path string) string {
	parts, length := strings.Split(path, "/"), 2
	if slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org"}, parts[0]) {
		length++
	} else if !strings.Contains(parts[0], ".") {
		length--
	}
	return strings.Join(parts[:min(length, len(parts))], "/")
}

func (c *collector) addCall(call *link.Call) {
	if call.Op == graph.Invoke && len(call.Targets) > 0 && len(call.Argument(0)) == 0 {
		return // its receivers were found late, and all have code
	}
	if call.Callee == nil || call.Callee.Op.Class == api.Unknown {
		c.addUnknown(call)
		return
	}
	op := call.Callee.Op
	leadsToNothing := op.Class == api.Inert && !slices.Contains(stepsWithRequests, op.Step)
	if leadsToNothing || len(op.Through) > 0 || c.t.When(call.Site).IsNever() {
		return
	}
	switch {
	case op.Class == api.Arbitrary:
		c.unresolved(call, nil, "it makes requests that its arguments do not tell")
	case op.Step == api.BuildsManager:
		c.Manages = c.Manages.Or(cond.Without(c.t.When(call.Site), cond.Data, cond.Doubt, cond.Opaque, cond.CRD, cond.Field))
		c.addManagerElection(call)
		c.checkOptions(call)
	case op.Step == api.BuildsCache, op.Step == api.BuildsCluster:
		c.checkOptions(call)
	case op.Step == api.NeedsScheme:
		c.checkLookup(call)
	case op.Step == api.UpgradesByGet:
		c.addWebSocket(call)
	case op.Step == api.SetsHeader:
		c.addImpersonatingHeader(call)
	case op.Step == api.Elects:
		c.addElector(call)
	case op.Via == api.ViaOwner:
		c.addOwner(call)
	case op.Via == api.ViaREST:
		c.addREST(call)
	case op.Class == api.Sends:
		c.addRequest(call)
	}
}

// stepsWithRequests are those of calls that send nothing themselves, and yet lead to a request or need a scheme.
var stepsWithRequests = []api.Step{
	api.BuildsManager, api.BuildsCache, api.BuildsCluster, api.NeedsScheme, api.UpgradesByGet, api.SetsController, api.SetsOwner, api.SetsOwners,
	api.SetsHeader,
}

// clusterOf says whose server a client talks to. One that is out of sight is the pod's only if the program has no other.
func (c *collector) clusterOf(client trace.Client) Cluster {
	switch {
	case client.Identity == trace.Own && slices.Contains(c.guestConfigs, client.Config):
		return Unclear
	case client.Identity == trace.Own, client.Identity == trace.Untraced && !c.hasOtherClusters:
		return Own
	case client.Identity >= trace.Other:
		return Other
	}
	return Unclear
}

// request returns one for a call and its client, with all but its resource.
func (c *collector) request(call *link.Call, client trace.Client) Request {
	outer := outermost(call)
	r := Request{
		Verbs: call.Callee.Op.Verbs, Via: call.Callee.Op.Via, Namespace: unknown, Object: unknown,
		When: c.t.When(call.Site).And(client.When), Account: client.Account, Cluster: c.clusterOf(client),
		Call: cmp.Or(outer.Text, outer.Name()), Place: placeOf(outer.Site), Path: c.pathTo(outer.Site),
	}
	return r
}

var unknown = cond.Value{Source: cond.Data}

// add lists a request, unless it can never be made.
func (c *collector) add(site link.Site, call *link.Call, r Request) {
	if r.ClusterScoped || r.IsURL() {
		r.Namespace = cond.Text("")
	}
	if r.Via != api.ViaElection && c.isDependencys(site.Frame) {
		r.When = ofLibrary(r.When)
	}
	switch {
	case r.When.IsNever():
	case r.Granting != nil:
		c.found = append(c.found, found{r, site, call})
	default:
		c.counted[r.Place] = true
		c.addOrJoin(found{r, site, call})
	}
}

// A requestKey is the same for the requests of one place that ask for the same, whatever their conditions.
type requestKey struct {
	place             report.Position
	resource          Resource
	verbs, goType     string
	namespace, object cond.Value
	cluster           Cluster
	cache             Cache
}

func (r Request) key() requestKey {
	return requestKey{r.Place, r.Resource, strings.Join(r.Verbs, " "), r.GoType, r.Namespace, r.Object, r.Cluster, r.Cache}
}

// A foundKey is the same for such requests of one instruction, as those of a client's many ways are.
type foundKey struct {
	requestKey
	site       link.Site
	call       *link.Call
	kind, name string
	via        api.Via
}

func (c *collector) addOrJoin(f found) {
	key := foundKey{f.key(), f.site, f.call, f.Kind, f.Call, f.Via}
	for _, i := range c.alike[key] {
		if known := &c.found[i]; known.Account.Covers(f.Account) && f.Account.Covers(known.Account) {
			known.When, known.Watched = known.When.Or(f.When), known.Watched.Or(f.Watched)
			return
		}
	}
	c.alike[key], c.found = append(c.alike[key], len(c.found)), append(c.found, f)
}

// ofLibrary weakens the condition of a dependency's request. A library tests its options where a program tests its
// data, and has features that its user never turns on.
func ofLibrary(when cond.Cond) (weaker cond.Cond) {
	for _, term := range when {
		switch one := (cond.Cond{term}); {
		case one.Mentions(cond.Opaque):
			weaker = weaker.Or(one.And(cond.On(cond.Doubt, "the library's options allow it")))
		case one.Mentions(cond.Data):
			weaker = weaker.Or(cond.Without(one, cond.Data).And(cond.On(cond.Opaque, "the library")))
		default:
			weaker = weaker.Or(one)
		}
	}
	return weaker
}

// isDependencys reports whether a frame's requests are chosen by a dependency: the project neither makes them, nor gives them their kind.
func (c *collector) isDependencys(frame *link.Frame) bool {
	for frame = frame.Base(); projectOf(frame.Package.Path) != projectOf(c.Package); frame = frame.Context.Frame.Base() {
		if frame.Context == nil {
			return true
		}
	}
	return false
}

func (c *collector) unresolved(call *link.Call, verbs []string, reason string) {
	outer := outermost(call)
	c.counted[placeOf(outer.Site)] = true
	c.Unresolved = append(c.Unresolved, Unresolved{Verbs: verbs, Call: cmp.Or(outer.Text, outer.Name()), Place: placeOf(outer.Site), Reason: reason})
}

// finish lists each request once, in an order that does not depend on how it was found.
func (c *collector) finish() {
	c.Calls = len(c.counted)
	isElsewhere := map[Resource]bool{}
	for _, f := range c.found {
		isElsewhere[f.Resource] = isElsewhere[f.Resource] || f.Cluster == Other || f.Cluster == Unclear
	}
	for _, f := range c.found {
		// An owner reference is set with no client. If its object is not seen to be written, it goes where its owner is.
		if f.Cluster == "" && isElsewhere[f.Whole()] {
			f.Cluster = Unclear
		}
		f.Cluster = cmp.Or(f.Cluster, Own)
		c.Requests = append(c.Requests, f.Request)
	}
	c.Requests = merged(c.Requests)
	slices.SortStableFunc(c.Unregistered, func(a, b Unregistered) int { return cmp.Or(a.Compare(b.Resource), a.Place.Compare(b.Place)) })
	slices.SortStableFunc(c.Unresolved, func(a, b Unresolved) int { return cmp.Or(a.Place.Compare(b.Place), cmp.Compare(a.Call, b.Call)) })
	var once []Unresolved
	for _, u := range c.Unresolved {
		if last := len(once) - 1; last >= 0 && once[last].Place == u.Place && once[last].Call == u.Call {
			once[last] = once[last].joinedWith(u)
		} else {
			once = append(once, u)
		}
	}
	c.Unresolved = once
}

// joinedWith returns one entry that may be all that either may.
func (u Unresolved) joinedWith(other Unresolved) Unresolved {
	if u.Subresource != other.Subresource {
		u.Subresource = ""
	}
	if len(u.Verbs) == 0 || len(other.Verbs) == 0 {
		u.Verbs = nil
	} else {
		u.Verbs = SortVerbs(slices.Concat(u.Verbs, other.Verbs))
	}
	return u
}

func merged(requests []Request) (all []Request) {
	type listedKey struct {
		requestKey
		terms string
	}
	listed := map[listedKey]int{}
	for _, r := range requests {
		key := listedKey{r.key(), fmt.Sprint(r.Account, r.Granting)}
		i, known := listed[key]
		if !known {
			listed[key], all = len(all), append(all, r)
			continue
		}
		if sureness(r.When) > sureness(all[i].When) {
			all[i].Path = r.Path
		}
		all[i].MayFallBack = all[i].MayFallBack && r.MayFallBack
		all[i].When, all[i].Watched = all[i].When.Or(r.When), all[i].Watched.Or(r.Watched)
	}
	slices.SortStableFunc(all, func(a, b Request) int { return cmp.Or(a.Compare(b.Resource), a.Place.Compare(b.Place)) })
	return all
}

// sureness orders conditions by how near they come to holding by default.
func sureness(when cond.Cond) cond.Truth {
	truth, _ := when.Eval(cond.Defaults)
	return truth
}
