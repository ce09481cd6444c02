package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
)

// progressDelay is how long a run takes before it is worth showing its progress.
const progressDelay = time.Second

// fewModules is how many are linted with no word on their number.
const fewModules = 4

// analyse runs the driver on every target and joins the results. A module that cannot be loaded
// becomes an error in the result, so that the others are still linted.
func (l *linter) analyse(ctx context.Context, overlay map[string][]byte) *driver.Result {
	all := &driver.Result{Sources: map[string]driver.Source{}}
	targets, err := findTargets(l.dir, l.patterns)
	if err != nil {
		all.Errors = []driver.PackageError{{Message: err.Error()}}
	}
	var findings []driver.Finding
	verbose := l.verbose && overlay == nil
	areMany := len(targets) > fewModules && overlay == nil
	if areMany {
		l.say("linting %d modules; to lint one, run kubevet ./... in its directory", len(targets))
	}
	for i, t := range targets {
		label := ""
		if t.dir != l.dir || len(targets) > 1 {
			label = "module " + output.Relative(l.dir, t.dir) + ": "
		}
		step := ""
		if len(targets) > 1 {
			step = fmt.Sprintf("module %d of %d: ", i+1, len(targets))
		}
		if areMany && !output.IsTerminal(l.stderr) { // a terminal has a line of progress
			l.say("%s%s", step, output.Relative(l.dir, t.dir))
		}
		result, err := l.analyseTarget(ctx, t, overlay, step)
		switch {
		case errors.Is(err, driver.ErrNoPackages) && len(targets) > 1:
			// Such a module only pins tools, or keeps a directory out of its parent.
			if verbose {
				l.say("%sno packages", label)
			}
		case err != nil:
			all.Errors = append(all.Errors, driver.PackageError{Message: label + err.Error()})
		default:
			all.Packages = append(all.Packages, result.Packages...)
			findings, all.Muted = append(findings, result.Findings...), append(all.Muted, result.Muted...)
			all.Errors = append(all.Errors, result.Errors...)
			all.Ignores, all.Silenced = append(all.Ignores, result.Ignores...), append(all.Silenced, result.Silenced...)
			maps.Copy(all.Sources, result.Sources)
			all.Tallies, all.Shapes = append(all.Tallies, result.Tallies...), append(all.Shapes, result.Shapes...)
			all.Notes, all.Binaries = append(all.Notes, result.Notes...), append(all.Binaries, result.Binaries...)
			if verbose {
				l.sayDetails(label, result)
			}
		}
	}
	if len(all.Packages) == 0 && len(all.Errors) == 0 {
		all.Errors = []driver.PackageError{{Message: "no Go packages in or below " + l.dir}}
	}
	if err := all.Place(findings, overlay); err != nil {
		all.Errors = append(all.Errors, driver.PackageError{Message: err.Error()})
	}
	merge(all)
	l.dropLeftoverMarkers(all)
	l.checkInstalls(all, overlay)
	l.reportExcess(all, overlay)
	merge(all)
	return all
}

func (l *linter) analyseTarget(ctx context.Context, t target, overlay map[string][]byte, step string) (*driver.Result, error) {
	cfg := driver.Config{
		Dir:       t.dir,
		Patterns:  t.patterns,
		Env:       t.env,
		Tags:      l.tags,
		Analyzers: analyzers.Of(l.rules),
		CacheDir:  driver.DefaultCacheDir(),
		Overlay:   overlay,
		Served:    l.served,
	}
	if output.IsTerminal(l.stderr) {
		progress := output.StartProgress(l.stderr, progressDelay-time.Since(l.start), "kubevet: "+step+"listing packages")
		defer progress.Stop()
		cfg.Progress = func(done, total int) {
			progress.Set(fmt.Sprintf("kubevet: %s%d of %d packages", step, done, total))
		}
	}
	return driver.Run(ctx, cfg)
}

func (l *linter) sayDetails(label string, r *driver.Result) {
	for _, note := range r.Notes {
		l.say("note: %s: %s", note.Package, note.Note)
	}
	s := r.Stats
	l.say("%slisted %d packages in %v; type-checked %d and analysed %d in %v",
		label, s.Packages, s.List.Round(time.Millisecond), s.Checked, s.Analysed, s.Analysis.Round(time.Millisecond))
	if s.CacheError != "" {
		l.say("the cache was not written: %s", s.CacheError)
	}
}

// merge sorts the joined results, and keeps once what several binaries, or the modules of a workspace, have each reported.
func merge(r *driver.Result) {
	slices.Sort(r.Packages)
	r.Packages = slices.Compact(r.Packages)

	order := func(x, y driver.Finding) int {
		return cmp.Or(x.Compare(y.Position), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Message, y.Message))
	}
	slices.SortStableFunc(r.Findings, order)
	var once []driver.Finding
	for _, f := range r.Findings {
		if last := len(once) - 1; last < 0 || order(once[last], f) != 0 {
			once = append(once, f)
		} else {
			others := slices.DeleteFunc(slices.Clone(f.Binaries), func(e driver.Entrance) bool { return slices.Contains(once[last].Binaries, e) })
			once[last].Binaries = slices.Concat(once[last].Binaries, others)
		}
	}
	r.Findings = once

	slices.SortStableFunc(r.Binaries, func(x, y *inventory.Binary) int { return cmp.Compare(x.Package, y.Package) })
	r.Binaries = slices.CompactFunc(r.Binaries, func(x, y *inventory.Binary) bool { return x.Package == y.Package })

	seen := map[driver.PackageError]bool{}
	r.Errors = slices.DeleteFunc(r.Errors, func(e driver.PackageError) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
	slices.SortStableFunc(r.Errors, func(x, y driver.PackageError) int { return cmp.Compare(x.Package, y.Package) })
}
