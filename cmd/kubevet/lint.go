package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/baseline"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// A linter is one run of the command.
type linter struct {
	*options
	console
	dir      string
	start    time.Time
	accepted *baseline.Baseline // empty without -baseline
	rendering
	hasLeftoverMarkers bool     // see dropLeftoverMarkers
	doubts             []string // see reportExcess
}

// An outcome is the driver's result after -exclude and -baseline.
type outcome struct {
	findings  []output.Finding
	errors    []driver.PackageError
	packages  []string
	tally     output.Tally
	unmatched []baseline.Entry
	// remarks say what else the user may not expect.
	remarks []string
}

// lint analyses the code, does with the findings what the options say, and returns the exit code.
func lint(ctx context.Context, opts *options, c console) (int, error) {
	driver.TuneGC()
	l := &linter{options: opts, console: c, start: time.Now(), accepted: new(baseline.Baseline)}
	var err error
	if l.dir, err = os.Getwd(); err != nil {
		return exitTrouble, err
	}
	if l.baseline != "" {
		if l.accepted, err = baseline.Read(l.baseline); err != nil {
			return exitTrouble, err
		}
	}
	l.startRendering(ctx)
	out := l.filter(l.analyse(ctx, nil))
	switch {
	case l.writeBaseline != "":
		return exitClean, l.record(out)
	case l.diff:
		return l.printDiff(ctx, out)
	case l.fix:
		return l.applyFixes(ctx, out)
	}
	return l.print(out)
}

func (l *linter) filter(result *driver.Result) outcome {
	out := outcome{packages: result.Packages, remarks: append(l.hints(result), l.doubtRemarks()...)}
	for _, e := range result.Errors {
		if l.isLeftAside(e.Package, result) {
			out.remarks = append(out.remarks, "did not analyse "+e.Package+", which has errors, is excluded, and is imported by nothing else")
		} else {
			out.errors = append(out.errors, e)
		}
	}
	all := output.Identify(result.Findings)
	// The baseline goes first, so that the entry of an excluded finding does not look stale.
	out.findings, out.unmatched = l.accepted.Match(all)
	fresh := len(out.findings)
	out.findings = slices.DeleteFunc(out.findings, func(f output.Finding) bool { return l.excludes(f.Finding) })
	out.tally = l.withInstalls(output.Tally{
		Packages: len(result.Packages), Baselined: len(all) - fresh, Excluded: fresh - len(out.findings),
		Binaries: result.Binaries, Directives: len(distinct(result.Silenced)),
	})
	return out
}

func (l *linter) print(out outcome) (int, error) {
	if err := formats[l.format](l.stdout, l.report(out)); err != nil {
		return exitTrouble, fmt.Errorf("writing the findings: %w", err)
	}
	return l.conclude(out), nil
}

func (l *linter) report(out outcome) *output.Report {
	r := &output.Report{
		Findings: out.findings, Errors: out.errors, Unchecked: l.unchecked(), Doubts: l.denialsInDoubt(),
		Rules: l.rules, Version: version(), Dir: l.dir,
	}
	// GitHub looks for a file from the repository's root, whatever directory a step runs in.
	if root := os.Getenv("GITHUB_WORKSPACE"); (l.format == "github" || l.format == "sarif") && filepath.IsAbs(root) {
		if !filepath.IsAbs(output.Relative(root, l.dir)) {
			r.Dir = root
		}
	}
	return r
}

// conclude says what the findings do not show, and returns the exit code.
func (l *linter) conclude(out outcome) int {
	l.sayGaps(out)
	for _, e := range out.unmatched {
		if l.stale(e, out) {
			l.say("stale entry in %s: %s in %s: %s (%s)", l.baseline, e.Rule, strings.TrimSpace(e.File+" "+e.Declaration), e.Source, e.Fingerprint)
		}
	}
	l.say("%s", output.Summary(l.report(out), out.tally))
	fails := func(f output.Finding) bool {
		return l.failOn == report.Warning || l.failOn == report.Error && f.Severity != string(report.Warning)
	}
	switch {
	case len(out.errors) > 0:
		return exitTrouble
	case slices.ContainsFunc(out.findings, fails):
		return exitFindings
	}
	return exitClean
}

// stale reports whether an entry that matched nothing is known to be obsolete. A run on other
// packages or rules, or one with errors, says nothing about it.
func (l *linter) stale(e baseline.Entry, out outcome) bool {
	_, unknown := analyzers.Find(analyzers.All(), e.Rule)
	file := absolute(filepath.Dir(l.baseline), filepath.FromSlash(e.File))
	isInManifest := e.Rule == install.InstallBroken || filepath.Ext(e.File) != ".go"
	if unknown != nil || !isInManifest && !hasGoFiles(filepath.Dir(file)) {
		return true
	}
	_, off := analyzers.Find(l.rules, e.Rule)
	isLinted := isInManifest || slices.Contains(out.packages, e.Package)
	return off == nil && !l.isUnchecked(e) && len(out.errors) == 0 && isLinted
}

// isUnchecked reports whether an entry's rule is on, and the install that it is about was not checked.
func (l *linter) isUnchecked(e baseline.Entry) bool {
	rule, off := analyzers.Find(l.rules, e.Rule)
	return off == nil && report.ReadsInstalls(rule.Analyzer) && !l.couldFind(e)
}

func (l *linter) record(out outcome) error {
	l.sayGaps(out)
	if len(out.errors) > 0 {
		return fmt.Errorf("%s was not written, because some code was not analysed", l.writeBaseline)
	}
	var kept []baseline.Entry
	if last, err := baseline.Read(l.writeBaseline); err == nil { // one that is absent or damaged has nothing to keep
		_, unmatched := last.Match(out.findings)
		kept = slices.DeleteFunc(unmatched, func(e baseline.Entry) bool { return !l.isUnchecked(e) })
	}
	if err := baseline.Write(l.writeBaseline, out.findings, kept...); err != nil {
		return err
	}
	l.say("recorded %s in %s", output.Count(len(out.findings), "finding", "findings"), l.writeBaseline)
	if len(kept) > 0 {
		l.say("kept %s for installs that were not checked", output.Count(len(kept), "entry", "entries"))
	}
	return nil
}
