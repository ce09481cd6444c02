package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/baseline"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// noManifests, after -manifests, turns the step off.
const noManifests = "none"

// rendering is the linter's work on installs, which goes on while the packages are listed.
type rendering struct {
	root     string
	installs []*install.Install
	took     time.Duration
	done     chan struct{} // nil if the step is off
	statuses []install.Status
	notes    []driver.Note
	renderer *install.Renderer
	// installsAreHints says that one which cannot be read is no error.
	installsAreHints bool
	// served waits for what the CRDs say, and is nil if no manifest is read. leftOut counts the installs that a release rebuilds.
	served  func() kinds.Served
	leftOut int
	// interrupted is locked for good by a signal, so that nothing is made of what the signal has cut short.
	interrupted sync.Mutex
}

func (l *linter) startRendering(ctx context.Context) {
	needsInstalls := slices.ContainsFunc(l.rules, func(rule analyzers.Rule) bool {
		return report.ReadsInstalls(rule.Analyzer)
	})
	if slices.Contains(l.manifests, noManifests) {
		return
	}
	l.root = cmp.Or(l.file.Dir, projectRoot(l.dir))
	renderer := install.NewRenderer(ctx, l.root, driver.DefaultCacheDir())
	l.renderer = renderer
	onSignal(func() {
		l.interrupted.Lock()
		renderer.Close()
	})
	renderer.Rebuilt = l.isRebuilt
	if !needsInstalls {
		l.served = sync.OnceValue(func() kinds.Served { return l.readCRDs(renderer) })
		return
	}
	l.done = make(chan struct{})
	var served kinds.Served
	l.served = func() kinds.Served {
		<-l.done
		return served
	}
	go func() {
		defer close(l.done)
		var others []*install.Install
		l.installs, others = l.findInstalls()
		renderer.Render(l.installs)
		served, l.took = renderer.Served(l.installs, others), time.Since(l.start)
	}()
}

// readCRDs is for a run that checks no install. The rules on code still go by the CRDs.
func (l *linter) readCRDs(renderer *install.Renderer) kinds.Served {
	installs, others := l.findInstalls()
	installs = slices.DeleteFunc(installs, func(in *install.Install) bool { return !in.Named && !in.HasCRDs })
	renderer.Render(installs)
	return renderer.Served(installs, others)
}

// findInstalls returns those to check. If the user has named them, the others that are found still tell what the kinds are.
func (l *linter) findInstalls() (checked, others []*install.Install) {
	named := l.namedInstalls()
	if named == nil && l.file.Installs != nil {
		return nil, nil
	}
	var found []*install.Install
	for _, in := range install.Discover(l.root) {
		if l.isRebuilt(in.Path) {
			l.leftOut++
		} else {
			found = append(found, in)
		}
	}
	if named != nil {
		return named, found
	}
	return found, nil
}

// isRebuilt also knows a file by its real path, which is the one that a kustomization gives.
func (l *linter) isRebuilt(file string) bool {
	if len(l.file.Rebuilt) == 0 {
		return false
	}
	real, _ := filepath.EvalSymlinks(l.file.Dir)
	return excluded(l.file.Rebuilt, l.file.Dir, file) || excluded(l.file.Rebuilt, real, file)
}

func (l *linter) ruleNames() (names []string) {
	for _, rule := range l.rules {
		names = append(names, rule.Analyzer.Name)
	}
	return names
}

func (l *linter) namedInstalls() (installs []*install.Install) {
	for _, path := range l.manifests {
		if path != install.Stdin {
			path = absolute(l.dir, path)
		}
		installs = append(installs, &install.Install{Path: path, Named: true, Trusted: true})
	}
	if installs != nil || l.file.Installs == nil {
		return installs
	}
	for _, written := range *l.file.Installs {
		in := &install.Install{Path: l.file.Path(written.Path), Set: written.Set, Namespace: written.Namespace, Containers: map[string]string{}, Named: true}
		for _, file := range written.Values {
			in.Values = append(in.Values, l.file.Path(file))
		}
		for container, dir := range written.Containers {
			if dir != install.NoBinary {
				dir = l.file.Path(dir)
			}
			in.Containers[container] = dir
		}
		installs = append(installs, in)
	}
	return installs
}

// projectRoot returns the root of dir's repository, unless that holds another project's module. With no repository, it is that of dir's module.
func projectRoot(dir string) string {
	modulePath := func(dir string) string {
		data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		return modfile.ModulePath(data)
	}
	root := dir
	if file := findAbove(dir, "go.mod"); file != "" {
		root = filepath.Dir(file)
	}
	for above := root; filepath.Dir(above) != above; above = filepath.Dir(above) {
		if outer := modulePath(above); outer != "" && !strings.HasPrefix(modulePath(root), strings.TrimRight(outer, "v0123456789")) {
			break
		}
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return above
		}
	}
	return root
}

