package kube

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// CobraCommand is the name of cobra's command type.
const CobraCommand = "github.com/spf13/cobra.Command"

// commandContext is what any command's Context method returns. A program runs one command, which
// has the context of its parents.
var commandContext = model.Variable("cobra's context")

// commandTable says when cobra and urfave/cli call the code that they are given, and how the latter declares flags.
var commandTable = Table{
	Calls: []Call{
		{Names: In(CobraCommand, "SetContext", "ExecuteContext", "ExecuteContextC"), Effects: does(model.Stores(commandContext, model.Arg(0)))},
		{Names: In(CobraCommand, "Context"), Effects: does(model.Returns(0, commandContext.Deref()))},
		{
			Names:   slices.Concat(In(urfave+".Context", "String", "GlobalString"), In(urfave+"/v2.Context", "String"), In(urfave+"/v3.Command", "String")),
			Effects: does(model.Returns(0, model.Unknown(NamedSetting, model.Arg(0)))),
		},
	},
	Shapes:      []Shape{commandMethod},
	Assignments: commandHooks(),
	Literals: map[string]model.LiteralModel{
		urfave + ".StringFlag": flagLiteral, urfave + ".DurationFlag": flagLiteral, urfave + ".BoolFlag": flagLiteral,
		urfave + "/v2.StringFlag": flagLiteral, urfave + "/v2.DurationFlag": flagLiteral, urfave + "/v2.BoolFlag": flagLiteral,
		urfave + "/v3.FlagBase": flagLiteral,
	},
}

const urfave = "github.com/urfave/cli"

// commandHooks runs a command's hooks in cobra's order, once the command has one to run. The
// persistent ones also run for subcommands, whose parents may have nothing to run.
func commandHooks() map[string][]model.Effect {
	command, hooks := model.Receiver(), map[string][]model.Effect{}
	var steps []model.Effect
	for _, name := range []string{"PersistentPreRun", "PreRun", "Run", "PostRun", "PersistentPostRun"} {
		steps = append(steps, model.Calls(model.FirstSet(command.Load(name+"E"), command.Load(name)), command))
	}
	for _, suffix := range []string{"", "E"} {
		kept := model.Keeps(model.Arg(0))
		hooks[CobraCommand+".Run"+suffix] = does(kept, model.Afterwards(steps...))
		for _, name := range In(CobraCommand, "PreRun"+suffix, "PostRun"+suffix) {
			hooks[name] = does(kept)
		}
		for _, name := range In(CobraCommand, "PersistentPreRun"+suffix, "PersistentPostRun"+suffix) {
			hooks[name] = does(model.RunsLater(model.Arg(0), "", command), kept)
		}
	}
	return hooks
}

// commandMethod matches the methods of a command. None hands it to other code.
func commandMethod(callee model.Callee) ([]model.Effect, bool) {
	if callee.Receiver == nil || model.TypeName(callee.Receiver) != CobraCommand {
		return nil, false
	}
	var effects []model.Effect
	for i := range callee.Signature.Params().Len() {
		switch callee.Signature.Params().At(i).Type().Underlying().(type) {
		case *types.Signature:
			effects = append(effects, model.RunsLater(model.Arg(i), ""))
		case *types.Interface:
			effects = append(effects, model.Escapes(model.Arg(i)))
		}
	}
	if name := kinds.BareName(callee.Name); name == "Execute" || name == "ExecuteC" || name == "ExecuteContext" || name == "ExecuteContextC" {
		effects = append(effects, model.Has(model.CallsUnknown))
	}
	return effects, true
}

func flagLiteral([]string) []model.Effect {
	name, value := model.Arg(0).Select("Name"), model.Arg(0).Select("Value")
	return does(
		model.Stores(model.Arg(0).Select("Destination"), model.AnyOf(value, model.Unknown(Setting, name))),
		model.Emits(SettingDefault, name, value))
}
