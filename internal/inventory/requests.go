package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// Build returns the inventory of what a main package leads to.
func Build(main string, packages []*graph.Package, kinds Kinds) *Binary {
	return build(main, packages, kinds, false)
}

// BuildLinked is Build for all the code of the binary's packages, whether main leads to it or not.
func BuildLinked(main string, packages []*graph.Package, kinds Kinds) *Binary {
	return build(main, packages, kinds, true)
}

func build(main string, packages []*graph.Package, kinds Kinds, everything bool) *Binary {
	roots := []string{main + ".main", main + ".init"}
	if everything {
		roots = append(roots, sortedKeys(newProgram(packages, kinds).functions)...)
	}
	p := linked(packages, kinds, roots)
	c := collector{program: p, Binary: &Binary{Package: main, Packages: sortedKeys(p.packages)}, schemes: p.readSchemes()}
	for s := range p.sites {
		c.hasOthers = c.hasOthers || slices.Contains(otherLoaders, s.Callee)
		c.hasRealClient = c.hasRealClient || clientSort(s) != ""
		if buildsManager(s) {
			c.managers = append(c.managers, s)
			c.ofManagers = append(c.ofManagers, c.configsIn(c.evaluate(s.arg(1), nil))...)
		}
	}
	for s := range p.sites {
		if s.Request != nil && !isForwarded(s) {
			c.addCall(s)
		}
	}
	c.addElections()
	c.addWiring()
	c.addGrants()
	c.addFlags()
	c.addCommands()
	if !everything && len(c.uses) > 0 { // modes are only of what main leads to
		c.addModes()
	}
	c.doubtCaches()
	c.listRequests()
	c.LimitsCache = slices.ContainsFunc(c.reached, c.limitsCache)
	slices.SortStableFunc(c.Requests, func(a, b Request) int { return cmp.Or(a.Compare(b.Resource), a.Place.compare(b.Place)) })
	slices.SortStableFunc(c.Unresolved, func(a, b Unresolved) int { return a.Place.compare(b.Place) })
	return c.Binary
}

// limitsCache reports whether a function keeps a cache to some namespaces, other than one that a dependency builds for itself.
func (c *collector) limitsCache(fn *function) bool {
	if projectOf(fn.pkg.Path) != projectOf(c.Package) && slices.ContainsFunc(fn.sites, func(s *site) bool { return clientSort(s) == "cache" }) {
		return false
	}
	return slices.ContainsFunc(fn.Stores, func(s graph.Store) bool { return slices.Contains(graph.CacheLimits, s.Node) })
}

// A collector fills in a Binary.
type collector struct {
	*program
	*Binary
	schemes   schemes
	hasOthers bool // the program loads a config for another cluster
	// hasRealClient is false where the reconcilers run only on a fake, as in a tool that renders their output.
	hasRealClient bool
	managers      []*site
	ofManagers    terms // the calls that load their configs
	uses          []use
}

// A use is a request with what tells the controller that it belongs to.
type use struct {
	Request
	site   *site
	chosen *function // where its kind is chosen
	entry  *site     // the call there that leads to it
	client terms
}

// maxChains bounds the ways to one call that are told apart.
const maxChains = 500

// addCall adds the requests of one call. Where its object is a parameter, each caller's kind is
// paired with that caller's own client.
func (c *collector) addCall(s *site) {
	c.Calls++
	chains, reason := 0, ""
	var walk func(chain []binding)
	walk = func(chain []binding) {
		chains++
		object, client := c.evaluation(s.Request.Object, chain), c.evaluation(s.Request.Client, chain)
		next := object.unbound
		if next == nil && (c.clusterOf(client.found) == Unclear || len(modesOf(client.found)) > 1 && s.Request.Via == graph.ViaRead) {
			next = client.unbound
		}
		if next == nil || len(next.callers) == 0 || len(chain) >= maxChain || chains > maxChains {
			reason = cmp.Or(c.addRequests(s, chain, object.found, client.found), reason)
			return
		}
		for _, call := range next.callers {
			if !slices.ContainsFunc(chain, func(b binding) bool { return b.fn == call.in }) || call.in != next && len(next.callers) == 1 {
				walk(append(slices.Clip(chain), binding{next, call}))
			}
		}
	}
	if walk(nil); reason != "" {
		c.Unresolved = append(c.Unresolved, Unresolved{s.Request.Call, s.place(), reason})
	}
}