// checkInstalls adds the findings in installs to those in the code. An install that the user named and that cannot be read is an error.
func (l *linter) checkInstalls(result *driver.Result, overlay map[string][]byte) {
	if l.done == nil {
		return
	}
	<-l.done
	isWhole := l.hasWholeProject(result)
	known := len(result.Notes)
	statuses, err := install.Check(install.Code{Result: result, Root: l.root, Whole: isWhole, Rules: l.ruleNames(), Overlay: overlay}, l.installs)
	l.interrupted.Lock()
	defer l.interrupted.Unlock()
	l.notes = result.Notes[known:]
	if l.statuses = statuses; err != nil {
		result.Errors = append(result.Errors, driver.PackageError{Message: err.Error()})
		return
	}
	if l.installsAreHints {
		return
	}
	for i, in := range l.installs {
		faults := statuses[i].Mistakes
		if in.Named && in.Err != nil {
			faults = append(faults, statuses[i].Skipped+"; "+in.Err.Cure)
		}
		for _, container := range slices.Sorted(maps.Keys(in.Containers)) {
			if dir := in.Containers[container]; dir != install.NoBinary && !hasGoFiles(dir) {
				faults = append(faults, fmt.Sprintf("container %s: %s has no Go files", container, output.Relative(l.dir, dir)))
			}
		}
		for _, fault := range faults {
			result.Errors = append(result.Errors, driver.PackageError{Message: fmt.Sprintf("install %s: %s", statuses[i].Path, fault)})
		}
	}
}

// withInstalls adds what came of the installs to a tally.
func (l *linter) withInstalls(t output.Tally) output.Tally {
	for _, status := range l.statuses {
		if status.HasMatch() {
			t.Installs++
		}
		if slices.ContainsFunc(status.Unchecked, func(u output.Unchecked) bool { return u.Workload == "" }) {
			t.UncheckedInstalls++
		}
		t.CRDs, t.ComparedCRDs = t.CRDs+status.CRDs, t.ComparedCRDs+status.ComparedCRDs
		t.Compared += status.Count(install.Compared)
		t.Foreign += status.Count(install.Foreign)
		t.Unchecked += status.Count(install.Unchecked)
	}
	return t
}

func (l *linter) unchecked() (all []output.Unchecked) {
	for _, status := range l.statuses {
		all = append(all, status.Unchecked...)
	}
	return all
}

func (l *linter) denialsInDoubt() (all []output.Doubt) {
	for _, status := range l.statuses {
		all = append(all, status.Doubts...)
	}
	return all
}

// couldFind reports whether this run has checked the installs that an entry of a baseline is about.
func (l *linter) couldFind(e baseline.Entry) bool {
	isOpen := func(s install.Status) bool { return len(s.Unchecked) > 0 }
	if e.Rule == install.InstallBroken {
		isOpen = func(s install.Status) bool { return s.Skipped != "" }
	}
	named := slices.DeleteFunc(slices.Clone(l.statuses), func(s install.Status) bool { return !slices.ContainsFunc(s.Names(), e.IsAbout) })
	if len(named) > 0 && l.manifests == nil {
		return !slices.ContainsFunc(named, isOpen)
	}
	// Its install is gone, or is among those that were left out or not rendered.
	return l.done != nil && l.manifests == nil && !slices.ContainsFunc(l.statuses, func(s install.Status) bool { return s.Skipped != "" })
}

// sayUnchecked makes one remark for all that has the same cause and cure.
func (l *linter) sayUnchecked() {
	if l.installsAreHints && !l.verbose {
		return
	}
	var firsts []output.Unchecked
	subjects := map[string][]string{}
	for i, status := range l.statuses {
		switch in := l.installs[i]; {
		case in.Named && in.Err != nil:
			continue // it is an error
		case in.Err != nil && in.Err.Broken && slices.Contains(l.ruleNames(), install.InstallBroken):
			continue // it is a finding
		case in.Named && len(in.Containers) == 0 && len(status.Containers) > 0 && status.Count(install.Foreign) == len(status.Containers):
			l.say(`no container of %s runs a binary of this project; name one under "containers" in .kubevet.yaml`, status.Path)
		}
		for _, u := range status.Unchecked {
			if subjects[u.Remark("")] == nil {
				firsts = append(firsts, u)
			}
			subjects[u.Remark("")] = append(subjects[u.Remark("")], u.Subject())
		}
	}
	const shown = 3
	for _, u := range firsts {
		all := subjects[u.Remark("")]
		if len(all) > shown+1 && !l.verbose {
			all = append(all[:shown], fmt.Sprintf("and %d more that -v lists", len(all)-shown))
		}
		l.say("%s", u.Remark(strings.Join(all, ", ")))
	}
	if l.verbose && l.leftOut > 0 {
		l.say("left out %s, which a release rebuilds", output.Count(l.leftOut, "install", "installs"))
	}
	if l.verbose && len(l.installs) > 0 {
		for _, note := range l.notes {
			l.say("note: %s: %s", note.Package, note.Note)
		}
		l.say("found and rendered %s in %v", output.Count(len(l.installs), "install", "installs"), l.took.Round(time.Millisecond))
	}
}
