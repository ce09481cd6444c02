package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A CommandLine says which arguments a binary takes.
type CommandLine struct {
	// Commands are the words that select each of cobra's commands, if it has several. The root's are none.
	Commands []string `json:"commands,omitempty"`
	// Parsers are the packages that it calls to parse them.
	Parsers []string `json:"parsers,omitempty"`
	// Flags are those that its own code defines, and Binders the unread packages that it asks to define theirs.
	Flags   []Flag   `json:"flags,omitempty"`
	Binders []string `json:"binders,omitempty"`
	// ChosenNames are those that it gives to binders for their flags.
	ChosenNames []string `json:"chosenNames,omitempty"`
	// AddsGoFlags says that pflag is given package flag's, and Normalizes that it takes an underscore for a dash.
	AddsGoFlags bool `json:"addsGoFlags,omitempty"`
	Normalizes  bool `json:"normalizes,omitempty"`
	// SetsFlags says that it sets flags whose names are computed, as from variables. ReadsWords says that it parses a set of its own.
	SetsFlags  bool `json:"setsFlags,omitempty"`
	ReadsWords bool `json:"readsWords,omitempty"`
	// FlagsUnknown is where a flag's name is computed, or the parser is told to take any.
	FlagsUnknown *report.Position `json:"flagsUnknown,omitempty"`
}

// HasNamelessCommands reports whether the words of some commands are not known. Then any may be taken for another.
func (c CommandLine) HasNamelessCommands() bool {
	return slices.ContainsFunc(c.Commands, func(words string) bool { return strings.Contains(words, "?") })
}

// A Flag is a definition.
type Flag struct {
	Name      string `json:"name"`
	Shorthand string `json:"shorthand,omitempty"`
	// IsSwitch says that it takes no separate value.
	IsSwitch bool `json:"isSwitch,omitempty"`
	// IsList says that each use of it adds to its value.
	IsList bool `json:"isList,omitempty"`
	// Parser is the package that defines it.
	Parser string `json:"parser"`
}

func (c *collector) addCommandLine() {
	if commands := c.t.Commands(); len(commands) > 1 {
		c.Commands = commands
	}
	for _, call := range c.t.Unread {
		if call.Callee != nil {
			c.readFlagCall(call)
		}
	}
	for _, flag := range c.t.DeclaredFlags() {
		c.addFlag(flag, api.Urfave, link.Site{})
	}
	for _, store := range slices.Concat(c.stores["DisableFlagParsing"], c.stores["UnknownFlags"]) {
		if !c.t.Truth(store.Frame, store.Arg(1), true).IsNever() && slices.Contains(c.Project, store.Frame.Package.Path) {
			c.FlagsUnknown = cmp.Or(c.FlagsUnknown, new(placeOf(store)))
		}
	}
	c.noteRenamedFlags()
	slices.SortStableFunc(c.Flags, func(a, b Flag) int { return cmp.Compare(a.Name, b.Name) })
}

// noteRenamedFlags finds a function that visits flags and assigns to their names, as one does that gives them a prefix.
func (c *collector) noteRenamedFlags() {
	for _, call := range c.t.Unread {
		if call.Callee == nil || !api.VisitsFlags(call.Callee.Name) {
			continue
		}
		for _, visitor := range link.FramesOf(call.Argument(1)) {
			for store := range origin.Values(visitor, graph.Assignment) {
				if origin.Selects(store.Arg(0), "Name") && store.Arg(0).Arg(0).Term().Form == graph.Parameter {
					c.FlagsUnknown = cmp.Or(c.FlagsUnknown, new(placeOf(store.Site())))
				}
			}
		}
	}
}

