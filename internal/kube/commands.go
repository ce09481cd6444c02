package kube

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
)

// CobraCommand is the name of cobra's command type.
const CobraCommand = "github.com/spf13/cobra.Command"

// commandContext is what any command's Context method returns. A program runs one command, which
// has the context of its parents.
var commandContext = flow.Variable("cobra's context")

// commandTable says when cobra and urfave/cli call the code that they are given, and how the latter declares flags.
var commandTable = Table{
	Calls: []Call{
		{Names: in(CobraCommand, "SetContext", "ExecuteContext", "ExecuteContextC"), Effects: does(flow.Stores(commandContext, flow.Arg(0)))},
		{Names: in(CobraCommand, "Context"), Effects: does(flow.Returns(0, commandContext.Deref()))},
		{
			Names:   slices.Concat(in(urfave+".Context", "String", "GlobalString"), in(urfave+"/v2.Context", "String"), in(urfave+"/v3.Command", "String")),
			Effects: does(flow.Returns(0, flow.Unknown(NamedSetting, flow.Arg(0)))),
		},
	},
	Shapes:      []Shape{commandMethod},
	Assignments: commandHooks(),
	Literals: map[string]flow.LiteralModel{
		urfave + ".StringFlag": flagLiteral, urfave + ".DurationFlag": flagLiteral, urfave + ".BoolFlag": flagLiteral,
		urfave + "/v2.StringFlag": flagLiteral, urfave + "/v2.DurationFlag": flagLiteral, urfave + "/v2.BoolFlag": flagLiteral,
		urfave + "/v3.FlagBase": flagLiteral,
	},
}

const urfave = "github.com/urfave/cli"

// commandHooks runs a command's hooks in cobra's order, once the command has one to run. The
// persistent ones also run for subcommands, whose parents may have nothing to run.
func commandHooks() map[string][]flow.Effect {
	command, hooks := flow.Receiver(), map[string][]flow.Effect{}
	var steps []flow.Effect
	for _, name := range []string{"PersistentPreRun", "PreRun", "Run", "PostRun", "PersistentPostRun"} {
		steps = append(steps, flow.Calls(flow.FirstSet(command.Load(name+"E"), command.Load(name)), command))
	}
	for _, suffix := range []string{"", "E"} {
		kept := flow.Keeps(flow.Arg(0))
		hooks[CobraCommand+".Run"+suffix] = does(kept, flow.Afterwards(steps...))
		for _, name := range in(CobraCommand, "PreRun"+suffix, "PostRun"+suffix) {
			hooks[name] = does(kept)
		}
		for _, name := range in(CobraCommand, "PersistentPreRun"+suffix, "PersistentPostRun"+suffix) {
			hooks[name] = does(flow.RunsLater(flow.Arg(0), "", command), kept)
		}
	}
	return hooks
}

// commandMethod matches the methods of a command. None hands it to other code.
func commandMethod(callee flow.Callee) ([]flow.Effect, bool) {
	if callee.Receiver == nil || flow.TypeName(callee.Receiver) != CobraCommand {
		return nil, false
	}
	var effects []flow.Effect
	for i := range callee.Signature.Params().Len() {
		switch callee.Signature.Params().At(i).Type().Underlying().(type) {
		case *types.Signature:
			effects = append(effects, flow.RunsLater(flow.Arg(i), ""))
		case *types.Interface:
			effects = append(effects, flow.Escapes(flow.Arg(i)))
		}
	}
	if name := BareName(callee.Name); name == "Execute" || name == "ExecuteC" || name == "ExecuteContext" || name == "ExecuteContextC" {
		effects = append(effects, flow.Has(flow.CallsUnknown))
	}
	return effects, true
}

func flagLiteral([]string) []flow.Effect {
	name, value := flow.Arg(0).Select("Name"), flow.Arg(0).Select("Value")
	return does(
		flow.Stores(flow.Arg(0).Select("Destination"), flow.AnyOf(value, flow.Unknown(Setting, name))),
		flow.Emits(SettingDefault, name, value))
}
