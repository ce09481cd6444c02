package cond

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Settings are what a program is started with.
type Settings interface {
	// Lookup returns the text that a flag, a variable, a gate or the subcommand is given.
	Lookup(source Source, name string) (string, Presence)
}

// Presence says whether a setting is given.
type Presence int

// A hidden setting may be given, with a text that is not known.
const (
	Absent Presence = iota
	Present
	Hidden
)

// Defaults are the settings of a program that is given nothing but some subcommand.
var Defaults Settings = Running(AnyCommand)

// Running has the settings of a program that is given nothing but the words that select one of cobra's commands.
type Running string

// Lookup implements Settings.
func (r Running) Lookup(source Source, name string) (string, Presence) {
	switch {
	case source == Command && name == Selected:
		return string(r), Present
	case source == Command:
		return AnyCommand, Present
	}
	return "", Absent
}

// The names of the settings whose source is Command.
const (
	// Selected is the words that select one of cobra's commands.
	Selected = "selected"
	// FirstWord is the first argument that is no flag, and AllWords all of those with commas between them.
	FirstWord = "first"
	AllWords  = "all"
	// FirstArgument is the first of any sort.
	FirstArgument = "argument"
	// Program is the name of the file that is started.
	Program = "program"
)

// AnyCommand is a subcommand that passes every test.
const AnyCommand = "\x00any"

// A Truth says how sure it is that a condition holds. A greater one is surer.
type Truth int

// The truths.
const (
	False Truth = iota
	// Possible is for what the analysis could not rule out.
	Possible
	// Undecided is for what depends on the cluster's CRDs, or on a setting that is not shown.
	Undecided
	// OnField is for what a field of a custom resource asks for.
	OnField
	// True includes what is a matter of other data.
	True
)

// Eval decides a condition, and returns the term that comes nearest to holding.
func (c Cond) Eval(settings Settings) (Truth, Term) {
	best, witness := False, Term(nil)
	for i, t := range c {
		truth := True
		for _, atom := range t {
			truth = min(truth, atom.Eval(settings))
		}
		if truth > best || i == 0 {
			best, witness = truth, t
		}
	}
	return best, witness
}

// Eval decides one test.
func (a Atom) Eval(settings Settings) Truth {
	switch a.Source {
	case Data:
		return True
	case Field:
		return OnField
	case Doubt:
		return Possible
	case CRD, Opaque:
		return Undecided
	}
	text, known := a.Resolve(settings)
	holds := false
	switch _, presence := settings.Lookup(a.Source, a.Name); {
	case text == AnyCommand:
		return True
	case a.Test == Given && presence != Hidden:
		holds = presence == Present
	case !known:
		return Undecided
	case a.Test == Contains:
		holds = strings.Contains(text, a.Text)
	case a.Test == Has:
		holds = hasPart(text, a.Text)
	default:
		holds = isSame(text, a.Text)
	}
	if holds != a.Negated {
		return True
	}
	return False
}

// Resolve returns the text that a constant or a setting has.
func (v Value) Resolve(settings Settings) (text string, known bool) {
	if !v.Source.IsSetting() {
		return v.Name, v.Source == Constant
	}
	text, presence := settings.Lookup(v.Source, v.Name)
	if presence == Absent && v.Variable != "" {
		if text, presence = settings.Lookup(Env, v.Variable); presence == Present && text == "" {
			presence = Absent
		}
	}
	if presence == Absent {
		return v.Default, !v.NoDefault
	}
	return text, presence == Present
}

// hasPart reports whether a list has a member. Which separator the code splits it by is not known.
func hasPart(list, part string) bool {
	separate := strings.NewReplacer(";", ",", " ", ",", ":", ",", "/", ",", "|", ",", "=", ",").Replace
	return strings.Contains(","+separate(list)+",", ","+separate(part)+",")
}

// isSame compares what was typed with a constant of Go, whose booleans and zero have one spelling.
func isSame(typed, constant string) bool {
	if on, err := strconv.ParseBool(typed); err == nil && (constant == "true" || constant == "false") {
		return strconv.FormatBool(on) == constant
	}
	// Code often folds the case of a setting before it tests it.
	return strings.EqualFold(typed, constant) || constant == "0" && strings.TrimRight(typed, "smh") == "0"
}

// String names a value for a message.
func (v Value) String() string {
	switch v.Source {
	case Flag:
		return "--" + v.Name
	case Env:
		return "$" + v.Name
	case Command:
		return "the subcommand"
	case Gate:
		return "feature gate " + v.Name
	case Pod:
		return "the pod's namespace"
	case Data:
		return "a value that is not followed"
	}
	return v.Name
}

// String is a clause that can follow "if". It is empty for a test of data.
func (a Atom) String() string {
	choose := func(plain, negated string) string {
		if a.Negated {
			return a.Value.String() + " " + negated
		}
		return a.Value.String() + " " + plain
	}
	switch {
	case a.Source == Data:
		return ""
	case a.Source == Doubt:
		return a.Name
	case a.Source == CRD:
		return "discovery says so"
	case !a.Source.IsSetting():
		return cmp.Or(a.Name, "a setting") + " asks for it"
	case a.Test == Given:
		return choose("is given", "is not given")
	case a.Test == Has, a.Test == Contains:
		return choose("has ", "lacks ") + strconv.Quote(a.Text)
	case a.Text == "":
		return choose("is empty", "is set")
	case a.Text == "true":
		return choose("is on", "is off")
	}
	return choose("is ", "is not ") + strconv.Quote(a.Text)
}

// String joins the clauses of the atoms.
func (t Term) String() string {
	var clauses []string
	for _, atom := range t {
		if clause := atom.String(); clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return strings.Join(slices.Compact(clauses), " and ")
}

// Open returns the atoms of a term that keep it from being surely true.
func (t Term) Open(settings Settings) Term {
	return slices.DeleteFunc(slices.Clone(t), func(atom Atom) bool { return atom.Eval(settings) == True })
}

// String is a clause that can follow "if". It is empty if data alone can make the condition hold.
func (c Cond) String() string {
	var clauses []string
	for _, t := range Without(c, Data) {
		clause := t.String()
		if clause == "" {
			return ""
		}
		clauses = append(clauses, clause)
	}
	slices.Sort(clauses)
	return strings.Join(slices.Compact(clauses), ", or ")
}
