package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// calledByGo recognises the three ways in which go vet and go fix call their tool.
func calledByGo(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if len(args) == 1 && (last == "-V=full" || last == "-flags") {
		return true
	}
	// A user's own last argument may end in .cfg too: a flag's value, or a package's directory.
	if len(args) > 1 && slices.Contains([]string{"baseline", "write-baseline", "exclude", "manifests"}, strings.TrimLeft(args[len(args)-2], "-")) {
		return false
	}
	info, err := os.Stat(last)
	return strings.HasSuffix(last, ".cfg") && err == nil && info.Mode().IsRegular()
}

// vet analyses one package for the go command, and exits.
func vet() {
	// The go command asks for the flags once. After that, each package would fail by itself.
	if os.Args[1] == "-flags" {
		goVersion, _ := exec.Command("go", "env", "GOVERSION").Output() // without it, the packages will tell
		if err := driver.CheckGo(strings.TrimSpace(string(goVersion))); err != nil {
			os.Exit(console{os.Stdout, os.Stderr}.exit(exitTrouble, err))
		}
	}
	rules := analyzers.All()
	list := analyzers.Of(rules)
	if last := len(os.Args) - 1; strings.HasSuffix(os.Args[last], ".cfg") {
		on, err := vetSelection(os.Args[1:last], rules)
		if err != nil {
			os.Exit(console{os.Stdout, os.Stderr}.exit(exitTrouble, err))
		}
		notice := analyzers.Incomplete(on)
		list = append(list, notice)
		// Left to itself unitchecker runs every rule, since it knows of none that is off by default.
		switches := []string{"-" + notice.Name}
		for _, rule := range rules {
			switches = append(switches, fmt.Sprintf("-%s=%t", rule.Analyzer.Name, slices.Contains(on, rule)))
		}
		if isDependency(os.Args[last]) {
			// unitchecker would run the rules here too, and they would set the engine to work in vain.
			list = append(list, facts.Analyzer)
			switches = []string{"-" + facts.Analyzer.Name}
			for _, analyzer := range list[:len(list)-1] {
				switches = append(switches, "-"+analyzer.Name+"=false")
			}
		}
		os.Args = slices.Insert(os.Args, last, switches...)
	}
	selectionFlags(flag.CommandLine, new(analyzers.Selection)) // for the go command to pass on
	unitchecker.Main(list...)
}

// vetSelection returns the rules that the go command's flags turn on.
func vetSelection(args []string, rules []analyzers.Rule) ([]analyzers.Rule, error) {
	var selection analyzers.Selection
	lists := flag.NewFlagSet("", flag.ContinueOnError)
	selectionFlags(lists, &selection)
	for i, arg := range args {
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		_, unknown := analyzers.Find(rules, name)
		switch {
		case !strings.HasPrefix(arg, "-"): // the value of the flag before it
		case lists.Lookup(name) != nil:
			if !hasValue && i+1 < len(args) {
				value = args[i+1]
			}
			if err := lists.Set(name, value); err != nil {
				return nil, fmt.Errorf("-%s: %w", name, err)
			}
		case unknown == nil:
			// As with vet's own checks, naming a rule runs only those named.
			if on, _ := strconv.ParseBool(value); on || !hasValue {
				selection.Only = append(selection.Only, name)
			} else {
				selection.Disable = append(selection.Disable, name)
			}
		}
	}
	return selection.Select(rules)
}

// isDependency says whether the go command wants only the package's facts. unitchecker reports a
// file that cannot be read.
func isDependency(configFile string) bool {
	var config struct{ VetxOnly bool }
	data, err := os.ReadFile(configFile)
	return err == nil && json.Unmarshal(data, &config) == nil && config.VetxOnly
}
