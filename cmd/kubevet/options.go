package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/settings"
)

// options is a command line that has been checked.
type options struct {
	patterns      []string
	rules         []analyzers.Rule // those that are on, with their options set
	allRules      []analyzers.Rule // for a view, also those that are off
	tags          []string
	exclude       []string
	manifests     []string
	format        string
	failOn        report.Severity
	baseline      string
	writeBaseline string
	fix, diff     bool
	verbose       bool
	version       bool
	// file is the project's .kubevet.yaml, which is empty if there is none.
	file *settings.File
}

// never is the severity that no finding has.
const never report.Severity = "never"

var formats = map[string]func(io.Writer, *output.Report) error{
	"text":   func(w io.Writer, r *output.Report) error { return output.Text(w, r, output.WantsColour(w)) },
	"json":   output.JSON,
	"sarif":  output.SARIF,
	"github": output.GitHub,
}

func parseOptions(args []string) (*options, error) {
	o := new(options)
	rules := analyzers.All()
	var selection analyzers.Selection
	flags := o.flagSet(&selection, rules)
	if err := o.parse(flags, args); err != nil || o.version {
		return o, err
	}
	if err := cmp.Or(o.applyFile(flags, &selection, rules), o.check()); err != nil {
		return nil, err
	}
	var err error
	o.rules, err = selection.Select(rules)
	return o, err
}

// parse reads flags and packages. The flag package stops at the first package; users put flags after them too.
func (o *options) parse(flags *flag.FlagSet, args []string) error {
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return err
		}
		if args = flags.Args(); len(args) == 0 {
			break
		}
		if args[0] == "" || strings.HasPrefix(args[0], "-") {
			return fmt.Errorf("%q is no package pattern", args[0])
		}
		o.patterns, args = append(o.patterns, args[0]), args[1:]
	}
	return nil
}

func (o *options) addTags(list string) error {
	o.tags = append(o.tags, splitList(list)...)
	return nil
}

// flagSet defines the flags. Their descriptions are in the text of help.
func (o *options) flagSet(selection *analyzers.Selection, rules []analyzers.Rule) *flag.FlagSet {
	flags := flag.NewFlagSet("kubevet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	selectionFlags(flags, selection)
	flags.StringVar(&o.format, "format", "text", "")
	flags.StringVar((*string)(&o.failOn), "fail-on", string(report.Warning), "")
	flags.Func("tags", "", o.addTags)
	flags.Func("manifests", "", o.addManifests)
	flags.Func("exclude", "", o.addExclude)
	flags.Func("baseline", "", fileName(&o.baseline))
	flags.Func("write-baseline", "", fileName(&o.writeBaseline))
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.verbose, "v", false, "")
	flags.BoolVar(&o.version, "version", false, "")
	for _, rule := range rules {
		rule.Analyzer.Flags.VisitAll(func(f *flag.Flag) {
			flags.Var(f.Value, rule.Analyzer.Name+"."+f.Name, f.Usage)
		})
	}
	return flags
}

// selectionFlags defines the flags that turn rules on and off, for the command and for go vet.
func selectionFlags(flags *flag.FlagSet, s *analyzers.Selection) {
	define := func(name, usage string, list *[]string) {
		flags.Func(name, usage, func(value string) error {
			names := splitList(value)
			if len(names) == 0 {
				return errors.New("it names no rule")
			}
			*list = append(*list, names...)
			return nil
		})
	}
	define("enable", "rules to run as well as the default ones, or all", &s.Enable)
	define("disable", "rules not to run", &s.Disable)
	define("only", "rules to run in place of the default ones", &s.Only)
}

func splitList(s string) []string {
	return strings.Fields(strings.ReplaceAll(s, ",", " "))
}

// fileName refuses what is plainly the next argument, taken for a file name that was left out.
func fileName(name *string) func(string) error {
	return func(value string) error {
		if value == "" || strings.HasPrefix(value, "-") || strings.HasSuffix(value, "...") || strings.HasSuffix(value, ".go") {
			return errors.New("it takes the name of a baseline file")
		}
		*name = value
		return nil
	}
}

func (o *options) addManifests(path string) error {
	switch {
	case path == "", path != install.Stdin && strings.HasPrefix(path, "-"), strings.HasSuffix(path, "..."):
		return errors.New(`it takes a file, a directory, "-" or "none"`)
	case len(o.manifests) > 0 && (path == noManifests || o.manifests[0] == noManifests):
		return errors.New(`"none" cannot be combined with an install`)
	case !slices.Contains(o.manifests, path):
		o.manifests = append(o.manifests, path)
	}
	return nil
}

func (o *options) addExclude(glob string) error {
	if glob == "" || !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
		return errors.New("malformed glob")
	}
	o.exclude = append(o.exclude, filepath.ToSlash(glob))
	return nil
}

func (o *options) check() error {
	switch {
	case formats[o.format] == nil:
		return fmt.Errorf("unknown format %q; the formats are %s", o.format, strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	case o.failOn != report.Warning && o.failOn != report.Error && o.failOn != never:
		return fmt.Errorf("unknown severity %q; -fail-on takes warning, error or never", o.failOn)
	case o.writeBaseline != "" && o.changesFindings():
		return errors.New("-write-baseline cannot be combined with -baseline, -fix or -diff")
	case o.diff && o.format != "text":
		return fmt.Errorf("-diff prints a patch, so it cannot be combined with -format %s", o.format)
	case o.writeBaseline != "" && o.format != "text":
		return fmt.Errorf("-write-baseline prints no findings, so it cannot be combined with -format %s", o.format)
	}
	return nil
}

func (o *options) changesFindings() bool { return o.baseline != "" || o.fix || o.diff }
