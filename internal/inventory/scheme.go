package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says which types each scheme has, and which scheme each client.

const (
	builtinTypes = "k8s.io/api/"
	globalScheme = kube.ClientGo + "kubernetes/scheme.Scheme"
)

// A scheme has, for each Go type or each start of the names of some, the condition under which that is added.
// The empty start is for a scheme that may have anything.
type scheme struct {
	exact, below map[string]cond.Cond
	// packages are those of the exact ones.
	packages map[string]bool
}

func (s *scheme) has(goType string) cond.Cond {
	when := s.exact[goType]
	for prefix, added := range s.below {
		if strings.HasPrefix(goType, prefix) {
			if added.IsAlways() {
				return added
			}
			when = when.Or(added)
		}
	}
	return when
}

// schemesOf returns those of a client, or nil if they are out of sight.
func (c *collector) schemesOf(client trace.Client) []*link.Object {
	if client.Builder == nil {
		return nil
	}
	return c.builtWith.of(client.Builder, func() []*link.Object { return c.schemesGivenTo(client.Builder) })
}

func (c *collector) schemesGivenTo(builder *link.Call) (schemes []*link.Object) {
	if behind := c.managerBehind(builder); builder.Step() == api.BuildsClient && behind != nil {
		builder = behind
	}
	for _, cell := range c.schemeFields(builder) {
		isLost := len(cell.Writers) > 0 && len(c.t.Content(cell)) == 0
		isLibrarys := cell.IsForeign && len(cell.Writers) == 0
		if isLost || isLibrarys && builder.Step() != api.BuildsCluster {
			return nil
		}
		c.eachIn([]*link.Object{cell}, func(o *link.Object, _ cond.Cond) {
			if !isLoaded(o.Root()) {
				schemes = append(schemes, o)
			}
		})
		if schemes == nil && len(c.t.Content(cell)) > 0 && builder.Step() != api.BuildsCluster {
			return nil
		}
	}
	if len(schemes) == 0 && (len(c.optionsOf(builder)) > 0 || builder.Step() == api.BuildsCluster) {
		return []*link.Object{c.t.Global(globalScheme)}
	}
	return schemes
}

// isLoaded reports whether some options have been filled in from a file.
func isLoaded(options *link.Object) bool {
	return options.Class == link.Foreign && options.Call.Callee != nil && api.LoadsOptions(options.Call.Callee.Name)
}

// schemeFields returns those of a builder's options, and of the options that those are loaded into.
func (c *collector) schemeFields(builder *link.Call) (cells []*link.Object) {
	for options, i := slices.Clone(c.optionsOf(builder)), 0; i < len(options); i++ {
		for _, o := range append(slices.Clone(options[i].Bases), options[i]) {
			if isLoaded(o) {
				for _, receiver := range o.Call.Argument(0) {
					options = appendNew(options, receiver)
				}
			}
		}
		if !isLoaded(options[i]) {
			cells = append(cells, c.t.Field(options[i], "Scheme"))
		}
	}
	return cells
}

// sameAs returns the schemes that a call such as GetScheme gives, or else the object itself. A client is often built with
// the scheme of another, so the search may go round a circle.
func (c *collector) sameAs(o *link.Object) []*link.Object {
	return c.aliases.of(o, func() []*link.Object { return c.findSame(o) })
}

func (c *collector) findSame(o *link.Object) (schemes []*link.Object) {
	for queue, i := []*link.Object{o}, 0; i < len(queue); i++ {
		behind := c.behind.of(queue[i], func() []*link.Object { return c.schemesBehind(queue[i]) })
		if behind == nil {
			schemes = append(schemes, queue[i])
		}
		for _, next := range behind {
			queue = appendNew(queue, next)
		}
	}
	if schemes == nil {
		schemes = []*link.Object{o}
	}
	return schemes
}

// schemesBehind returns those of the clients from which a call has taken one. It returns nil if any is out of sight, or for another object.
func (c *collector) schemesBehind(o *link.Object) (schemes []*link.Object) {
	if o.Call.Step() != api.GetsScheme || o.Result != 0 {
		return nil
	}
	for _, client := range c.t.ClientsAt(o.Call, 0) {
		if c.schemesOf(client) == nil {
			return nil
		}
		schemes = append(schemes, c.schemesOf(client)...)
	}
	return schemes
}

