package install

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// This file is the rule crdstale.

// A staleCopy is one version of a CRD in one file, with what it drops of a Go type.
type staleCopy struct {
	*crd.Definition
	object shape.Object
	losses []crd.Loss
	// mayTrail says that each install with this file runs an image that has been released, and so may lack the fields too.
	mayTrail bool
}

func (c *checker) checkSchemas(installs []*Install) {
	var stale []*staleCopy
	byFile, compared := map[[2]string]*staleCopy{}, map[string]int{}
	for _, in := range installs {
		isPinned := c.pinsRelease(in)
		for _, d := range in.judgedCRDs() {
			for _, object := range c.apis.objects[kindOf(d)] {
				losses, isServed := c.dropped(d, object)
				if isServed {
					compared[model.Qualifier(object.GoType)]++
				}
				key := [2]string{d.File, object.GoType}
				if len(losses) > 0 && byFile[key] == nil {
					byFile[key] = &staleCopy{d, object, losses, true}
					stale = append(stale, byFile[key])
				}
				if len(losses) > 0 && !isPinned {
					byFile[key].mayTrail = false
				}
			}
		}
	}
	c.countSchemas(compared)
	removed := c.removedByPatches(installs)
	for _, s := range stale {
		s.losses = slices.DeleteFunc(s.losses, func(loss crd.Loss) bool { return removed[[2]string{s.object.GoType, loss.Path}] })
		c.reportStale(s)
	}
}

// removedByPatches returns the types and paths that a kustomization's files have, and its output lacks. Somebody has chosen
// that, as for a struct that two kinds share, and the choice holds for each copy of that output too.
func (c *checker) removedByPatches(installs []*Install) map[[2]string]bool {
	removed := map[[2]string]bool{}
	for _, in := range installs {
		patched := c.ownCRDs(in)
		for _, written := range in.crds.unpatched {
			for _, object := range c.apis.objects[kindOf(written)] {
				before, isServed := c.dropped(written, object)
				after, _ := c.dropped(cmp.Or(patched[kindOf(written)], written), object)
				for _, loss := range after {
					if isServed && !slices.ContainsFunc(before, loss.IsWithin) {
						removed[[2]string{object.GoType, loss.Path}] = true
					}
				}
			}
		}
	}
	return removed
}

// judgedCRDs leaves out those that a release makes anew.
func (in *Install) judgedCRDs() []*crd.Definition {
	return slices.DeleteFunc(in.crds.all(), func(d *crd.Definition) bool { return in.hasRebuiltCRDs && in.isRebuilt(d.File) })
}

func (c *checker) dropped(d *crd.Definition, object shape.Object) (losses []crd.Loss, isServed bool) {
	v := d.Version(object.Kind.Version)
	if v == nil {
		return nil, false
	}
	return crd.Dropped(c.apis.types, shape.Type{Form: shape.Named, Name: object.GoType}, &v.Schema), true
}

// countSchemas gives each binary the comparisons of the packages that it has.
func (c *checker) countSchemas(compared map[string]int) {
	for _, p := range c.programs {
		tally := facts.Tally{Rule: CRDStale, What: "the schemas of the CRDs that are shipped"}
		for _, pkg := range p.Packages {
			tally.Count += compared[pkg]
		}
		if tally.Count > 0 {
			c.Tallies = append(c.Tallies, driver.Tally{Package: p.Package, Tally: tally})
		}
	}
}

// releasedImage matches a version or a digest. 0.0.0 is what a chart has until it is released.
var releasedImage = regexp.MustCompile(`@sha256:|:v?(0\.0\.[1-9]|0\.[1-9]|[1-9]\d*\.\d)[^/]*$`)

func (c *checker) pinsRelease(in *Install) bool {
	runs := c.runsIn(in)
	return len(runs) > 0 && !slices.ContainsFunc(runs, func(r *run) bool { return !releasedImage.MatchString(r.container.Image) })
}

