package trace

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says what the calls that read flags, variables and feature gates return.

// settings is an index of the calls that declare them.
type settings struct {
	steps map[api.Step][]*link.Call
	// urfaveFlags are the structs that define that parser's flags, and commands the escapes of the functions of any parser's commands.
	urfaveFlags []*link.Object
	commands    []*link.Call
	// viperCalls has the names of the functions of viper that are called.
	viperCalls map[string]bool
	words      []string // see Commands
}

func indexSettings(program *link.Program) *settings {
	s := &settings{steps: map[api.Step][]*link.Call{}, viperCalls: map[string]bool{}}
	for _, c := range program.Unread {
		if s.steps[c.Step()] = append(s.steps[c.Step()], c); c.Callee != nil && c.Callee.Package == kube.Viper {
			s.viperCalls[c.Name()] = true
		}
	}
	for _, frame := range program.Frames {
		for _, c := range frame.Calls {
			switch field := string(c.Type); {
			case c.Op != graph.Escape:
			case strings.HasPrefix(field, api.Urfave) && strings.HasSuffix(field, ".Flags"):
				for _, box := range frame.Objects(c.Arg(0)) {
					s.urfaveFlags = append(s.urfaveFlags, program.Content(box)...)
				}
			case isCommandField(c.Type):
				s.commands = append(s.commands, c)
			}
		}
	}
	return s
}

// Calls returns the unread calls that take a step.
func (t *Tracer) Calls(step api.Step) []*link.Call { return t.steps[step] }

// A Flag is a definition.
type Flag struct {
	Names     []Alt
	Shorthand string
	// IsSwitch says that it takes no separate value.
	IsSwitch bool
	IsList   bool
	// fallback finds its default, and variables names those of the environment that stand in for it.
	fallback  func() []Alt
	variables []Alt
}

// Flag reads the call that defines one.
func (t *Tracer) Flag(definition *link.Call) Flag {
	switch pkg := definition.Callee.Package; {
	case strings.HasPrefix(pkg, api.Urfave):
		for _, o := range definition.Argument(0) {
			return t.urfaveFlag(o)
		}
	case api.IsKingpin(pkg):
		for _, o := range definition.Argument(0) {
			return t.kingpinFlag(o.Root(), definition)
		}
	}
	name := definition.Name()
	flag := Flag{Names: t.Values(definition.Frame, definition.Named("name")), IsSwitch: strings.HasPrefix(name, "Bool") || strings.HasPrefix(name, "Count")}
	flag.IsList = strings.Contains(name, "Slice") || strings.Contains(name, "Array")
	if letters := t.Values(definition.Frame, definition.Named("shorthand")); len(letters) == 1 && letters[0].IsConstant() {
		flag.Shorthand = letters[0].Name
	}
	flag.fallback = func() []Alt {
		if value := definition.Named("value"); value == 0 || flag.IsList && t.isEmptyLiteral(definition.Frame, value) {
			return zero // as of a list that is nil
		}
		return t.Values(definition.Frame, definition.Named("value"))
	}
	return flag
}

// DeclaredFlags returns those that are defined by a struct, and by no call.
func (t *Tracer) DeclaredFlags() (flags []Flag) {
	for _, o := range t.urfaveFlags {
		flags = append(flags, t.urfaveFlag(o))
	}
	return flags
}

func (t *Tracer) urfaveFlag(o *link.Object) Flag {
	flag := Flag{Names: slices.Clone(t.Cell(t.Field(o, "Name"))), IsSwitch: strings.Contains(o.Type.Name(), "Bool")}
	for i := range flag.Names { // the first version lists aliases after commas
		flag.Names[i].Name, _, _ = strings.Cut(flag.Names[i].Name, ",")
	}
	flag.fallback = func() []Alt { return t.Cell(t.Field(o, "Value")) }
	if o.Own("EnvVar") != nil {
		flag.variables = t.Cell(t.Field(o, "EnvVar"))
	} else if o.Own("Sources") != nil {
		flag.variables = Unknown
	}
	flag.variables = append(slices.Clip(flag.variables), t.Members(t.Content(t.Field(o, "EnvVars")))...)
	return flag
}

