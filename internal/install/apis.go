package install

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/internal/report"
)

// This file has what the two rules on CRDs share: the project's own API types, and where each CRD is written.

// The rules on CRDs.
const (
	CRDStale   = "crdstale"
	CRDMissing = "crdmissing"
)

type groupKind struct{ group, kind string }

func kindOf(d *crd.Definition) groupKind { return groupKind{d.Group, d.Kind} }

// apis are the project's own types, and the CRDs of all its installs.
type apis struct {
	// installs are those with CRDs to check. If there is none, the rest is empty.
	installs []*Install
	types    *shape.Index
	// isPartial says that an install with only CRDs was not rendered. It may ship any kind.
	isPartial bool
	// objects has the types of each kind, and versions the version of each of those.
	objects  map[groupKind][]shape.Object
	versions map[string]string
	// uses has a place where a binary's code names a field, by the field's ID.
	uses map[string]report.Position
	// copies has each kind's CRDs, of all installs.
	copies map[groupKind][]*crd.Definition
	// lines is filled on demand, and has the result of pluralsIn for each file.
	lines map[string]map[string]int
}

func (c *checker) apisOf(installs []*Install) *apis {
	isPartial := slices.ContainsFunc(installs, func(in *Install) bool { return in.OnlyCRDs && in.Err != nil })
	installs = slices.DeleteFunc(slices.Clone(installs), func(in *Install) bool { return !c.hasCRDsToCheck(in) })
	if len(installs) == 0 {
		return new(apis)
	}
	a := &apis{
		installs: installs, isPartial: isPartial,
		objects: map[groupKind][]shape.Object{}, versions: map[string]string{}, uses: map[string]report.Position{},
		copies: map[groupKind][]*crd.Definition{}, lines: map[string]map[string]int{},
	}
	isLinked, groups := map[string]bool{}, map[string]string{}
	for _, p := range c.programs {
		for _, pkg := range p.Packages {
			isLinked[pkg] = isLinked[pkg] || !p.isAuxiliary
		}
		for _, request := range p.Requests {
			groups[request.GoType] = request.Group // the inventory also knows a group that only a scheme is told
		}
	}
	packages := c.ownShapes()
	for _, pkg := range packages {
		for _, o := range pkg.Objects {
			if key := (groupKind{cmp.Or(o.Kind.Group, groups[o.GoType]), o.Kind.Name}); key.group != "" {
				a.objects[key], a.versions[o.GoType] = append(a.objects[key], o), o.Kind.Version
			}
		}
		for id, at := range pkg.Uses {
			if _, isKnown := a.uses[id]; !isKnown && isLinked[pkg.Path] {
				a.uses[id] = at
			}
		}
	}
	a.types = shape.NewIndex(packages)
	for _, in := range installs {
		for _, d := range in.crds.all() {
			a.copies[kindOf(d)] = append(a.copies[kindOf(d)], d)
		}
	}
	// controller-gen's own output is the one to copy from.
	rank := func(d *crd.Definition) int {
		return map[bool]int{false: 1}[filepath.Base(filepath.Dir(d.File)) == "bases"]
	}
	for _, copies := range a.copies {
		slices.SortStableFunc(copies, func(x, y *crd.Definition) int { return rank(x) - rank(y) })
	}
	return a
}

// ownShapes returns those of the repository's packages, each once. A module may be replaced by a directory elsewhere.
func (c *checker) ownShapes() []*shape.Package {
	packages := slices.DeleteFunc(slices.Clone(c.Shapes), func(pkg *shape.Package) bool {
		dir, err := filepath.EvalSymlinks(pkg.Dir)
		return err != nil || !isBelow(string(c.repository), dir) && !isBelow(c.Root, pkg.Dir)
	})
	slices.SortStableFunc(packages, func(a, b *shape.Package) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(packages, func(a, b *shape.Package) bool { return a.Path == b.Path })
}

// hopToCRD leads to the CRD's names, which tell it from the others of its file.
func (c *checker) hopToCRD(d *crd.Definition, message string) driver.Hop {
	if d.File == Stdin || d.File == "" {
		return driver.Hop{Message: message}
	}
	if c.apis.lines[d.File] == nil {
		text, _ := readText("", d.File) // the first line will do
		c.apis.lines[d.File] = pluralsIn(text)
	}
	return driver.Hop{Position: report.Position{File: d.File, Line: max(c.apis.lines[d.File][d.Plural], 1), Column: 1}, Message: message}
}

func (c *checker) checksCRDs() bool {
	return slices.Contains(c.Rules, CRDStale) || slices.Contains(c.Rules, CRDMissing)
}

// marketplace matches the path of a copy that a vendor's catalogue has been given of some release.
var marketplace = regexp.MustCompile(`(?i)(^|/)marketplaces?(/|$)`)

// hasCRDsToCheck reports whether a rule on CRDs is on, and the install is one for it.
func (c *checker) hasCRDsToCheck(in *Install) bool {
	isCopy := !in.Named && marketplace.MatchString(c.name(in.Path))
	return c.checksCRDs() && in.Err == nil && !isCopy && len(in.crds.all())+len(in.crds.faults) > 0
}

// noteCRDs adds an install's CRDs to its status, and those that could not be read to its gaps.
func (c *checker) noteCRDs(in *Install, status *Status) {
	if !c.hasCRDsToCheck(in) {
		return
	}
	for _, fault := range in.crds.faults {
		c.skip(status, cmp.Or(fault.File, in.home()), 1, gap{"a CRD cannot be read: " + fault.Cause, fault.Cure})
	}
	for _, d := range in.crds.all() {
		status.CRDs, status.files = status.CRDs+1, append(status.files, c.name(d.File))
	}
	for _, d := range in.judgedCRDs() {
		if slices.ContainsFunc(c.apis.objects[kindOf(d)], func(o shape.Object) bool { return d.Version(o.Kind.Version) != nil }) {
			status.ComparedCRDs++
		} else {
			c.note(in, "no Go type of the project is known for the CRD %s, so its schema was not compared", d.Name())
		}
	}
}

// checkCRDs runs the two rules.
func (c *checker) checkCRDs() {
	if slices.Contains(c.Rules, CRDStale) {
		c.checkSchemas(c.apis.installs)
		c.checkStatusWrites(c.apis.installs)
	}
	if slices.Contains(c.Rules, CRDMissing) && !c.apis.isPartial {
		c.checkWatches(c.apis.installs)
	}
}
