package install

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

// This file is the rule crdmissing.

// A user is a binary that works with the CRDs of an install, under the settings that it has there.
type user struct {
	*program
	needs func(inventory.Request) (cond.Truth, cond.Term)
	// run is nil for an install that has no workload.
	run *run
}

// usersOf returns the containers of an install. For one with none, it returns the binaries that reconcile one of
// its kinds, as the installs with no CRDs run them, or else with their defaults.
func (c *checker) usersOf(in *Install) (users []user) {
	for _, r := range c.runsIn(in) {
		users = append(users, user{r.program, r.needs, r})
	}
	if in.hasWorkload() {
		return users
	}
	own := c.ownCRDs(in)
	isShipped := func(kind groupKind) bool { return own[kind] != nil }
	byDefault := func(request inventory.Request) (cond.Truth, cond.Term) { return request.Truth(cond.Defaults) }
	for _, p := range c.programs {
		if p.isAuxiliary || !p.reconciles(isShipped) {
			continue
		}
		relying := c.runsWithoutCRDs(p)
		for _, r := range relying {
			users = append(users, user{program: p, needs: r.needs})
		}
		if relying == nil {
			users = append(users, user{program: p, needs: byDefault})
		}
	}
	return users
}

// runsWithoutCRDs returns a program's containers in the installs that leave all the CRDs to another.
func (c *checker) runsWithoutCRDs(p *program) (runs []*run) {
	for _, s := range c.siblings {
		if len(c.ownCRDs(s.Install)) == 0 {
			runs = append(runs, slices.DeleteFunc(c.runsIn(s.Install), func(r *run) bool { return r.program != p })...)
		}
	}
	return runs
}

// appliesManifests reports whether a container runs kubectl to write objects, as a hook that installs CRDs does.
func (l launch) appliesManifests() bool {
	isKubectl := func(word string) bool { return strings.Contains(word, "kubectl") }
	isWrite := func(word string) bool { return word == "apply" || word == "create" }
	canApply := isKubectl(l.image) || strings.Contains(l.image, "crd") || slices.ContainsFunc(l.words, isKubectl)
	return canApply && slices.ContainsFunc(l.words, isWrite)
}

// reconciles reports whether a program is the controller of one of some kinds: it names the kind in For, or writes its status.
func (p *program) reconciles(isWanted func(groupKind) bool) bool {
	return slices.ContainsFunc(p.Requests, func(request inventory.Request) bool {
		return (request.Call == "For" || isStatusWrite(request)) && isWanted(groupKind{request.Group, request.Kind})
	})
}

// A catalogue has the CRDs that an install ships for the project's own kinds.
type catalogue map[groupKind]*crd.Definition

func (c *checker) ownCRDs(in *Install) catalogue {
	own := catalogue{}
	for _, d := range in.crds.shipped {
		if c.apis.objects[kindOf(d)] != nil {
			own[kindOf(d)] = d
		}
	}
	return own
}

// serves takes any version for one that is not known.
func (own catalogue) serves(kind groupKind, version string) bool {
	return own[kind] != nil && (version == "" || own[kind].Version(version) != nil)
}

func (own catalogue) overlaps(other catalogue) bool {
	for kind := range own {
		if other[kind] != nil {
			return true
		}
	}
	return false
}

// An absence is a kind that is watched, and that some installs lack for one cause.
type absence struct {
	user
	watch   inventory.Request
	version string
	// place is what to edit, and outdated the CRD there that lacks only the version.
	place    string
	outdated *crd.Definition
	installs []*Install
}

func (c *checker) checkWatches(installs []*Install) {
	catalogues := map[*Install]catalogue{}
	for _, in := range installs {
		catalogues[in] = c.ownCRDs(in)
	}
	var absences []*absence
	byCause := map[[4]string]*absence{}
	for _, in := range installs {
		for _, a := range c.absencesIn(in, catalogues) {
			key := [4]string{a.place, a.watch.Group, a.watch.Kind, a.version}
			if byCause[key] == nil {
				byCause[key], absences = a, append(absences, a)
			}
			if first := byCause[key]; !slices.Contains(first.installs, in) {
				first.installs = append(first.installs, in)
			}
		}
	}
	for _, a := range absences {
		c.reportAbsence(a)
	}
}

func (c *checker) absencesIn(in *Install, catalogues map[*Install]catalogue) (absences []*absence) {
	own := catalogues[in]
	if len(own) == 0 || !in.showsAllCRDs() {
		return nil
	}
	users := c.usersOf(in)
	if slices.ContainsFunc(users, user.appliesCRDs) || slices.ContainsFunc(launchesIn(in), launch.appliesManifests) {
		c.note(in, "a container may create CRDs itself, so none is taken to be missing")
		return nil
	}
	// An install that shares no kind with this one is applied beside it. One that shares some is an alternative to it.
	var beside []catalogue
	for other, theirs := range catalogues {
		if !other.isLeftOver && !own.overlaps(theirs) {
			beside = append(beside, theirs)
		}
	}
	for _, u := range users {
		for _, watch := range c.ownWatches(u) {
			kind, version := groupKind{watch.Group, watch.Kind}, c.apis.versions[watch.GoType]
			isServed := func(shipped catalogue) bool { return shipped.serves(kind, version) }
			isSupplied := isServed(own) || slices.ContainsFunc(beside, isServed) || in.requires(kind)
			if !isSupplied && c.isMeantFor(own, kind, u.program) {
				absences = append(absences, &absence{
					user: u, watch: watch, version: version, place: in.placeFor(kind, own), outdated: own[kind],
				})
			}
		}
	}
	return absences
}