func (t *Tracer) kingpinFlag(clause *link.Object, definition *link.Call) Flag {
	flag := Flag{Names: Unknown, IsSwitch: strings.HasPrefix(definition.Name(), "Bool"), fallback: func() []Alt { return zero }}
	if clause.Call != nil && clause.Call.Name() == "Flag" {
		flag.Names = t.Values(clause.Frame, clause.Call.Named("name"))
	}
	for _, use := range clause.Uses {
		switch use.Name() {
		case "Default":
			flag.fallback = func() []Alt { return orUnknown(t.Members(use.Argument(1))) }
		case "Envar", "OverrideDefaultFromEnvar":
			flag.variables = t.Values(use.Frame, use.Arg(1))
		}
	}
	return flag
}

// Members returns the scalars in some lists.
func (t *Tracer) Members(lists []*link.Object) (alts []Alt) {
	for _, list := range lists {
		for _, element := range t.Elements(list) {
			alts = union(alts, t.Cell(element), nil)
		}
	}
	return alts
}

func (t *Tracer) flagValue(definition *link.Call) []Alt {
	flag := t.Flag(definition)
	return union(t.setByCode(flag), t.flagWith(flag, flag.fallback()), nil)
}

// setByCode returns the values that the program itself gives a flag.
func (t *Tracer) setByCode(flag Flag) (alts []Alt) {
	for _, c := range t.Calls(api.SetsFlag) {
		name := c.Frame.At(c.Named("name"))
		if name.Op == graph.Const && len(flag.Names) == 1 && flag.Names[0].Value == cond.Text(name.Text) {
			alts = union(alts, Under(t.Values(c.Frame, c.Named("value")), t.earlier(c.Site)), nil)
		}
	}
	return alts
}

var unnamed = Only(cond.Value{Source: cond.Opaque, Name: "a setting whose name is computed"})

// flagWith returns the value of a flag that has a default.
func (t *Tracer) flagWith(flag Flag, fallback []Alt) []Alt {
	if len(flag.Names) != 1 || !flag.Names[0].IsConstant() {
		return unnamed
	}
	for _, variable := range flag.variables {
		fallback = orElse(environment([]Alt{variable}), fallback)
	}
	value := cond.Value{Source: cond.Flag, Name: flag.Names[0].Name}
	if len(fallback) == 1 && fallback[0].IsConstant() {
		value.Default = fallback[0].Name
		return Only(value)
	}
	if variable, otherwise, ok := asVariable(fallback); ok {
		value.Variable, value.Default = variable, otherwise
		return Only(value)
	}
	if value.NoDefault = true; !slices.ContainsFunc(fallback, func(alt Alt) bool { return alt.Source != cond.Data }) {
		return Only(value)
	}
	given := cond.Of(cond.Atom{Value: value, Test: cond.Given})
	return union(slices.Clone(Under(Only(value), given)), Under(fallback, given.Not()), nil)
}

// asVariable reports whether a default is a variable's text, with perhaps a constant for when that is empty.
func asVariable(fallback []Alt) (name, otherwise string, ok bool) {
	switch {
	case len(fallback) == 2 && fallback[0].IsConstant():
		fallback = []Alt{fallback[1], fallback[0]}
	case len(fallback) == 1 && fallback[0].When.IsAlways():
		return fallback[0].Name, "", fallback[0].Source == cond.Env
	}
	if len(fallback) != 2 || fallback[0].Source != cond.Env || !fallback[1].IsConstant() {
		return "", "", false
	}
	unset := cond.Equal(fallback[0].Value, cond.Text(""), false).Or(cond.Of(cond.Atom{Value: fallback[0].Value, Test: cond.Given, Negated: true}))
	return fallback[0].Name, fallback[1].Name, unset.Covers(fallback[1].When)
}

// orElse returns a setting where it is not empty, and else a default.
func orElse(setting, fallback []Alt) []Alt {
	return union(slices.Clone(Under(setting, IsEmpty(setting, false))), Under(fallback, IsEmpty(setting, true)), nil)
}

func environment(names []Alt) (alts []Alt) {
	for _, name := range names {
		if !name.IsConstant() {
			return unnamed
		}
		alts = union(alts, Under(Only(cond.Value{Source: cond.Env, Name: name.Name}), name.When), nil)
	}
	return alts
}

