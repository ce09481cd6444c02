package install

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// The rules that this package reports.
const (
	RBACDenied    = "rbacdenied"
	UnknownFlag   = "unknownflag"
	InstallBroken = "installbroken"
)

// Code is the outcome of the analysis. Check adds to its findings.
type Code struct {
	*driver.Result
	// Root is the project's directory. Messages name files from there, so that baselines do not depend on where they are run.
	Root string
	// Whole says that every main package of the project was analysed.
	Whole bool
	// Rules are the names of those that are on.
	Rules []string
	// Overlay has the files that the analysis read in place of those on disk.
	Overlay map[string][]byte
}

type checker struct {
	Code
	repository boundary.Dir
	// binaries are all the main packages, and programs those that talk to a server.
	binaries, programs []*program
	// otherCommands has the folders' names of the main packages that use no library of Kubernetes.
	otherCommands map[string]bool
	recipeFiles   map[string][]chartFile // by directory
	// siblings are the installs that were rendered, and roles has each role of those and of a new cluster.
	siblings []*sibling
	roles    map[manifest.Reference]bool
	// shipped has the programs that a container of some install runs, and variants the answers of variantsOf.
	shipped  map[*program]bool
	variants map[*Install][]*appliedVariant
	// judged are the runs whose requests were compared with their roles.
	judged  []*run
	denials []*denial
	// isDoubted keeps each install from repeating another's doubts.
	isDoubted map[doubted]bool
	apis      *apis
	made      []driver.Finding
	// libraryFlags is filled on demand; see definedByLibrary.
	libraryFlags map[string]*libraryFlags
}

// Check compares the binaries with each install that has been rendered. It returns a status for each install, in their order.
func Check(code Code, installs []*Install) ([]Status, error) {
	c := newChecker(code, installs)
	statuses := []Status{}
	for _, in := range installs {
		statuses = append(statuses, c.check(in))
	}
	c.reportDenials()
	c.reportEscalations()
	c.checkCRDs()
	c.reportUnservedMarkers()
	return statuses, code.Place(c.made, code.Overlay)
}

func newChecker(code Code, installs []*Install) *checker {
	c := &checker{
		Code: code, repository: boundary.Of(code.Root), recipeFiles: map[string][]chartFile{}, roles: map[manifest.Reference]bool{},
		shipped: map[*program]bool{}, variants: map[*Install][]*appliedVariant{}, libraryFlags: map[string]*libraryFlags{},
		isDoubted: map[doubted]bool{},
	}
	for _, b := range code.Binaries {
		p := c.programOf(b)
		if c.binaries = append(c.binaries, p); p.makesRequests() {
			c.programs = append(c.programs, p)
		}
	}
	c.otherCommands, c.apis = c.findOtherCommands(), c.apisOf(installs)
	objects := slices.Clone(manifest.Builtin())
	for _, in := range installs {
		if in.Err == nil {
			c.siblings, objects = append(c.siblings, siblingOf(in)), append(objects, in.objects...)
		}
	}
	for _, o := range objects {
		c.roles[referenceTo(o)] = true
	}
	for _, s := range c.siblings {
		for _, l := range launchesIn(s.Install) {
			if best := c.candidates(l); len(best) > 0 && best[0].sign >= byProject {
				c.shipped[best[0].program] = true
			}
		}
	}
	return c
}

func (c *checker) check(in *Install) Status {
	status := Status{Path: c.name(in.Path), Containers: []ContainerStatus{}}
	if in.OnlyCRDs && !c.checksCRDs() {
		return status
	}
	if in.Err != nil {
		status.Skipped = c.shorten(in.Err.Cause)
		c.skip(&status, cmp.Or(in.Err.File, in.home()), in.Err.Line, gap{in.Err.Cause, in.Err.Cure})
		c.reportUnrendered(in)
		return status
	}
	if in.release != nil && in.release.missing != nil {
		cause := "it was rendered without " + strings.Join(in.release.missing, ", ") + ", since nothing is downloaded"
		c.skip(&status, in.home(), 1, gap{cause, cureByDownload})
	}
	if !in.Named && in.hidesWorkload() {
		c.skip(&status, in.home(), 1, gap{"it has no workload with its default values", cureByValues})
	}
	c.reportMisspeltRoles(in)
	status.Mistakes = c.mistakesIn(in)
	for _, o := range in.objects {
		status.files = append(status.files, c.name(o.File))
	}
	c.noteCRDs(in, &status)
	status.files = slices.Compact(status.files)
	if c.comparesRoles() || c.runsAny(UnknownFlag, WebhookPath, ProbePort) {
		c.checkContainers(in, &status)
	}
	return status
}

func (c *checker) comparesRoles() bool {
	return slices.Contains(c.Rules, RBACDenied) || slices.Contains(c.Rules, RoleGrant)
}

// runOf returns a container as a run of its program. With no program, it returns nil and any doubt that the container is another project's.
func (c *checker) runOf(l launch, applied *cluster) (r *run, doubt string) {
	m := c.match(l)
	if m.program == nil {
		return nil, m.doubt
	}
	r = newRun(l.install, l.workload, l.container, m.program, applied.rightsOf(l.workload))
	r.sign = m.sign
	return r, ""
}

