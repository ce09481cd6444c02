package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/overview"
)

// This file has what "kubevet rbac" and "kubevet map" share. Findings do not change their exit codes.

// views are the subcommands that print inventories.
var views = map[string]func(context.Context, *linter, []string) (int, error){"rbac": rbac, "map": showMap}

const viewUsage = `
What to read:
  -tags TAG,TAG                build tags
  -exclude GLOB                leave out the binaries in matching directories; may be repeated
  -manifests FILE|DIR|-|none   take this install, and not those that are found; may be repeated
  -enable, -disable, -only     the rules that the closing line counts, as for linting

A binary with no controller that no install runs is left out too, unless its package is named.
`

// parseView reads the flags that all views have, and those that define adds.
func (l *linter) parseView(args []string, define func(*flag.FlagSet)) (err error) {
	var selection analyzers.Selection
	flags := flag.NewFlagSet("kubevet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	selectionFlags(flags, &selection)
	flags.StringVar(&l.format, "format", "", "")
	flags.Func("tags", "", l.addTags)
	flags.Func("exclude", "", l.addExclude)
	flags.Func("manifests", "", l.addManifests)
	flags.BoolVar(&l.verbose, "v", false, "")
	define(flags)
	rules := analyzers.All()
	l.allRules = rules
	if err := l.parse(flags, args); err != nil {
		return err
	}
	if err := l.applyFile(flags, &selection, rules); err != nil {
		return err
	}
	if l.rules, err = selection.Select(rules); err != nil {
		return err
	}
	l.dir, err = os.Getwd()
	return err
}

// A viewFormat is one way to print a T.
type viewFormat[T any] struct {
	name  string
	write func(T, io.Writer) error
}

// formatOf returns the format that is asked for, or else the first.
func formatOf[T any](l *linter, command string, formats ...viewFormat[T]) (func(T) error, error) {
	var names []string
	for _, format := range formats {
		if names = append(names, format.name); l.format == format.name || l.format == "" {
			return func(subject T) error { return format.write(subject, l.stdout) }, nil
		}
	}
	return nil, fmt.Errorf("unknown format %q; the formats of %s are %s", l.format, command, strings.Join(names, ", "))
}

// survey analyses the code and its installs, and keeps the binaries that are worth printing.
func (l *linter) survey(ctx context.Context) (*overview.Project, *driver.Result, error) {
	driver.TuneGC()
	l.startRendering(ctx)
	result := l.analyse(ctx, nil)
	project := l.projectOf(result)
	l.sayGaps(outcome{errors: project.Errors, packages: result.Packages})
	var tools []string
	project.Binaries = slices.DeleteFunc(project.Binaries, func(b *inventory.Binary) bool {
		isTool := !l.names(b) && l.isTool(b)
		if isTool {
			tools = append(tools, b.Package)
		}
		return isTool
	})
	if tools != nil {
		l.say("left out %s, which no install runs; name a package to have it printed", strings.Join(tools, ", "))
	}
	if len(project.Binaries) == 0 && len(project.Errors) == 0 {
		return nil, nil, errors.New("none of these packages is a main package that talks to an API server, and is not excluded")
	}
	return project, result, nil
}

func (l *linter) projectOf(result *driver.Result) *overview.Project {
	return &overview.Project{
		Dir: l.dir, Findings: result.Findings, Notes: result.Notes, Tallies: result.Tallies, Rules: l.rules, Installs: l.statuses, Verbose: l.verbose,
		Errors: slices.DeleteFunc(slices.Clone(result.Errors), func(e driver.PackageError) bool { return l.isLeftAside(e.Package, result) }),
		Binaries: slices.DeleteFunc(slices.Clone(result.Binaries), func(b *inventory.Binary) bool {
			return b.Calls+len(b.Clients) == 0 || !l.names(b) && excluded(l.exclude, l.dir, b.Main.File)
		}),
	}
}

// names reports whether the command line has a binary's own package.
func (l *linter) names(b *inventory.Binary) bool {
	return slices.ContainsFunc(l.patterns, func(pattern string) bool {
		return pattern == b.Package || absolute(l.dir, pattern) == filepath.Dir(b.Main.File) || absolute(l.dir, pattern) == b.Main.File
	})
}

// isTool reports whether a binary has no controller, and the installs are known to run others and not this one.
func (l *linter) isTool(b *inventory.Binary) bool {
	mayRun := func(s install.Status) bool {
		return s.Skipped != "" || slices.ContainsFunc(s.Containers, func(c install.ContainerStatus) bool {
			return c.Binary == b.Package || c.Binary == "" && c.Outcome == install.Unchecked
		})
	}
	isController := b.HasManager() || len(b.Controllers) > 0
	return !isController && slices.ContainsFunc(l.statuses, install.Status.HasMatch) && !slices.ContainsFunc(l.statuses, mayRun)
}

// closeView writes the closing line and returns the exit code, given the error of printing.
func (l *linter) closeView(project *overview.Project, result *driver.Result, err error) (int, error) {
	if err != nil {
		return exitTrouble, fmt.Errorf("writing the output: %w", err)
	}
	tally := l.withInstalls(output.Tally{Packages: len(result.Packages), Binaries: project.Binaries})
	l.say("%s", output.Summary(&output.Report{Findings: output.Identify(result.Findings), Errors: project.Errors}, tally))
	if len(project.Errors) > 0 {
		return exitTrouble, nil
	}
	return exitClean, nil
}