func asParts(alts []Alt) []Alt {
	parts := slices.Clone(alts)
	for i := range parts {
		parts[i].isPart = parts[i].Source.IsSetting()
	}
	return parts
}

// partOfFlag returns what is in a cell that a flag is parsed into: its value, one of its parts, or something made of it.
func (t *Tracer) partOfFlag(o *link.Object) (alts []Alt) {
	value := t.flagValue(o.Root().Call)
	switch {
	case o.Parent == nil && !strings.HasPrefix(o.Call.Name(), "Var"):
		return value
	case o.IsElement() || o.Name == graph.Keys:
		return asParts(value)
	}
	for _, alt := range value {
		alts = union(alts, Only(alt.Obscured()), nil)
	}
	return alts
}

// flagNamed returns the value of the flags with these names, and whether all are defined in sight.
func (t *Tracer) flagNamed(names []Alt) (alts []Alt, found bool) {
	if len(names) != 1 || !names[0].IsConstant() {
		return unnamed, false
	}
	var flags []Flag
	for _, definition := range t.Calls(api.DefinesFlag) {
		flags = append(flags, t.Flag(definition))
	}
	for _, flag := range append(flags, t.DeclaredFlags()...) {
		if len(flag.Names) == 1 && flag.Names[0].Value == names[0].Value {
			alts = union(alts, t.flagWith(flag, flag.fallback()), nil)
		}
	}
	if alts == nil {
		return Only(cond.Value{Source: cond.Flag, Name: names[0].Name, NoDefault: true}), false
	}
	return alts, true
}

func (t *Tracer) isGiven(c *link.Call) []Alt {
	names := t.Values(c.Frame, c.Arg(1))
	if len(names) != 1 || !names[0].IsConstant() {
		return unnamed
	}
	return boolean(cond.Of(cond.Atom{Value: cond.Value{Source: cond.Flag, Name: names[0].Name, NoDefault: true}, Test: cond.Given}))
}

func boolean(when cond.Cond) []Alt {
	return append(Under(Only(cond.Text("true")), when), Under(Only(cond.Text("false")), when.Not())...)
}

func isNamespaceFile(paths []Alt) bool {
	return !slices.ContainsFunc(paths, func(path Alt) bool { return !strings.HasSuffix(path.Text(), "/serviceaccount/namespace") })
}

// libraryResult returns a scalar that an unread call gives.
func (t *Tracer) libraryResult(c *link.Call, index int) []Alt {
	if given := c.Given(index); given != nil {
		return t.Values(c.Frame, given.Arg(0))
	}
	first := func() []Alt { return t.Values(c.Frame, c.Arg(1)) }
	switch c.Step() {
	case api.GetsEnv:
		return t.variable(c, index)
	case api.GetsArguments:
		if c.Name() == "Arg" && c.Frame.At(c.Arg(1)).Text == "0" {
			return Only(firstWord)
		} else if c.Name() == "Arg" {
			return otherArgument
		}
	case api.GetsFlag:
		if c.Name() == "Changed" || c.Name() == "IsSet" {
			return t.isGiven(c)
		}
		alts, _ := t.flagNamed(first())
		return alts
	case api.GetsKey:
		return t.viperKey(c, first())
	case api.AsksGate:
		return t.gate(first())
	case api.ReadsFile:
		if isNamespaceFile(first()) {
			return Only(cond.Value{Source: cond.Pod})
		} else if i := slices.IndexFunc(first(), isOfAccount); i >= 0 {
			return Only(cond.Value{Source: cond.Data, Name: first()[i].Text()})
		}
	case api.Names:
		return t.textOfName(c, index)
	case api.Discovers:
		return Only(cond.Value{Source: cond.CRD})
	}
	if c.Callee != nil && api.IsKingpin(c.Callee.Package) {
		return t.kingpinCommand(c)
	}
	return t.madeOfSettings(c)
}

