package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/output"
)

// noManifests, after -manifests, turns the step off.
const noManifests = "none"

// rendering is the linter's work on installs, which goes on beside the analysis.
type rendering struct {
	root     string
	installs []*install.Install
	// passedOver counts those that were found beyond the limit.
	passedOver int
	took       time.Duration
	done       chan struct{} // nil if the step is off
	statuses   []install.Status
}

func (l *linter) startRendering(ctx context.Context) {
	if slices.Contains(l.manifests, noManifests) || !slices.Contains(l.ruleNames(), install.RBACDenied) && !slices.Contains(l.ruleNames(), install.UnknownFlag) {
		return
	}
	l.root, l.done = cmp.Or(l.file.Dir, projectRoot(l.dir)), make(chan struct{})
	go func() {
		defer close(l.done)
		if l.installs = l.namedInstalls(); l.installs == nil && l.file.Installs == nil {
			found := install.Discover(l.root)
			l.installs, l.passedOver = found[:min(len(found), install.MaxFound)], max(0, len(found)-install.MaxFound)
		}
		install.Render(ctx, l.root, l.installs)
		l.took = time.Since(l.start)
	}()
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
			in.Containers[container] = l.file.Path(dir)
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
func (l *linter) checkInstalls(result *driver.Result) {
	if l.done == nil {
		return
	}
	<-l.done
	isWhole := len(result.Errors) == 0 && l.isWhole() && (l.dir == l.root || findAbove(l.root, "go.mod") == "")
	var err error
	if l.statuses, err = install.Check(install.Code{Result: result, Root: l.root, Whole: isWhole, Rules: l.ruleNames()}, l.installs); err != nil {
		result.Errors = append(result.Errors, driver.PackageError{Message: err.Error()})
		return
	}
	for i, in := range l.installs {
		if in.Named && in.Err != nil {
			result.Errors = append(result.Errors, driver.PackageError{Message: fmt.Sprintf("install %s: %s", l.statuses[i].Path, l.statuses[i].Skipped)})
		}
		for container, dir := range in.Containers {
			if !hasGoFiles(dir) {
				result.Errors = append(result.Errors, driver.PackageError{Message: fmt.Sprintf("install %s: container %s: %s has no Go files", l.statuses[i].Path, container, output.Relative(l.dir, dir))})
			}
		}
	}
}

func (l *linter) tiedInstalls() (n int) {
	for _, status := range l.statuses {
		if status.IsTied() {
			n++
		}
	}
	return n
}

// sawAllInstalls reports whether a finding in an install that is not made now is gone.
func (l *linter) sawAllInstalls() bool {
	return l.done != nil && l.manifests == nil && !slices.ContainsFunc(l.installs, func(in *install.Install) bool { return in.Err != nil })
}

// sayUnrendered makes one remark for each install that was not checked, and one for all that need a missing program.
func (l *linter) sayUnrendered() {
	needing := map[string][]string{}
	for i, status := range l.statuses {
		missing, isMissing := errors.AsType[install.MissingError](l.installs[i].Err)
		switch cause, _, _ := strings.Cut(status.Skipped, "\n"); {
		case l.installs[i].Named && cause == "" && !status.IsTied():
			l.say(`no container of %s was tied to a binary; name one under "containers" in .kubevet.yaml`, status.Path)
		case l.installs[i].Named || cause == "":
		case isMissing:
			needing[missing.Program] = append(needing[missing.Program], status.Path)
		default:
			l.say("did not check %s: %s", status.Path, cause)
		}
	}
	for _, program := range []string{"helm", "kustomize"} {
		if paths := needing[program]; paths != nil {
			l.say("did not check %s: %v", strings.Join(paths, ", "), install.MissingError{Program: program})
		}
	}
	if l.passedOver > 0 {
		l.say("did not check %s beyond the first %d; list those that matter in .kubevet.yaml", output.Count(l.passedOver, "install", "installs"), install.MaxFound)
	}
	if l.verbose && len(l.installs) > 0 {
		l.say("found and rendered %s in %v, beside the analysis", output.Count(len(l.installs), "install", "installs"), l.took.Round(time.Millisecond))
	}
}
