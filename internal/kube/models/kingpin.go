package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

var kingpinTable = Table{Calls: slices.Concat(kingpinCalls("github.com/alecthomas/kingpin/v2"), kingpinCalls("gopkg.in/alecthomas/kingpin.v2"))}

// kingpinCalls models chains such as Flag(name, usage).Default(text).String().
func kingpinCalls(path string) []Call {
	clause := model.Receiver().Whole()
	chosen := model.Unknown(kube.Setting, clause.Load("$name"))
	text := model.AnyOf(clause.Load("$default"), chosen)
	declares := model.Emits(kube.Switch, clause.Load("$name"), clause.Load("$usage"))
	return []Call{
		{
			Names:   slices.Concat(in(path, "Flag"), in(path+".flagGroup", "Flag")),
			Effects: does(model.Returns(0, model.New("", model.Nothing().With("$name", model.Arg(0)).With("$usage", model.Arg(1))))),
		},
		{
			Names:   in(path+".FlagClause", "Default"),
			Effects: does(model.Stores(clause.Address("$default"), model.Arg(0).Elements()), model.Returns(0, model.Receiver())),
		},
		{
			Names:   in(path+".FlagClause", "Envar", "OverrideDefaultFromEnvar", "NoEnvar", "PlaceHolder", "Hidden", "Required", "Short"),
			Effects: does(model.Returns(0, model.Receiver())),
		},
		{Names: in(path+".parserMixin", "String"), Effects: does(model.Returns(0, model.New("", text)))},
		{Names: in(path+".parserMixin", "StringVar"), Effects: does(model.Stores(model.Arg(0), text))},
		{
			Names:   []string{path + ".FlagClause.Bool", path + ".parserMixin.Bool"},
			Effects: does(model.Returns(0, model.New("", chosen)), declares),
		},
		{Names: in(path+".parserMixin", "BoolVar"), Effects: does(model.Stores(model.Arg(0), chosen), declares)},
	}
}
