package kube

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
)

const (
	// Setting labels a value that users choose. Its Name is the flag or key, where that is constant.
	Setting flow.Label = "setting"
	// NamedSetting labels a value that is looked up by its Name, apart from where its default is given.
	NamedSetting flow.Label = "named setting"

	// DecodedSettings labels a struct whose fields are filled from viper's keys. Its Name is their prefix.
	DecodedSettings flow.Label = "decoded settings"
	// SettingOverride has the name of one of viper's keys, and a value that wins over all others.
	SettingOverride flow.EventKind = "setting override"
	// SettingDefault has the name of a string setting that can be looked up, and its default.
	SettingDefault flow.EventKind = "setting default"
	// Switch declares a boolean flag. It has the flag's name and its usage text.
	Switch flow.EventKind = "switch"

	pflag = "github.com/spf13/pflag"
	viper = "github.com/spf13/viper"
)

var flagTable = Table{
	Calls: slices.Concat(
		flagCalls("flag", false), flagCalls(pflag, false), flagCalls(pflag, true),
		kingpinCalls("github.com/alecthomas/kingpin/v2"), kingpinCalls("gopkg.in/alecthomas/kingpin.v2"),
		[]Call{
			{
				Names:   slices.Concat(in(viper, "Set"), in(viper+".Viper", "Set")),
				Effects: does(flow.Emits(SettingOverride, flow.Arg(0), flow.Arg(1).Deref())),
			},
			{
				Names:   slices.Concat(in(viper, "Unmarshal", "UnmarshalExact"), in(viper+".Viper", "Unmarshal", "UnmarshalExact")),
				Effects: does(flow.Stores(flow.Arg(0), flow.AnyOf(flow.Arg(0).Deref(), flow.Unknown(DecodedSettings)))),
			},
			{
				Names:   slices.Concat(in(viper, "UnmarshalKey"), in(viper+".Viper", "UnmarshalKey")),
				Effects: does(flow.Stores(flow.Arg(1), flow.AnyOf(flow.Arg(1).Deref(), flow.Unknown(DecodedSettings, flow.Arg(0))))),
			},
			{
				Names:   slices.Concat(in(viper, "SetDefault"), in(viper+".Viper", "SetDefault")),
				Effects: does(flow.Emits(SettingDefault, flow.Arg(0), flow.Arg(1).Deref())),
			},
			{
				Names:   slices.Concat(in(viper, "GetString"), in(viper+".Viper", "GetString"), in(pflag+".FlagSet", "GetString")),
				Effects: does(flow.Returns(0, flow.Unknown(NamedSetting, flow.Arg(0)))),
			},
			{
				Names: in("k8s.io/component-base/config/options", "BindLeaderElectionFlags"),
				Effects: bindsFields(flow.Arg(0), "LeaderElect", "ResourceLock", "ResourceName", "ResourceNamespace",
					"LeaseDuration.Duration", "RenewDeadline.Duration", "RetryPeriod.Duration"),
			},
		}),
}

// DeclaresFlag reports whether a function of this name takes the name of a new boolean flag first.
func DeclaresFlag(function string) bool {
	return function == "Bool" || function == "BoolP" || function == "Flag"
}

// IsViperDefault reports whether a SettingDefault event is of one of viper's keys, and not of a flag.
func IsViperDefault(e *flow.Event) bool { return strings.HasPrefix(e.Name, viper+".") }

// flagCalls models the declarations of flag and pflag: ([pointer,] name, [shorthand,] default, usage).
func flagCalls(path string, shorthand bool) []Call {
	suffix, skip := "", 0
	if shorthand {
		suffix, skip = "P", 1
	}
	names := func(name string) []string {
		return slices.Concat(in(path, name+suffix), in(path+".FlagSet", name+suffix))
	}
	value := func(name int) flow.Expr {
		return flow.AnyOf(flow.Arg(name+skip+1), flow.Unknown(Setting, flow.Arg(name)))
	}
	var calls []Call
	for _, kind := range []string{"String", "Bool", "Duration"} {
		calls = append(calls,
			Call{Names: names(kind), Effects: does(flow.Returns(0, flow.New("", value(0))))},
			Call{Names: names(kind + "Var"), Effects: does(flow.Stores(flow.Arg(0), value(1)))})
	}
	return append(calls,
		Call{Names: names("String"), Effects: does(flow.Emits(SettingDefault, flow.Arg(0), flow.Arg(skip+1)))},
		Call{Names: names("Bool"), Effects: does(flow.Emits(Switch, flow.Arg(0), flow.Arg(skip+2)))},
		Call{Names: names("BoolVar"), Effects: does(flow.Emits(Switch, flow.Arg(1), flow.Arg(skip+3)))})
}

// kingpinCalls models chains such as Flag(name, usage).Default(text).String().
func kingpinCalls(path string) []Call {
	clause := flow.Receiver().Whole()
	chosen := flow.Unknown(Setting, clause.Load("$name"))
	text := flow.AnyOf(clause.Load("$default"), chosen)
	declares := flow.Emits(Switch, clause.Load("$name"), clause.Load("$usage"))
	return []Call{
		{
			Names:   slices.Concat(in(path, "Flag"), in(path+".flagGroup", "Flag")),
			Effects: does(flow.Returns(0, flow.New("", flow.Nothing().With("$name", flow.Arg(0)).With("$usage", flow.Arg(1))))),
		},
		{
			Names:   in(path+".FlagClause", "Default"),
			Effects: does(flow.Stores(clause.Address("$default"), flow.Arg(0).Elements()), flow.Returns(0, flow.Receiver())),
		},
		{
			Names:   in(path+".FlagClause", "Envar", "OverrideDefaultFromEnvar", "NoEnvar", "PlaceHolder", "Hidden", "Required", "Short"),
			Effects: does(flow.Returns(0, flow.Receiver())),
		},
		{Names: in(path+".parserMixin", "String"), Effects: does(flow.Returns(0, flow.New("", text)))},
		{Names: in(path+".parserMixin", "StringVar"), Effects: does(flow.Stores(flow.Arg(0), text))},
		{
			Names:   []string{path + ".FlagClause.Bool", path + ".parserMixin.Bool"},
			Effects: does(flow.Returns(0, flow.New("", chosen)), declares),
		},
		{Names: in(path+".parserMixin", "BoolVar"), Effects: does(flow.Stores(flow.Arg(0), chosen), declares)},
	}
}

// bindsFields makes each field a flag whose default is the value that it holds.
func bindsFields(pointer flow.Expr, paths ...string) []flow.Effect {
	var effects []flow.Effect
	for _, path := range paths {
		effects = append(effects, flow.Stores(pointer.Address(path), flow.AnyOf(pointer.Load(path), flow.Unknown(Setting))))
	}
	return effects
}
