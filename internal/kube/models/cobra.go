package models

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// cobraTable says when cobra calls the code that it is given.
var cobraTable = Table{
	Calls: []Call{
		{Names: in(kube.CobraCommand, "SetContext", "ExecuteContext", "ExecuteContextC"), Effects: does(model.Stores(commandContext, model.Arg(0)))},
		{Names: in(kube.CobraCommand, "Context"), Effects: does(model.Returns(0, commandContext.Deref()))},
	},
	Shapes:      []Shape{commandMethod},
	Assignments: commandHooks(),
}

// commandContext is what any command's Context method returns. A program runs one command, which
// has the context of its parents.
var commandContext = model.Variable("cobra's context")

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
		hooks[kube.CobraCommand+".Run"+suffix] = does(kept, model.Afterwards(steps...))
		for _, name := range in(kube.CobraCommand, "PreRun"+suffix, "PostRun"+suffix) {
			hooks[name] = does(kept)
		}
		for _, name := range in(kube.CobraCommand, "PersistentPreRun"+suffix, "PersistentPostRun"+suffix) {
			hooks[name] = does(model.RunsLater(model.Arg(0), "", command), kept)
		}
	}
	return hooks
}

// commandMethod matches the methods of a command. None hands it to other code.
func commandMethod(callee model.Callee) ([]model.Effect, bool) {
	if callee.Receiver == nil || model.TypeName(callee.Receiver) != kube.CobraCommand {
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
	switch model.BareName(callee.Name) {
	case "Execute", "ExecuteC", "ExecuteContext", "ExecuteContextC":
		effects = append(effects, model.Has(model.CallsUnknown))
	}
	return effects, true
}