func (c *collector) readFlagCall(call *link.Call) {
	switch pkg, name := call.Callee.Package, call.Name(); {
	case call.Step() == api.DefinesFlag:
		c.addFlag(c.t.Flag(call), pkg, call.Site)
	case call.Step() == api.ParsesFlags && pkg == api.StandardFlags:
		c.Parsers, c.ReadsWords = appendNew(c.Parsers, pkg), c.ReadsWords || call.Arg(0) != 0
	case call.Step() == api.SetsFlag:
		c.SetsFlags = c.SetsFlags || slices.ContainsFunc(c.t.Values(call.Frame, call.Arg(1)), func(name trace.Alt) bool { return !name.IsConstant() })
	case call.Step() == api.ParsesFlags:
		if c.Parsers = appendNew(c.Parsers, api.PosixFlags); pkg != api.PosixFlags && pkg != kube.Cobra {
			c.Binders, c.Normalizes = appendNew(c.Binders, pkg), true
		}
	case call.Step() == api.AddsFlags:
		c.AddsGoFlags = c.AddsGoFlags || strings.Contains(name, "Go")
	case strings.HasSuffix(name, "NormalizeFunc"), name == "SetGlobalNormalizationFunc":
		c.Normalizes = true
	case api.IsOtherParser(pkg):
		c.Parsers = appendNew(c.Parsers, pkg)
	case pkg == api.StandardFlags || pkg == api.PosixFlags || pkg == kube.Cobra || pkg == kube.Viper:
		c.AddsGoFlags = c.AddsGoFlags || name == "PFlagFromGoFlag"
	case strings.Contains(name, "Flag") || slices.ContainsFunc(call.Args, func(arg graph.Reg) bool { return slices.ContainsFunc(call.Frame.Objects(arg), isFlagSet) }):
		c.Binders = appendNew(c.Binders, pkg)
		c.addNamesGivenTo(call, map[*link.Object]bool{})
		c.AddsGoFlags = c.AddsGoFlags || strings.HasPrefix(pkg, "k8s.io/component-base/cli/flag")
	}
}

// addNamesGivenTo reads the parameters of a library's function, and the fields of its own options, that name a flag.
func (c *collector) addNamesGivenTo(call *link.Call, seen map[*link.Object]bool) {
	for position, arg := range call.Args {
		isName := position < len(call.Callee.Params) && api.NamesFlag(call.Callee.Params[position])
		if isName && call.Frame.At(arg).Shape == graph.Scalar {
			c.addChosenNames(c.t.Values(call.Frame, arg))
		}
		for _, options := range call.Argument(position) {
			c.addNamesIn(options, seen)
		}
	}
}

func (c *collector) addNamesIn(options *link.Object, seen map[*link.Object]bool) {
	// A struct of read code holds nothing that a library can know of, and a set of flags holds only what was added to it.
	if seen[options] || isFlagSet(options) || c.t.IsRead(packageOfType(options)) {
		return
	}
	seen[options] = true
	if api.NamesFlag(options.Name) && len(options.Writers) > 0 {
		c.addChosenNames(c.t.Cell(options))
	}
	isResult := options.Call != nil && options.Call.Callee != nil && options.Result >= 0
	if isResult && slices.Contains(c.Binders, options.Call.Callee.Package) {
		c.addNamesGivenTo(options.Call, seen)
	}
	for _, inner := range slices.Concat(options.Parts(), options.Bases, c.t.Content(options)) {
		c.addNamesIn(inner, seen)
	}
}

func (c *collector) addChosenNames(names []trace.Alt) {
	for _, name := range names {
		if name.IsConstant() && name.Name != "" {
			c.ChosenNames = appendNew(c.ChosenNames, name.Name)
		}
	}
}

func isFlagSet(o *link.Object) bool {
	return strings.HasSuffix(o.Name, "flag.CommandLine") || strings.HasSuffix(o.Type.Name(), "flag.FlagSet") || o.Type.Name() == kube.CobraCommand
}

func (c *collector) addFlag(flag trace.Flag, parser string, site link.Site) {
	for _, name := range flag.Names {
		if name.IsConstant() {
			c.Flags = appendNew(c.Flags, Flag{name.Name, flag.Shorthand, flag.IsSwitch, flag.IsList, parser})
		} else if c.FlagsUnknown == nil {
			c.FlagsUnknown = new(placeOf(site))
		}
	}
}
