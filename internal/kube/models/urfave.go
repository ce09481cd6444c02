package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const urfave = "github.com/urfave/cli"

var urfaveTable = Table{
	Calls: []Call{
		{
			Names:   slices.Concat(in(urfave+".Context", "String", "GlobalString"), in(urfave+"/v2.Context", "String"), in(urfave+"/v3.Command", "String")),
			Effects: looksUp,
		},
	},
	Literals: map[string]model.LiteralModel{
		urfave + ".StringFlag": flagLiteral, urfave + ".DurationFlag": flagLiteral, urfave + ".BoolFlag": flagLiteral,
		urfave + "/v2.StringFlag": flagLiteral, urfave + "/v2.DurationFlag": flagLiteral, urfave + "/v2.BoolFlag": flagLiteral,
		urfave + "/v3.FlagBase": flagLiteral,
	},
}

func flagLiteral([]string) []model.Effect {
	name, value := model.Arg(0).Select("Name"), model.Arg(0).Select("Value")
	return does(
		model.Stores(model.Arg(0).Select("Destination"), model.AnyOf(value, model.Unknown(kube.Setting, name))),
		model.Emits(kube.SettingDefault, name, value))
}
