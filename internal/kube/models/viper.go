package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

var viperTable = Table{
	Calls: []Call{
		{Names: inViper("Set"), Effects: does(model.Emits(kube.SettingOverride, model.Arg(0), model.Arg(1).Deref()))},
		{Names: inViper("SetDefault"), Effects: does(model.Emits(kube.SettingDefault, model.Arg(0), model.Arg(1).Deref()))},
		{Names: inViper("GetString"), Effects: looksUp},
		{
			Names:   inViper("Unmarshal", "UnmarshalExact"),
			Effects: does(model.Stores(model.Arg(0), model.AnyOf(model.Arg(0).Deref(), model.Unknown(kube.DecodedSettings)))),
		},
		{
			Names:   inViper("UnmarshalKey"),
			Effects: does(model.Stores(model.Arg(1), model.AnyOf(model.Arg(1).Deref(), model.Unknown(kube.DecodedSettings, model.Arg(0))))),
		},
	},
}

// inViper names methods, and the functions that call them on the global instance.
func inViper(names ...string) []string {
	return slices.Concat(in(kube.Viper, names...), in(kube.Viper+".Viper", names...))
}
