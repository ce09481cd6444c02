package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

const (
	// Setting labels a value that users choose. Its Name is the flag or key, where that is constant.
	Setting model.Label = "setting"
	// NamedSetting labels a value that is looked up by its Name, apart from where its default is given.
	NamedSetting model.Label = "named setting"

	// DecodedSettings labels a struct whose fields are filled from viper's keys. Its Name is their prefix.
	DecodedSettings model.Label = "decoded settings"
	// SettingOverride has the name of one of viper's keys, and a value that wins over all others.
	SettingOverride model.EventKind = "setting override"
	// SettingDefault has the name of a string setting that can be looked up, and its default.
	SettingDefault model.EventKind = "setting default"
	// Switch declares a boolean flag. It has the flag's name and its usage text.
	Switch model.EventKind = "switch"

	pflag = "github.com/spf13/pflag"
	Viper = "github.com/spf13/viper"
)

var flagTable = Table{
	Calls: slices.Concat(
		flagCalls("flag", false), flagCalls(pflag, false), flagCalls(pflag, true),
		kingpinCalls("github.com/alecthomas/kingpin/v2"), kingpinCalls("gopkg.in/alecthomas/kingpin.v2"),
		[]Call{
			{
				Names:   slices.Concat(In(Viper, "Set"), In(Viper+".Viper", "Set")),
				Effects: does(model.Emits(SettingOverride, model.Arg(0), model.Arg(1).Deref())),
			},
			{
				Names:   slices.Concat(In(Viper, "Unmarshal", "UnmarshalExact"), In(Viper+".Viper", "Unmarshal", "UnmarshalExact")),
				Effects: does(model.Stores(model.Arg(0), model.AnyOf(model.Arg(0).Deref(), model.Unknown(DecodedSettings)))),
			},
			{
				Names:   slices.Concat(In(Viper, "UnmarshalKey"), In(Viper+".Viper", "UnmarshalKey")),
				Effects: does(model.Stores(model.Arg(1), model.AnyOf(model.Arg(1).Deref(), model.Unknown(DecodedSettings, model.Arg(0))))),
			},
			{
				Names:   slices.Concat(In(Viper, "SetDefault"), In(Viper+".Viper", "SetDefault")),
				Effects: does(model.Emits(SettingDefault, model.Arg(0), model.Arg(1).Deref())),
			},
			{
				Names:   slices.Concat(In(Viper, "GetString"), In(Viper+".Viper", "GetString"), In(pflag+".FlagSet", "GetString")),
				Effects: does(model.Returns(0, model.Unknown(NamedSetting, model.Arg(0)))),
			},
			{
				Names: In("k8s.io/component-base/config/options", "BindLeaderElectionFlags"),
				Effects: bindsFields(model.Arg(0), "LeaderElect", "ResourceLock", "ResourceName", "ResourceNamespace",
					"LeaseDuration.Duration", "RenewDeadline.Duration", "RetryPeriod.Duration"),
			},
		}),
}

// DeclaresFlag reports whether a function of this name takes the name of a new boolean flag first.
func DeclaresFlag(function string) bool {
	return function == "Bool" || function == "BoolP" || function == "Flag"
}

// flagCalls models the declarations of flag and pflag: ([pointer,] name, [shorthand,] default, usage).
func flagCalls(path string, shorthand bool) []Call {
	suffix, skip := "", 0
	if shorthand {
		suffix, skip = "P", 1
	}
	names := func(name string) []string {
		return slices.Concat(In(path, name+suffix), In(path+".FlagSet", name+suffix))
	}
	value := func(name int) model.Expr {
		return model.AnyOf(model.Arg(name+skip+1), model.Unknown(Setting, model.Arg(name)))
	}
	var calls []Call
	for _, kind := range []string{"String", "Bool", "Duration"} {
		calls = append(calls,
			Call{Names: names(kind), Effects: does(model.Returns(0, model.New("", value(0))))},
			Call{Names: names(kind + "Var"), Effects: does(model.Stores(model.Arg(0), value(1)))})
	}
	return append(calls,
		Call{Names: names("String"), Effects: does(model.Emits(SettingDefault, model.Arg(0), model.Arg(skip+1)))},
		Call{Names: names("Bool"), Effects: does(model.Emits(Switch, model.Arg(0), model.Arg(skip+2)))},
		Call{Names: names("BoolVar"), Effects: does(model.Emits(Switch, model.Arg(1), model.Arg(skip+3)))})
}

// kingpinCalls models chains such as Flag(name, usage).Default(text).String().
func kingpinCalls(path string) []Call {
	clause := model.Receiver().Whole()
	chosen := model.Unknown(Setting, clause.Load("$name"))
	text := model.AnyOf(clause.Load("$default"), chosen)
	declares := model.Emits(Switch, clause.Load("$name"), clause.Load("$usage"))
	return []Call{
		{
			Names:   slices.Concat(In(path, "Flag"), In(path+".flagGroup", "Flag")),
			Effects: does(model.Returns(0, model.New("", model.Nothing().With("$name", model.Arg(0)).With("$usage", model.Arg(1))))),
		},
		{
			Names:   In(path+".FlagClause", "Default"),
			Effects: does(model.Stores(clause.Address("$default"), model.Arg(0).Elements()), model.Returns(0, model.Receiver())),
		},
		{
			Names:   In(path+".FlagClause", "Envar", "OverrideDefaultFromEnvar", "NoEnvar", "PlaceHolder", "Hidden", "Required", "Short"),
			Effects: does(model.Returns(0, model.Receiver())),
		},
		{Names: In(path+".parserMixin", "String"), Effects: does(model.Returns(0, model.New("", text)))},
		{Names: In(path+".parserMixin", "StringVar"), Effects: does(model.Stores(model.Arg(0), text))},
		{
			Names:   []string{path + ".FlagClause.Bool", path + ".parserMixin.Bool"},
			Effects: does(model.Returns(0, model.New("", chosen)), declares),
		},
		{Names: In(path+".parserMixin", "BoolVar"), Effects: does(model.Stores(model.Arg(0), chosen), declares)},
	}
}

// bindsFields makes each field a flag whose default is the value that it holds.
func bindsFields(pointer model.Expr, paths ...string) []model.Effect {
	var effects []model.Effect
	for _, path := range paths {
		effects = append(effects, model.Stores(pointer.Address(path), model.AnyOf(pointer.Load(path), model.Unknown(Setting))))
	}
	return effects
}
