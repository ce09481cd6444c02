package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const pflag = "github.com/spf13/pflag"

// flagTable is of package flag, and of pflag, which extends it.
var flagTable = Table{
	Calls: slices.Concat(flagCalls("flag", false), flagCalls(pflag, false), flagCalls(pflag, true),
		[]Call{{Names: in(pflag+".FlagSet", "GetString"), Effects: looksUp}}),
}

var looksUp = does(model.Returns(0, model.Unknown(kube.NamedSetting, model.Arg(0))))

// flagCalls models the declarations: ([pointer,] name, [shorthand,] default, usage).
func flagCalls(path string, shorthand bool) []Call {
	suffix, skip := "", 0
	if shorthand {
		suffix, skip = "P", 1
	}
	names := func(name string) []string {
		return slices.Concat(in(path, name+suffix), in(path+".FlagSet", name+suffix))
	}
	value := func(name int) model.Expr {
		return model.AnyOf(model.Arg(name+skip+1), model.Unknown(kube.Setting, model.Arg(name)))
	}
	returns, stores := model.Returns(0, model.New("", value(0))), model.Stores(model.Arg(0), value(1))
	return []Call{
		{Names: names("String"), Effects: does(returns, model.Emits(kube.SettingDefault, model.Arg(0), model.Arg(skip+1)))},
		{Names: names("Bool"), Effects: does(returns, model.Emits(kube.Switch, model.Arg(0), model.Arg(skip+2)))},
		{Names: names("Duration"), Effects: does(returns)},
		{Names: names("BoolVar"), Effects: does(stores, model.Emits(kube.Switch, model.Arg(1), model.Arg(skip+3)))},
		{Names: slices.Concat(names("StringVar"), names("DurationVar")), Effects: does(stores)},
	}
}