func (c *checker) reportStale(s *staleCopy) {
	losses := slices.DeleteFunc(s.losses, c.isSilenced)
	if len(losses) == 0 {
		return
	}
	f := driver.Finding{Rule: CRDStale, Severity: string(report.Warning), Claims: report.Claims("written", c.name(s.File))}
	f.Trace = []driver.Hop{{Position: losses[0].Field.Position, Message: "the Go type has " + losses[0].Path}}
	var paths []string
	for _, loss := range losses {
		paths, f.Causes = append(paths, loss.Path), append(f.Causes, loss.Field.Position)
	}
	if i := slices.IndexFunc(losses, func(loss crd.Loss) bool { return c.apis.uses[loss.Field.ID].File != "" }); i >= 0 {
		f.Trace = append(f.Trace, driver.Hop{Position: c.apis.uses[losses[i].Field.ID], Message: "the code uses " + losses[i].Path})
		if !s.mayTrail {
			f.Severity = string(report.Error)
		}
	}
	// A type that is generated, or is not linted, has no line for a finding.
	for _, p := range c.programs {
		if slices.Contains(p.Packages, model.Qualifier(s.object.GoType)) {
			f.Causes = append(f.Causes, p.Main)
		}
	}
	f.Claims = append(report.Claims("dropped", paths...), f.Claims...)
	f.Trace = append(f.Trace, c.hopToCRD(s.Definition, "this CRD lacks it"))
	caveat, remedy := "", c.remedyFor(s)
	if s.mayTrail {
		caveat = " if the install's released image has this code"
		remedy += `, or, if each release makes the file anew, list it under "rebuilt" in .kubevet.yaml`
	}
	f.Message = output.Printable(fmt.Sprintf("the CRD of %s %s in %s lacks %s, which the server drops from each object%s; %s (%s)",
		s.Kind, s.object.Kind.Version, c.name(s.File), someOf(paths), caveat, remedy, CRDStale))
	c.made = append(c.made, f)
}

// isSilenced reports whether a field has a directive, which says nothing of the other fields.
func (c *checker) isSilenced(loss crd.Loss) bool {
	i := slices.IndexFunc(c.Ignores, func(ignore report.Ignore) bool { return ignore.Silences(CRDStale, loss.Field.Position.Token()) })
	if i >= 0 {
		c.Silenced = append(c.Silenced, c.Ignores[i])
	}
	return i >= 0
}

// maxPaths is how many a message names.
const maxPaths = 5

func someOf(paths []string) string {
	if len(paths) > maxPaths+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:maxPaths], ", "), len(paths)-maxPaths)
	}
	return strings.Join(paths, ", ")
}

// remedyFor prefers to name a copy that is up to date.
func (c *checker) remedyFor(s *staleCopy) string {
	for _, other := range c.apis.copies[kindOf(s.Definition)] {
		if losses, isServed := c.dropped(other, s.object); isServed && len(losses) == 0 && other.File != s.File {
			return "copy the schema from " + c.name(other.File)
		}
	}
	if s.Annotations[crd.GeneratorAnnotation] != "" {
		return "run controller-gen again, and update this file from its output"
	}
	return "add that to the schema"
}

// checkStatusWrites reports each version that a binary writes the status of, and whose CRD has no such subresource.
func (c *checker) checkStatusWrites(installs []*Install) {
	isReported := map[[2]string]bool{}
	for _, in := range installs {
		judged := map[groupKind][]*crd.Definition{}
		for _, d := range in.judgedCRDs() {
			judged[kindOf(d)] = append(judged[kindOf(d)], d)
		}
		for _, user := range c.usersOf(in) {
			for _, request := range user.Requests {
				for _, d := range judged[groupKind{request.Group, request.Kind}] {
					v, key := d.Version(c.apis.versions[request.GoType]), [2]string{d.File, request.GoType}
					lacksStatus := v != nil && !v.HasStatus
					switch {
					case !lacksStatus || isReported[key] || !user.writesStatus(request):
					case request.MayFallBack:
						c.note(in, "%s has no status subresource; not reported, since the whole object may be written after %s at %s:%d fails",
							c.name(d.File), request.Call, c.name(request.Place.File), request.Place.Line)
					default:
						isReported[key] = true
						c.reportStatusWrite(user.program, request, d, v)
					}
				}
			}
		}
	}
}

func isStatusWrite(request inventory.Request) bool {
	return strings.HasSuffix(request.Name, "/status") && request.Verbs[0] != "get"
}

func (u user) writesStatus(request inventory.Request) bool {
	if !isStatusWrite(request) {
		return false
	}
	truth, _ := u.needs(request)
	return truth >= cond.OnField
}

func (c *checker) reportStatusWrite(p *program, request inventory.Request, d *crd.Definition, v *crd.Version) {
	remedy := `add "subresources: {status: {}}" to that version`
	if d.Annotations[crd.GeneratorAnnotation] != "" {
		remedy = "mark the type with +kubebuilder:subresource:status, and update that file from controller-gen's output"
	}
	c.add(p, driver.Finding{
		Rule: CRDStale, Causes: request.Causes(),
		Trace:  []driver.Hop{requestHop(request), c.hopToCRD(d, "this CRD has no status subresource")},
		Claims: append(report.Claims("no status", d.Kind), report.Claims("written", c.name(d.File))...),
		Message: fmt.Sprintf("the CRD of %s %s in %s has no status subresource, so %s on the status fails with NotFound; %s",
			d.Kind, v.Name, c.name(d.File), request.Call, remedy),
	})
}
