package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file has the modes of "kubevet rbac" that set the project's own roles beside its needs.

// A comparing is what their flags ask for.
type comparing struct{ compare, write, diff bool }

func (c *comparing) define(flags *flag.FlagSet) {
	flags.BoolVar(&c.compare, "compare", false, "")
	flags.BoolVar(&c.write, "write", false, "")
	flags.BoolVar(&c.diff, "diff", false, "")
}

func (c comparing) isAsked() bool { return c != comparing{} }

// check takes the format that the user has named, or "".
func (c comparing) check(format string) error {
	switch {
	case c.compare && (c.write || c.diff):
		return errors.New("-compare cannot be combined with -write or -diff")
	case c.compare && !slices.Contains([]string{"", "text", "json"}, format):
		return fmt.Errorf("unknown format %q; the formats of -compare are text and json", format)
	case !c.compare && format != "":
		return errors.New("-write and -diff cannot be combined with -format")
	}
	return nil
}

// compareRoles carries out one of those modes.
func (l *linter) compareRoles(ctx context.Context, mode comparing) (int, error) {
	if err := mode.check(l.format); err != nil {
		return exitTrouble, err
	}
	excess, _ := analyzers.Find(l.allRules, privilege.Rule)
	options := privilege.OptionsIn(&excess.Analyzer.Flags)
	// The installs say who holds a role, so they are read whatever rules are on.
	if _, off := analyzers.Find(l.rules, install.RBACDenied); off != nil {
		denied, _ := analyzers.Find(l.allRules, install.RBACDenied)
		l.rules = append(l.rules, denied)
	}
	driver.TuneGC()
	l.startRendering(ctx)
	result := l.analyse(ctx, nil)
	l.sayGaps(outcome{errors: result.Errors, packages: result.Packages})
	if !mode.compare {
		return l.cut(result, options, mode.diff)
	}
	if err := l.compare(result, options); err != nil {
		return exitTrouble, fmt.Errorf("writing the comparison: %w", err)
	} else if len(result.Errors) > 0 {
		return exitTrouble, nil
	}
	return exitClean, nil
}