func (c *collector) schemeOf(o *link.Object) *scheme {
	if c.schemes[o] != nil {
		return c.schemes[o]
	}
	s := &scheme{map[string]cond.Cond{}, map[string]cond.Cond{}, map[string]bool{}}
	switch c.schemes[o] = s; {
	case o.Name == globalScheme:
		s.below[builtinTypes] = cond.Always
	case o.Call.Step() == api.RunsBuilder:
		c.readUse(s, link.Use{Call: o.Call, Position: 1})
	case o.Call.Step() != api.MakesScheme:
		s.below[""] = cond.Always
	}
	uses := slices.Clone(o.Uses)
	for _, getter := range c.t.Calls(api.GetsScheme) {
		// What is added to a scheme that cannot be told may be added to this one.
		if alias := getter.Made(0); alias != nil && slices.ContainsFunc(c.sameAs(alias), func(same *link.Object) bool { return same == o || same == alias }) {
			uses = append(uses, alias.Uses...)
		}
	}
	for _, use := range uses {
		c.readUse(s, use)
	}
	return s
}

// readUse notes what a call adds to a scheme that it is given.
func (c *collector) readUse(s *scheme, use link.Use) {
	when := c.t.When(use.Site)
	add := func(to map[string]cond.Cond, names ...string) {
		for _, name := range names {
			to[name] = to[name].Or(when)
		}
	}
	addAll := func(values []*link.Object) {
		types, isWhole := c.typesIn(values)
		for _, goType := range types {
			s.packages[model.Qualifier(goType)] = true
		}
		if add(s.exact, types...); !isWhole {
			add(s.below, "")
		}
	}
	switch {
	case use.Callee == nil:
		add(s.below, "")
	case use.Step() == api.AddsTypes:
		addAll(use.Argument(len(use.Args) - 1))
	case use.Step() == api.RunsBuilder:
		for _, builder := range use.Argument(0) {
			if builder.IsForeign {
				add(s.below, c.addedBy(model.Qualifier(builder.Root().Name))...)
			} else if listed := c.t.Content(c.t.Field(builder, graph.ListedTypes)); len(listed) > 0 {
				addAll(listed)
			}
		}
	case use.Callee.Op.Class == api.Unknown && use.Position > 0 && c.mayAddTypes(use.Callee.Package):
		add(s.below, c.addedBy(use.Callee.Package)...)
	}
}

// readsSchemes are the libraries that add no API types to a scheme, but for those of their rows.
var readsSchemes = []string{"k8s.io/apimachinery", api.Runtime, kube.ClientGo + "tools", kube.ClientGo + "rest", kube.ClientGo + "testing"}

func (c *collector) mayAddTypes(path string) bool {
	return c.t.Kinds.KindsOf(path) != nil || !kube.Within(path, readsSchemes) && !kube.IsStandard(path)
}

// addedBy returns the starts of the names of the types that an unread package may add.
func (c *collector) addedBy(path string) []string {
	switch {
	case strings.HasPrefix(path, builtinTypes), c.t.Kinds.KindsOf(path) != nil:
		return []string{path + "."}
	case strings.HasPrefix(path, kube.ClientGo):
		return []string{builtinTypes}
	case strings.HasSuffix(path, "/scheme"), strings.HasSuffix(path, "/install"):
		return []string{projectOf(path), builtinTypes}
	}
	return []string{""}
}

// typesIn returns the Go types of some objects, or of those in some lists, and whether all are known.
func (c *collector) typesIn(values []*link.Object) (types []string, isWhole bool) {
	isWhole = len(values) > 0
	for _, o := range values {
		switch {
		case o.Class == link.Box:
			types = append(types, o.Type.Name())
		case o.IsForeign || len(c.t.Elements(o)) == 0:
			isWhole = false
		default:
			for _, element := range c.t.Elements(o) {
				for _, box := range c.t.Content(element) {
					types, isWhole = append(types, box.Type.Name()), isWhole && box.Class == link.Box
				}
			}
		}
	}
	return types, isWhole
}

