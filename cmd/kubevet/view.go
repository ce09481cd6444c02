package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/overview"
)

// A viewFormat is one way to print the inventories.
type viewFormat struct {
	name  string
	write func(io.Writer, *overview.Project) error
}

// views are the subcommands that print inventories. The first format of each is its default.
var views = map[string][]viewFormat{
	"rbac": {{"yaml", overview.Roles}, {"markers", overview.Markers}, {"json", overview.RolesJSON}},
	"map":  {{"text", overview.Text}, {"json", overview.JSON}, {"mermaid", overview.Mermaid}, {"dot", overview.DOT}},
}

// view carries out one of the views. Findings do not change its exit code.
func view(ctx context.Context, name string, formats []viewFormat, args []string, c console) (int, error) {
	l := &linter{options: new(options), console: c, start: time.Now()}
	format, err := l.parseView(name, formats, args)
	if errors.Is(err, flag.ErrHelp) {
		return c.show(help(nil)), nil
	} else if err != nil {
		return exitTrouble, err
	}
	if l.dir, err = os.Getwd(); err != nil {
		return exitTrouble, err
	}
	driver.TuneGC()
	l.startRendering(ctx)
	result := l.analyse(ctx, nil)
	l.sayGaps(outcome{errors: result.Errors, packages: result.Packages})
	binaries := slices.DeleteFunc(result.Binaries, func(b *inventory.Binary) bool { return b.Calls+len(b.Clients) == 0 })
	if len(binaries) == 0 && len(result.Errors) == 0 {
		return exitTrouble, errors.New("none of these packages is a main package that talks to an API server")
	}
	project := &overview.Project{Dir: l.dir, Binaries: binaries, Findings: result.Findings, Notes: result.Notes, Tallies: result.Tallies, Rules: l.rules, Errors: result.Errors, Installs: l.statuses}
	if err := format.write(l.stdout, project); err != nil {
		return exitTrouble, fmt.Errorf("writing the %s: %w", name, err)
	}
	tally := l.withInstalls(output.Tally{Packages: len(result.Packages), Binaries: binaries})
	l.say("%s", output.Summary(&output.Report{Findings: output.Identify(result.Findings), Errors: result.Errors}, tally))
	if len(result.Errors) > 0 {
		return exitTrouble, nil
	}
	return exitClean, nil
}

func (o *options) parseView(name string, formats []viewFormat, args []string) (viewFormat, error) {
	var selection analyzers.Selection
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	selectionFlags(flags, &selection)
	flags.StringVar(&o.format, "format", formats[0].name, "")
	flags.Func("tags", "", o.addTags)
	flags.BoolVar(&o.verbose, "v", false, "")
	if name == "map" {
		flags.Func("manifests", "", o.addManifests)
	} else {
		o.manifests = []string{noManifests}
	}
	rules := analyzers.All()
	err := o.parse(flags, args)
	if err == nil {
		err = o.applyFile(flags, &selection, rules)
	}
	if err == nil {
		o.rules, err = selection.Select(rules)
	}
	var names []string
	for _, format := range formats {
		if names = append(names, format.name); format.name == o.format {
			return format, err
		}
	}
	return viewFormat{}, fmt.Errorf("unknown format %q; the formats of %s are %s", o.format, name, strings.Join(names, ", "))
}