// madeOfSettings returns what can be said of the result of a call with no row, such as one that parses a flag's text.
// If all that goes into it is settings, so is what comes out.
func (t *Tracer) madeOfSettings(c *link.Call) []Alt {
	return remember(t, t.results, c, Unknown, func() (alts []Alt) {
		if c.Callee == nil || c.Callee.Op.Class != api.Unknown {
			return Unknown
		}
		for position, arg := range c.Args {
			var inputs []Alt
			if arg != 0 && c.Frame.ShapeOf(c.Frame.At(arg).Instr) == graph.Scalar {
				inputs = t.Values(c.Frame, arg)
			} else if objects := c.Argument(position); len(objects) > maxWays {
				return Unknown
			} else if arg != 0 {
				inputs = t.inputsIn(objects)
			}
			for _, input := range inputs {
				if input.Source == cond.Data {
					return Unknown
				} else if !input.IsConstant() {
					alts = union(alts, Only(input.Obscured()), nil)
				}
			}
		}
		return orUnknown(alts)
	})
}

func (t *Tracer) inputsIn(objects []*link.Object) (alts []Alt) {
	for _, o := range objects {
		if o.IsForeign {
			alts = union(alts, t.Cell(t.Field(o, graph.AnyKey)), nil)
		} else {
			alts = union(alts, orUnknown(t.Members([]*link.Object{o})), nil)
		}
	}
	return orUnknown(alts)
}

func (t *Tracer) variable(c *link.Call, index int) []Alt {
	value := environment(t.Values(c.Frame, c.Arg(1)))
	for _, setter := range t.Calls(api.SetsEnv) {
		isSame := func(name Alt) bool { return len(value) == 1 && name.Value == cond.Text(value[0].Name) }
		if index == 0 && slices.ContainsFunc(t.Values(setter.Frame, setter.Arg(1)), isSame) {
			value = union(slices.Clone(value), Under(t.Values(setter.Frame, setter.Arg(2)), t.earlier(setter.Site)), nil)
		}
	}
	switch {
	case index == 1 && len(value) == 1 && value[0].Source == cond.Env:
		return boolean(cond.Of(cond.Atom{Value: value[0].Value, Test: cond.Given}))
	case index == 1:
		return unnamed
	case len(c.Args) > 2:
		return orElse(value, t.Values(c.Frame, c.Arg(2)))
	}
	return value
}

// viperKey takes a key for the flag of its name, if flags are bound. Where that is not given, a file or a variable may be.
func (t *Tracer) viperKey(c *link.Call, names []Alt) []Alt {
	hidden := unnamed
	if len(names) == 1 && names[0].IsConstant() {
		hidden = Only(cond.Value{Source: cond.Opaque, Name: "the setting " + names[0].Name})
	}
	calls := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return t.viperCalls[name] })
	}
	flag, isFlag := t.flagNamed(names)
	switch {
	case !isFlag || !calls("BindPFlag", "BindPFlags") || c.Name() == "IsSet":
		return hidden
	case calls("AutomaticEnv", "BindEnv", "MustBindEnv", "ReadInConfig", "ReadConfig", "MergeInConfig", "Set", "SetDefault"):
		return t.flagWith(Flag{Names: names}, hidden)
	}
	return flag
}

func (t *Tracer) gate(names []Alt) (alts []Alt) {
	for _, name := range names {
		if !name.IsConstant() {
			return unnamed
		}
		var defaults []Alt
		for _, c := range t.Calls(api.AddsGates) {
			for _, table := range c.Argument(1) {
				if spec := table.Own("[" + name.Name + "]"); spec != nil {
					defaults = union(defaults, t.gateDefault(spec), nil)
				}
			}
		}
		gate := cond.Value{Source: cond.Gate, Name: name.Name, NoDefault: len(defaults) != 1 || !defaults[0].IsConstant()}
		if !gate.NoDefault {
			gate.Default = defaults[0].Name
		}
		alts = union(alts, Under(Only(gate), name.When), nil)
	}
	return alts
}

// gateDefault reads a gate's specification, or the last of those that it has had.
func (t *Tracer) gateDefault(spec *link.Object) []Alt {
	for _, versions := range t.Content(spec) {
		if all := t.Elements(versions); len(all) > 0 {
			spec = slices.MaxFunc(all, func(a, b *link.Object) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	return t.Cell(t.Field(spec, "Default"))
}