// showsAllCRDs reports whether an install is meant to be whole, and all its CRDs are in sight. A folder of CRDs may be any part of the whole.
func (in *Install) showsAllCRDs() bool {
	isCRDInstall := isCRDFolder(in.Path) && !in.isLeftOver
	isWhole := in.hasWorkload() || in.isChart || isCRDInstall
	lacksDependency := in.release != nil && in.release.missing != nil
	return isWhole && !lacksDependency && !in.hasRebuiltCRDs && in.crds.faults == nil
}

func (u user) appliesCRDs() bool {
	definitions := inventory.Resource{Group: "apiextensions.k8s.io", Name: "customresourcedefinitions"}
	return slices.ContainsFunc(u.Requests, func(request inventory.Request) bool {
		if request.Resource != definitions || !slices.Contains(request.Verbs, "create") {
			return false
		}
		truth, _ := u.needs(request)
		return truth > cond.False
	})
}

// ownWatches returns the watches of the project's kinds that the settings alone lead to, with each For first. A test of
// other data may be the program's own way to ask whether the CRD is there.
func (c *checker) ownWatches(u user) (watches []inventory.Request) {
	for _, request := range u.Requests {
		if u.IsCutShort || c.apis.objects[groupKind{request.Group, request.Kind}] == nil {
			continue
		}
		request.When = cond.WithNo(request.Watched, cond.Data)
		if truth, _ := u.needs(request); truth == cond.True {
			watches = append(watches, request)
		}
	}
	rank := map[string]int{"For": -1}
	slices.SortStableFunc(watches, func(a, b inventory.Request) int { return rank[a.Call] - rank[b.Call] })
	if u.run != nil {
		c.count(u.run, CRDMissing, "the CRDs of the kinds that are watched", len(watches))
	}
	return watches
}

// isMeantFor reports whether a kind belongs among an install's CRDs. A project also declares types for an aggregated server,
// and copies those of other projects. Such a kind has a group of its own, and no CRD here or no controller.
func (c *checker) isMeantFor(own catalogue, kind groupKind, p *program) bool {
	for other := range own {
		if other.group == kind.group {
			return true
		}
	}
	return c.apis.copies[kind] != nil && p.reconciles(func(other groupKind) bool { return other == kind })
}

// requires reports whether OLM takes a kind's CRD from another bundle.
func (in *Install) requires(kind groupKind) bool {
	operator := in.operator()
	return operator != nil && operator.Requires.Has(kind.group, kind.kind)
}

// placeFor returns the file or directory that a kind's CRD belongs in: where the install has one of its others.
func (in *Install) placeFor(kind groupKind, own catalogue) string {
	if own[kind] != nil {
		return own[kind].File
	}
	others := slices.DeleteFunc(slices.Clone(in.crds.shipped), func(d *crd.Definition) bool { return own[kindOf(d)] != d })
	nearest := others[max(slices.IndexFunc(others, func(d *crd.Definition) bool { return d.Group == kind.group }), 0)]
	isShared := slices.ContainsFunc(others, func(d *crd.Definition) bool { return d != nearest && d.File == nearest.File })
	if isShared || nearest.File == in.Path {
		return nearest.File
	}
	return cmp.Or(in.crds.listedIn[nearest.File], filepath.Dir(nearest.File))
}

func (c *checker) reportAbsence(a *absence) {
	kind, subject := groupKind{a.watch.Group, a.watch.Kind}, strings.TrimSpace(a.watch.Kind+" "+a.version)
	remedy := "ship its CRD in " + c.name(a.place)
	trace := []driver.Hop{{Position: a.watch.Place, Message: "the kind is watched"}}
	if a.outdated != nil {
		remedy = fmt.Sprintf("serve %s in the CRD in %s", a.version, c.name(a.place))
		trace = append(trace, c.hopToCRD(a.outdated, "this CRD does not serve that version"))
	}
	servesIt := func(d *crd.Definition) bool { return catalogue{kind: d}.serves(kind, a.version) }
	if i := slices.IndexFunc(c.apis.copies[kind], servesIt); i >= 0 {
		source := c.apis.copies[kind][i]
		trace = append(trace, c.hopToCRD(source, "this CRD defines it"))
		if remedy = fmt.Sprintf("add the CRD in %s to %s", c.name(source.File), c.name(a.place)); a.outdated != nil {
			remedy = fmt.Sprintf("update %s from %s", c.name(a.place), c.name(source.File))
		}
	}
	var names []string
	for _, in := range a.installs {
		names = append(names, c.name(in.Path))
	}
	c.add(a.program, driver.Finding{
		Rule: CRDMissing, Causes: a.watch.Causes(), Trace: trace,
		Claims: append(report.Claims("unserved", subject), c.claimsOn(a.installs...)...),
		Message: fmt.Sprintf("%s is watched, and no CRD serves it as installed by %s, so the cache never syncs; %s",
			subject, strings.Join(names, " and "), remedy),
	})
}
