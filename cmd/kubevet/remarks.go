package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// sayGaps names the code that was not analysed.
func (l *linter) sayGaps(out outcome) {
	for _, line := range output.Causes(out.errors, l.dir, l.verbose) {
		l.say("%s", line)
	}
	for _, remark := range out.remarks {
		l.say("%s", remark)
	}
	l.sayUnchecked()
	if l.verbose {
		for _, doubt := range l.denialsInDoubt() {
			l.say("%s", doubt.Remark())
		}
	}
	if modules := leftOut(l.dir, l.patterns, out.packages); len(modules) > 0 {
		for i, module := range modules {
			modules[i] = output.Relative(l.dir, module)
		}
		l.say("left out %s: %s; with no package arguments, kubevet lints every module below this directory",
			output.Count(len(modules), "other module", "other modules"), strings.Join(modules, ", "))
	}
}

// isWhole reports whether the patterns take in all that lies below the working directory.
func (l *linter) isWhole() bool { return len(l.patterns) == 0 || slices.Contains(l.patterns, "./...") }

const oldestRuntime = "v0.14"

var needsJSONv2 = regexp.MustCompile(`encoding/json/(v2|jsontext)`)

// hints returns remarks on arguments and directives that do not do what they seem to.
func (l *linter) hints(result *driver.Result) (hints []string) {
	isMistypedCommand := func(e driver.PackageError) bool {
		return e.Package == l.patterns[0] && !strings.ContainsAny(e.Package, "./")
	}
	if len(l.patterns) > 0 && slices.ContainsFunc(result.Errors, isMistypedCommand) {
		hints = append(hints, fmt.Sprintf("%q is no package, nor one of the commands rbac, map, rules, explain, version and help; "+
			"a directory is written ./%[1]s", l.patterns[0]))
	}
	if slices.ContainsFunc(result.Errors, func(e driver.PackageError) bool { return needsJSONv2.MatchString(e.Message) }) {
		hints = append(hints, "the project imports encoding/json/v2, which this Go has only as an experiment; run kubevet with GOEXPERIMENT=jsonv2")
	}
	if l.hasLeftoverMarkers {
		hints = append(hints, "the markers lack some requests, which rbacmissing does not report: "+
			"the project's scripts run controller-gen, but never for rbac:roleName")
	}
	isOld := func(b *inventory.Binary) bool {
		return semver.IsValid(b.Runtime) && semver.Compare(b.Runtime, oldestRuntime) < 0
	}
	if i := slices.IndexFunc(result.Binaries, isOld); i >= 0 {
		hints = append(hints, fmt.Sprintf("controller-runtime %s is older than %s, the oldest that kubevet is tested with, so it may miss requests or misread them",
			result.Binaries[i].Runtime, oldestRuntime))
	}
	if len(result.Errors) > 0 {
		return hints
	}
	if !l.isWhole() && len(result.Binaries) == 0 {
		hints = append(hints, "none of these is a main package, so permissions, schemes and any bug that shows only there were not checked")
	}
	for _, glob := range l.exclude {
		excludesFinding := slices.ContainsFunc(result.Findings, func(f driver.Finding) bool { return excluded([]string{glob}, l.dir, f.File) })
		isExcluded := func(pkg string) bool { return l.excludesAny([]string{glob}, result.Sources[pkg]) }
		if l.isWhole() && !excludesFinding && !slices.ContainsFunc(result.Packages, isExcluded) {
			hints = append(hints, fmt.Sprintf("the exclusion %q matches no Go file that is linted", glob))
		}
	}
	return append(hints, l.idleDirectives(result)...)
}

func (l *linter) excludesAny(globs []string, source driver.Source) bool {
	return slices.ContainsFunc(source.Files, func(file string) bool { return excluded(globs, l.dir, filepath.Join(source.Dir, file)) })
}

// idleDirectives names those outside main packages that silence nothing for any importer in the run. The rule
// directive cannot tell that, since it sees one package at a time.
func (l *linter) idleDirectives(result *driver.Result) (hints []string) {
	if !l.isWhole() || len(result.Binaries) == 0 || !slices.Contains(l.ruleNames(), "directive") {
		return nil
	}
	for _, ig := range distinct(result.Ignores) {
		isJudged := !slices.ContainsFunc(ig.Rules, func(name string) bool {
			rule, off := analyzers.Find(l.rules, name)
			return off != nil || report.IsOfInstalls(rule.Analyzer)
		})
		isInMain := slices.ContainsFunc(result.Binaries, func(b *inventory.Binary) bool { return filepath.Dir(b.Main.File) == filepath.Dir(ig.File) })
		if isJudged && !isInMain && !report.Silenced(result.Silenced).Has(ig) {
			hints = append(hints, fmt.Sprintf("the directive for %s:%d silences nothing in this run", output.Relative(l.dir, ig.File), ig.First))
		}
	}
	return hints
}

func distinct(ignores []report.Ignore) (once report.Silenced) {
	for _, ig := range ignores {
		if !once.Has(ig) {
			once = append(once, ig)
		}
	}
	return once
}

// isLeftAside reports whether a package's errors cannot matter: it is excluded, and so is all that imports it.
func (l *linter) isLeftAside(pkg string, result *driver.Result) bool {
	source := result.Sources[pkg]
	if len(source.Files) == 0 || !slices.Contains(result.Packages, pkg) || slices.ContainsFunc(source.Files, func(file string) bool {
		return !excluded(l.exclude, l.dir, filepath.Join(source.Dir, file))
	}) {
		return false
	}
	return !slices.ContainsFunc(result.Packages, func(other string) bool {
		return slices.Contains(result.Sources[other].Imports, pkg) && !l.excludesAny(l.exclude, result.Sources[other])
	})
}
