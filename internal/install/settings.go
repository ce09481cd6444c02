package install

import (
	"path"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
)

// settings are what a container gives its binary. They never depend on its roles.
type settings struct {
	*run
	// selected is the subcommand.
	selected string
}

func known(value string) (string, cond.Presence) {
	if !manifest.IsKnown(value) {
		return "", cond.Hidden
	}
	return value, cond.Present
}

// Lookup implements cond.Settings.
func (s settings) Lookup(source cond.Source, name string) (string, cond.Presence) {
	switch source {
	case cond.Flag:
		return s.flag(name)
	case cond.Env:
		if value, mayBeSet := s.process.LookupEnv(name); mayBeSet {
			return known(value)
		}
	case cond.Gate:
		return s.gate(name)
	case cond.Command:
		return s.words(name)
	}
	return "", cond.Absent
}

// unpassed is the answer for what the command line does not show.
func (s settings) unpassed() (string, cond.Presence) {
	if s.arguments.opaque || slices.ContainsFunc(s.arguments.words, func(word string) bool { return !manifest.IsKnown(word) }) {
		return "", cond.Hidden
	}
	return "", cond.Absent
}

// passed returns the values of a flag, in order.
func (s settings) passed(isWanted func(name string) bool) (values []string) {
	for _, flag := range s.arguments.flags {
		// A binary that reads a subcommand from os.Args parses what follows it.
		if isWanted(flag.name) && (flag.isParsed(s.program.Binary) || s.program.ReadsWords) {
			values = append(values, flag.value)
		}
	}
	return values
}

func (s settings) flag(name string) (string, cond.Presence) {
	values := s.passed(func(passed string) bool { return passed == name })
	isList := slices.ContainsFunc(s.program.Flags, func(f inventory.Flag) bool { return f.Name == name && f.IsList })
	switch {
	case len(values) > 0 && isList:
		return known(strings.Join(values, ","))
	case len(values) > 0:
		return known(values[len(values)-1])
	case s.program.SetsFlags && s.hasVariableFor(name):
		return "", cond.Hidden
	}
	return s.unpassed()
}

// hasVariableFor reports whether a variable may be meant for a flag, in a binary that sets its flags from elsewhere.
func (s settings) hasVariableFor(flag string) bool {
	suffix := strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(flag))
	return len(s.container.EnvFrom) > 0 || slices.ContainsFunc(s.container.Env, func(v manifest.Variable) bool { return strings.HasSuffix(v.Name, suffix) })
}

func (s settings) gate(name string) (string, cond.Presence) {
	lists := s.passed(func(flag string) bool { return strings.HasSuffix(strings.ReplaceAll(flag, "_", "-"), "feature-gates") })
	for _, v := range s.container.Env {
		if strings.HasSuffix(v.Name, "FEATURE_GATES") {
			lists = append(lists, s.process.Getenv(v.Name))
		}
	}
	value, presence := s.unpassed()
	for pair := range strings.SplitSeq(strings.Join(lists, ","), ",") {
		key, given, _ := strings.Cut(pair, "=")
		switch isForMany := key == "AllAlpha" || key == "AllBeta"; {
		case strings.TrimSpace(key) == name:
			value, presence = known(strings.TrimSpace(given))
		case presence == cond.Absent && (isForMany || !manifest.IsKnown(key)):
			presence = cond.Hidden
		}
	}
	return value, presence
}

func (s settings) words(which string) (string, cond.Presence) {
	words := s.arguments.words
	switch {
	case which == cond.Selected:
		return s.selected, cond.Present
	case which == cond.Program && len(s.container.Command) > 0 && !s.arguments.opaque:
		return known(path.Base(s.process.Line[0]))
	case which == cond.Program: // the image's entry point has the binary's own name
		return s.program.own, cond.Present
	case which == cond.FirstArgument && len(s.arguments.flags) > 0 && !s.arguments.flags[0].afterWord:
		return known(s.arguments.flags[0].written)
	case len(words) == 0 && len(s.container.Command) == 0: // the image may have some
		return "", cond.Hidden
	case len(words) == 0:
		return s.unpassed()
	case which == cond.FirstWord, which == cond.FirstArgument:
		return known(words[0])
	}
	return known(strings.Join(words, ","))
}
