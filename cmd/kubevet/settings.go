package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/settings"
)

// applyFile takes from .kubevet.yaml each setting that no flag has given.
func (o *options) applyFile(flags *flag.FlagSet, selection *analyzers.Selection, rules []analyzers.Rule) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	if o.file, err = settings.Find(dir); err != nil {
		return err
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if err := o.applySettings(given, selection, rules); err != nil {
		return fmt.Errorf("%s: %w", o.file.Path(settings.Name), err)
	}
	return nil
}

func (o *options) applySettings(given map[string]bool, selection *analyzers.Selection, rules []analyzers.Rule) error {
	file := o.file
	written := analyzers.Selection{Enable: file.Enable, Disable: file.Disable, Only: file.Only}
	if _, err := written.Select(rules); err != nil {
		return err
	}
	if !given["only"] {
		*selection = overlaid(written, *selection)
	}
	if !given["tags"] {
		o.tags = file.Tags
	}
	if !given["fail-on"] && file.FailOn != "" {
		o.failOn = report.Severity(file.FailOn)
	}
	if !given["baseline"] && !given["write-baseline"] && file.Baseline != "" {
		o.baseline = file.Path(file.Baseline)
	}
	for _, glob := range file.Exclude {
		if strings.Contains(strings.TrimSuffix(glob, "/"), "/") {
			glob = globEscaper.Replace(filepath.ToSlash(file.Dir)) + "/" + strings.TrimPrefix(glob, "/")
		}
		if !given["exclude"] {
			if err := o.addExclude(glob); err != nil {
				return fmt.Errorf("exclude: %w", err)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Options)) {
		rule, err := analyzers.Find(rules, name)
		if err != nil {
			return fmt.Errorf("options: %w", err)
		}
		for _, option := range slices.Sorted(maps.Keys(file.Options[name])) {
			if given[name+"."+option] {
				continue
			}
			if err := rule.Analyzer.Flags.Set(option, file.Options[name][option]); err != nil {
				return fmt.Errorf("options: %s.%s: %w", name, option, err)
			}
		}
	}
	return nil
}

var globEscaper = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// overlaid turns rules on and off as the flags say, after the file has.
func overlaid(file, flags analyzers.Selection) analyzers.Selection {
	all := slices.Contains(flags.Enable, "all")
	disable := slices.DeleteFunc(slices.Clone(file.Disable), func(rule string) bool { return all || slices.Contains(flags.Enable, rule) })
	if disable = append(disable, flags.Disable...); len(file.Only) > 0 && !all {
		return analyzers.Selection{Only: slices.Concat(file.Only, flags.Enable), Disable: disable}
	}
	return analyzers.Selection{Enable: slices.Concat(file.Enable, flags.Enable), Disable: disable}
}