// addRequests adds a request for each kind that a call is given, and says what it could not tell.
func (c *collector) addRequests(s *site, chain []binding, object, client terms) (unresolved string) {
	asked, cluster := s.Request, c.clusterOf(client)
	if len(asked.Client) == 0 {
		cluster = Own
	}
	subresource := asked.Subresource
	if subresource == "?" {
		subresource = cmp.Or(client.only(graph.Part), "?")
	}
	given := object.of(graph.Type, graph.Named, graph.Resource)
	switch {
	case cluster == Other:
	case subresource == "?" || asked.Verbs[0] == "?":
		return "its verb or subresource is not constant"
	case len(given) == 0 && (object.has(graph.Untyped) || asked.Via == graph.ViaClientset):
		return "its kind is chosen at run time"
	case len(given) == 0:
		return "its object comes from code that is not followed"
	case object.has(graph.Unknown) && !object.has(graph.Client):
		unresolved = "it may be given further kinds"
	}
	chosen, entry := s.in, s
	for _, kind := range given {
		r, known := c.identify(kind)
		if !known {
			if cluster != Other {
				unresolved = "the group of " + cmp.Or(model.BareName(r.GoType), "its kind") + " is not declared in sight"
			}
			continue
		}
		r.Verbs, r.Cluster, r.Via, r.Call, r.Place = asked.Verbs, cluster, asked.Via, asked.Call, s.place()
		r.Namespace, r.Object = cmp.Or(asked.Namespace, client.only(graph.Space)), asked.Name
		if subresource != "" {
			r.Name += "/" + subresource
		}
		if asked.Via == graph.ViaRead {
			c.applyCache(&r, object, client)
		}
		r.Tolerated = testsForbidden(s.in)
		for _, b := range chain {
			entry = b.by
			chosen, r.Path, r.Tolerated = b.by.in, append([]Place{b.by.place()}, r.Path...), r.Tolerated || testsForbidden(b.by.in)
		}
		r.Path = append(pathTo(chosen), r.Path...)
		isCaseUnseen := s.Case != nil && !slices.Contains(c.evaluate(s.Case.Object, nil), graph.Term{Kind: graph.Type, Name: s.Case.Type})
		r.Unregistered = !isCaseUnseen && c.hasRealClient && usesScheme(asked) && !object.has(graph.Untyped) && c.schemes.lacks(r.GoType)
		isWrappersOwn := asked.InWrapper && len(s.in.callers) == 0 // nothing shows that the method is ever given such an object
		r.Picked, r.InDependency = isCaseUnseen || isWrappersOwn || object.has(graph.Picked), projectOf(chosen.pkg.Path) != projectOf(c.Package)
		c.uses = append(c.uses, use{r, s, chosen, entry, client})
	}
	return unresolved
}

// isForwarded reports whether a call is a wrapper's, which passes on requests that are listed where they are made.
func isForwarded(s *site) bool {
	object := s.Request.Object
	return strings.HasSuffix(s.in.Name, "."+s.Request.Call) && len(s.in.callers) == 0 && len(object) == 1 && object[0].Kind == graph.Param
}

func usesScheme(r *graph.Request) bool {
	return r.Via == graph.ViaRead || r.Via == graph.ViaWatch || r.Via == graph.ViaRuntime && r.Call != "Apply" || r.Call == "SetControllerReference"
}

func testsForbidden(fn *function) bool {
	return slices.ContainsFunc(fn.sites, func(s *site) bool { return s.Callee == graph.IsForbidden })
}

// clusterOf takes a client of unknown origin for the program's own, unless the program has others.
func (c *collector) clusterOf(client terms) Cluster {
	reaches := func(cluster string) bool {
		return slices.ContainsFunc(client, func(t graph.Term) bool { return t.Kind == graph.Client && t.Name == cluster })
	}
	switch own, other := reaches(graph.OwnCluster), reaches(graph.OtherCluster); {
	case !own && (other || reaches(graph.NoCluster)):
		return Other
	case other || !own && c.hasOthers, c.isFromSecondKubeconfig(client):
		return Unclear
	}
	return Own
}

// isFromSecondKubeconfig reports whether a client is built from a named file, while the manager has its config from elsewhere.
func (c *collector) isFromSecondKubeconfig(client terms) bool {
	configs := c.configsIn(client)
	return len(configs) > 0 && len(c.ofManagers) > 0 && !configs.meets(c.ofManagers) && !slices.ContainsFunc(configs, func(made graph.Term) bool {
		return c.functions[made.Name].sites[made.Index].Callee != clientcmd+"BuildConfigFromFlags"
	})
}
