package main

import (
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/ruledoc"
)

// subcommands return the text to print.
var subcommands = map[string]func(args []string) (string, error){
	"help":    help,
	"rules":   listRules,
	"explain": explain,
	"version": showVersion,
}

const usage = `kubevet finds wiring bugs in Kubernetes controllers.

Usage:
  kubevet [flags] [packages]   lint; with no packages, every module below this directory
  kubevet rbac [packages]      print the least role that each binary needs; "kubevet rbac -h" has its flags
  kubevet map [packages]       show how each binary is wired; "kubevet map -h" has its flags
  kubevet rules                list the rules
  kubevet explain RULE         describe one rule
  kubevet version
  go vet -vettool=$(which kubevet) ./...
  go fix -fixtool=$(which kubevet) ./...

What to check:
  -enable RULE,RULE|all        run these rules as well as the default ones
  -disable RULE,RULE           do not run these rules
  -only RULE,RULE              run just these rules
  -tags TAG,TAG                build tags
  -manifests FILE|DIR|-|none   check this install, and not those that are found; may be repeated
  -exclude GLOB                drop findings in matching files and directories; may be repeated

What to do with findings:
  -format FORMAT               text (default), json, sarif or github
  -fail-on warning|error|never the lowest severity that gives exit code 1 (default warning)
  -fix                         apply the suggested fixes, and print the findings that remain
  -diff                        print the suggested fixes as a patch, and change no file
  -baseline FILE               hide the findings that FILE records
  -write-baseline FILE         record the present findings in FILE
  -v                           print timings, and where a tracked value was lost from sight
%s
Environment:
  KUBEVET_CACHE                the cache's directory, or "off"
  NO_COLOR                     if set, no colour

A .kubevet.yaml at the repository's root may hold these settings and the installs. Flags win.
Exit code: 0 for no findings, 1 for findings, 2 for bad usage or code that could not be analysed.
To silence one finding, put "//kubevet:ignore RULE reason" on its line or above it.
`

func help(args []string) (string, error) {
	if text, isView := map[string]string{"rbac": rbacUsage, "map": mapUsage}[strings.Join(args, " ")]; isView {
		return text, nil
	} else if len(args) > 0 {
		return explain(args)
	}
	var b strings.Builder
	for _, rule := range analyzers.All() {
		rule.Analyzer.Flags.VisitAll(func(f *flag.Flag) {
			if b.Len() == 0 {
				b.WriteString("\nOptions of rules, with their defaults:\n")
			}
			fmt.Fprintf(&b, "  -%s.%s=%s\n%31s%s\n", rule.Analyzer.Name, f.Name, f.DefValue, "", f.Usage)
		})
	}
	return fmt.Sprintf(usage, b.String()), nil
}

func listRules(args []string) (string, error) {
	if len(args) > 0 {
		return "", errors.New(`"kubevet rules" takes no arguments`)
	}
	rules := analyzers.All()
	width := 0
	for _, rule := range rules {
		width = max(width, len(rule.Analyzer.Name))
	}
	const row = "%-*s  %-7s  %-8s  %s\n"
	var b strings.Builder
	fmt.Fprintf(&b, row, width, "RULE", "DEFAULT", "SEVERITY", "SUMMARY")
	for _, rule := range rules {
		fmt.Fprintf(&b, row, width, rule.Analyzer.Name, ruledoc.Default(rule), rule.Severity, ruledoc.Synopsis(rule))
	}
	return b.String(), nil
}

func explain(args []string) (string, error) {
	if len(args) != 1 {
		return "", errors.New(`"kubevet explain" takes the name of one rule; "kubevet rules" lists them`)
	}
	rule, err := analyzers.Find(analyzers.All(), args[0])
	if err != nil {
		return "", err
	}
	return ruledoc.Text(rule), nil
}

func showVersion(args []string) (string, error) {
	if len(args) > 0 {
		return "", errors.New(`"kubevet version" takes no arguments`)
	}
	return fmt.Sprintf("kubevet %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH), nil
}

// version returns what the go command stamped into the binary: a tag, or a commit's pseudo-version.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
