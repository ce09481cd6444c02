package api

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// The packages that read a program's settings.
const (
	StandardFlags = "flag"
	PosixFlags    = "github.com/spf13/pflag"
	Urfave        = "github.com/urfave/cli"

	featureGate = "k8s.io/component-base/featuregate"
)

// onSet names the methods of a set of flags, and the functions that call them on the global one.
func onSet(names ...string) (all []string) {
	for _, owner := range []string{StandardFlags, StandardFlags + ".FlagSet", PosixFlags, PosixFlags + ".FlagSet"} {
		all = append(all, in(owner, names...)...)
	}
	return all
}

var settingRows = []Row{
	row(inert(GetsEnv), in("os", "Getenv", "LookupEnv"), in("syscall", "Getenv"), in("k8s.io/utils/env", "GetString", "GetBool", "GetInt")),
	row(inert(SetsEnv), in("os", "Setenv")),
	row(inert(ParsesFlags), onSet("Parse"), in(kube.CobraCommand, "Execute", "ExecuteC", "ExecuteContext", "ExecuteContextC", "ParseFlags"),
		in("k8s.io/component-base/cli", "Run", "RunNoErrOutput")),
	row(inert(SetsFlag), onSet("Set"), in(StandardFlags+".Value", "Set"), in(PosixFlags+".Value", "Set")),
	row(inert(GetsArguments), onSet("Arg", "Args", "NArg")),
	row(inert(GetsFlag), onSet("Lookup", "Changed"), in(kube.CobraCommand, "Flag")),
	row(inert(AddsFlags), in(PosixFlags+".FlagSet", "AddFlagSet", "AddGoFlagSet", "AddFlag", "AddGoFlag")),
	// A command stands for its sets of flags.
	row(inert(Chains), in(kube.CobraCommand, "Flags", "PersistentFlags", "LocalFlags", "InheritedFlags", "Root"),
		in("k8s.io/component-base/cli/flag.NamedFlagSets", "FlagSet")),
	row(inert(AddsCommand), in(kube.CobraCommand, "AddCommand")),
	row(inert(AsksGate), in(featureGate+".FeatureGate", "Enabled"), in(featureGate+".featureGate", "Enabled")),
	row(inert(AddsGates), in(featureGate+".MutableFeatureGate", "Add"), in(featureGate+".featureGate", "Add", "AddVersioned"),
		in(featureGate+".MutableVersionedFeatureGate", "AddVersioned")),
}

// IsKingpin reports whether a package is one of the two homes of that parser.
func IsKingpin(path string) bool { return strings.Contains(path, "alecthomas/kingpin") }

// flagCall matches the calls that define a flag or ask for a setting, of which each parser has one for every type.
func (*Table) flagCall(c Callee) (Op, bool) {
	name, owner, params := c.bareName(), model.BareName(model.Qualifier(c.Name)), c.Signature.Params().Len()
	switch {
	case c.Package == StandardFlags || c.Package == PosixFlags:
		if named(c.Signature, "name") > 0 && named(c.Signature, "usage") > 0 {
			return inert(DefinesFlag), true
		}
		return inert(GetsFlag), strings.HasPrefix(name, "Get") && params == 1
	case c.Package == kube.Viper:
		return inert(GetsKey), (strings.HasPrefix(name, "Get") || name == "IsSet") && params == 1
	case IsKingpin(c.Package) && owner == "parserMixin", IsKingpin(c.Package) && owner == "FlagClause" && strings.HasPrefix(name, "Enum"):
		return inert(DefinesFlag), true
	case IsKingpin(c.Package):
		return inert(Chains), owner == "FlagClause" && model.Qualifier(c.Name) == resultName(c)
	case strings.HasPrefix(c.Package, Urfave):
		isGetter := slices.Contains([]string{"Context", "Command"}, owner) && params == 1 && named(c.Signature, "name") == 1
		return inert(GetsFlag), isGetter && name != "Command"
	}
	return Op{}, false
}

func resultName(c Callee) string {
	if c.Signature.Results().Len() == 0 {
		return ""
	}
	return model.TypeName(c.Signature.Results().At(0).Type())
}

// RunsCommands reports whether a function of kong finds commands by reflection, in the struct that it is given first.
func RunsCommands(name string) bool {
	return slices.Contains(in("github.com/alecthomas/kong", "Parse", "New", "Must"), name)
}

var otherParsers = []string{
	"kingpin", "urfave/cli", "alecthomas/kong", "/go-flags", "peterbourgon/ff", "namsral/flag", "docopt", "/getopt", "rancher/wrangler-cli",
}

// IsOtherParser reports whether a package parses command lines, and is neither flag nor pflag.
func IsOtherParser(path string) bool {
	return strings.HasSuffix(path, "/go-arg") || slices.ContainsFunc(otherParsers, func(part string) bool { return strings.Contains(path, part) })
}

// VisitsFlags reports whether a function, named as in model.Callee, calls its argument for each flag of a set.
func VisitsFlags(name string) bool { return slices.Contains(flagVisitors, name) }

var flagVisitors = slices.Concat(in(StandardFlags, "VisitAll", "FlagSet.VisitAll"), in(PosixFlags, "VisitAll", "FlagSet.VisitAll"))

// NamesFlag reports whether a parameter or an option of a library that defines flags says what to call one.
func NamesFlag(name string) bool {
	return name == "name" || strings.HasSuffix(name, "Name") || strings.HasSuffix(name, "Flag")
}

// LoadsOptions reports whether a function fills in a manager's options from a file, as old versions can. It leaves their scheme.
func LoadsOptions(name string) bool { return slices.Contains(optionLoaders, name) }

var optionLoaders = in(kube.RuntimePkg+"manager.Options", "AndFrom", "AndFromOrDie")