// lookUpFor is lookUp for one of a call's clients. Where the scheme of another has the type, it takes a way that shows those without it alone.
func (c *collector) lookUpFor(call *link.Call, client trace.Client, r Request) {
	lacksType := func(other trace.Client) bool {
		added, _ := c.addedTo(c.schemesOf(other), r.GoType)
		return other.Builder == client.Builder || c.schemesOf(other) != nil && added.IsNever()
	}
	known := len(c.Unregistered)
	if c.lookUp(r, c.schemesOf(client)); len(c.Unregistered) == known {
		return
	}
	isMixed := slices.ContainsFunc(c.t.ClientsOf(call), func(other trace.Client) bool { return !lacksType(other) })
	if isMixed && !c.hasWitness(call, lacksType) {
		c.Unregistered = c.Unregistered[:known]
	}
}

// addedTo returns the condition under which any of some schemes has a type, and whether one lists others of its package.
func (c *collector) addedTo(schemes []*link.Object, goType string) (added cond.Cond, hasPackage bool) {
	for _, given := range schemes {
		for _, o := range c.sameAs(given) {
			s := c.schemeOf(o)
			added, hasPackage = added.Or(s.has(goType)), hasPackage || s.packages[model.Qualifier(goType)]
		}
	}
	return added, hasPackage
}

// lookUp notes a request whose type none of the schemes that it may use has.
func (c *collector) lookUp(r Request, schemes []*link.Object) {
	c.Lookups++
	added, isUnlisted := c.addedTo(schemes, r.GoType)
	if len(schemes) == 0 || added.Covers(r.When) {
		return
	}
	// Only a setting can keep a type out: code that runs on some data, or by reflection, is taken to have run.
	added = cond.Without(added, cond.Data, cond.Doubt, cond.Field, cond.CRD, cond.Opaque, cond.Command)
	fails := cond.WithNo(r.When.And(added.Not()), cond.Doubt)
	if fails.IsNever() || !added.IsNever() && sureness(fails) != cond.True {
		return
	}
	if !slices.ContainsFunc(c.Unregistered, func(u Unregistered) bool { return u.GoType == r.GoType && u.Place == r.Place }) {
		c.Unregistered = append(c.Unregistered, Unregistered{r, added.String(), isUnlisted && added.IsNever()})
	}
}

// checkOptions looks up the types that the options of a manager or a cache name.
func (c *collector) checkOptions(builder *link.Call) {
	for _, client := range c.t.ClientsOf(builder) {
		client.Builder = builder
		check := func(name trace.Name) {
			if name.GoType != "" {
				r := Request{When: c.t.When(builder.Site).And(name.When), Account: cond.Always, Cluster: c.clusterOf(client), GoType: name.GoType}
				r.Call, r.Place, r.Path = builder.Name(), placeOf(builder.Site), c.pathTo(builder.Site)
				c.lookUp(r, c.schemesOf(client))
			}
		}
		for _, o := range c.cachingOptions(client) {
			c.eachListed([]*link.Object{c.t.Field(o, "DisableFor")}, check)
		}
		for _, options := range c.cacheOptions(builder) {
			c.eachIn([]*link.Object{c.t.Field(options, "ByObject")}, func(table *link.Object, isSet cond.Cond) {
				c.eachIn([]*link.Object{c.t.Field(table, graph.Keys)}, func(key *link.Object, when cond.Cond) {
					for _, name := range c.t.Names(key) {
						name.When = name.When.And(isSet).And(when)
						check(name)
					}
				})
			})
		}
	}
}

// checkLookup looks up the type of a webhook, or of the owner that a handler is for.
func (c *collector) checkLookup(call *link.Call) {
	schemes, names := call.Frame.Objects(call.Named("scheme")), c.t.NamesAt(call.Frame, call.Named("ownerType"))
	if call.Arg(0) != 0 {
		for _, builder := range call.Argument(0) {
			names = append(names, c.typesOfBuilder(builder)...)
		}
		for _, client := range c.t.ClientsOf(call) {
			schemes = append(schemes, c.schemesOf(client)...)
		}
	}
	for _, name := range names {
		if name.GoType != "" {
			r := Request{When: c.t.When(call.Site).And(name.When), Account: cond.Always, Cluster: Own, GoType: name.GoType}
			r.Call, r.Place, r.Path = call.Name(), placeOf(call.Site), c.pathTo(call.Site)
			c.lookUp(r, schemes)
		}
	}
}