func (c *checker) checkContainers(in *Install, status *Status) {
	applied, launches := c.clusterOf(in), launchesIn(in)
	var runs []*run
	var indexes []int
	for i, l := range launches {
		workload := l.workload.Kind + " " + l.workload.Metadata.Name
		s := ContainerStatus{Workload: workload, Container: l.container.Name, Account: l.workload.Account().String(), Outcome: Foreign}
		r, doubt := c.runOf(l, applied)
		if r != nil {
			s.Outcome, s.Binary, s.Command, s.Settings = Compared, r.program.Package, r.command, settings{r, r.command}
			runs, indexes = append(runs, r), append(indexes, i)
		}
		status.Containers = append(status.Containers, s)
		c.skipContainer(status, i, l, gap{doubt, c.cureForDoubt()})
	}
	for n, r := range runs {
		i := indexes[n]
		if c.comparesRoles() && r.program.makesRequests() {
			if cause := c.checkRights(r); cause != "" {
				c.skipContainer(status, i, launches[i], gap{"its roles: " + cause, cureForRoles(r)})
			} else {
				c.count(r, RBACDenied, "the roles of containers", 1)
			}
			if slices.Contains(c.judged, r) && c.runsAny(RBACDenied) {
				status.Doubts = append(status.Doubts, c.doubtsOf(r)...)
			}
		}
		if slices.Contains(c.Rules, UnknownFlag) {
			if cause := c.checkFlags(r); cause != "" {
				c.skipContainer(status, i, launches[i], gap{"its flags: " + cause, "compare them with the binary's -help by hand"})
			} else {
				c.count(r, UnknownFlag, "the flags that containers pass", len(r.arguments.flags))
			}
		}
		c.checkServed(r, func(g gap) { c.skipContainer(status, i, launches[i], g) })
	}
}

func (c *checker) runsAny(rules ...string) bool {
	return slices.ContainsFunc(rules, func(rule string) bool { return slices.Contains(c.Rules, rule) })
}

// checkServed compares what calls a container with what its binary serves, and hands what it cannot compare to skip.
func (c *checker) checkServed(r *run, skip func(gap)) {
	if c.runsAny(WebhookPath) {
		if cause := c.checkWebhooks(r); cause != "" {
			skip(gap{"its webhooks: " + cause, "compare their paths with those that the binary logs as it starts"})
		}
	}
	if c.runsAny(ProbePort) {
		if cause := c.checkProbes(r); cause != "" {
			skip(gap{"its probes: " + cause, "compare them with the binary's options by hand"})
		}
	}
}

func (c *checker) cureForDoubt() string {
	if !c.Whole {
		return "lint the whole project"
	}
	return `name its main package, or "none", under "containers" in .kubevet.yaml`
}

func cureForRoles(r *run) string {
	isBound := slices.ContainsFunc(r.rights.Grants, func(g manifest.Grant) bool { return g.Binding.File != "" })
	if r.rights.Unseen != "" || !isBound {
		return `list the manifests with its roles, beside this install, under "installs" in .kubevet.yaml`
	}
	return `compare them with "kubevet rbac" by hand`
}

// mistakesIn names each entry of the install's "containers" that has no container or no main package.
func (c *checker) mistakesIn(in *Install) (mistakes []string) {
	var names, fullNames []string
	for _, l := range launchesIn(in) {
		names, fullNames = append(names, l.container.Name), append(fullNames, l.fullName())
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for _, name := range slices.Sorted(maps.Keys(in.Containers)) {
		dir := in.Containers[name]
		isLinted := slices.ContainsFunc(c.Packages, func(pkg string) bool { return c.Sources[pkg].Dir == dir })
		if !slices.Contains(names, name) && !slices.Contains(fullNames, name) {
			mistakes = append(mistakes, fmt.Sprintf("containers: it has no container %q, only %s", name, strings.Join(names, ", ")))
		} else if isLinted && len(c.Errors) == 0 && !slices.ContainsFunc(c.binaries, func(p *program) bool { return p.dir == dir }) {
			mistakes = append(mistakes, fmt.Sprintf("container %s: %s is no main package of a Kubernetes client", name, c.name(dir)))
		}
	}
	return mistakes
}

func (c *checker) count(r *run, rule, what string, n int) {
	if n > 0 {
		c.Tallies = append(c.Tallies, driver.Tally{Package: r.program.Package, Tally: facts.Tally{Rule: rule, What: what, Count: n}})
	}
}

// name returns a path as messages give it.
func (c *checker) name(path string) string {
	if path == Stdin {
		return "the standard input"
	}
	if rest, err := filepath.Rel(c.Root, path); err == nil && isBelow(string(c.repository), path) {
		return filepath.ToSlash(rest)
	}
	return filepath.ToSlash(output.Relative(c.Root, path))
}

// shorten does the same to the paths in a text.
func (c *checker) shorten(text string) string {
	real, _ := filepath.EvalSymlinks(c.Root)
	for _, dir := range []string{c.Root, cmp.Or(real, c.Root), string(c.repository)} {
		text = strings.ReplaceAll(text, dir+string(filepath.Separator), "")
	}
	return text
}

func (c *checker) hopTo(o *manifest.Object, format string, args ...any) driver.Hop {
	hop := driver.Hop{Message: fmt.Sprintf(format, args...)}
	if o.File != Stdin && o.File != "" {
		hop.Position = report.Position{File: o.File, Line: lineOf(o), Column: 1}
	}
	return hop
}

// add makes a finding about a binary. It will lie at the first of its Causes that is linted, or else at main.
func (c *checker) add(p *program, f driver.Finding) {
	f.Severity, f.Message = cmp.Or(f.Severity, string(report.Error)), output.Printable(f.Message)+" ("+f.Rule+")"
	f.Causes, f.Binaries = append(f.Causes, p.Main), []driver.Entrance{{Package: p.Package, Position: p.Main}}
	if slices.Contains(c.Rules, f.Rule) {
		c.made = append(c.made, f)
	}
}

// claimsOn says which installs a finding holds for, so that a baseline does not hide it in another.
func (c *checker) claimsOn(installs ...*Install) (claims []report.Claim) {
	for _, in := range installs {
		claims = append(claims, report.Claim{Defect: report.Installed, Subject: c.name(in.Path)})
	}
	return claims
}
