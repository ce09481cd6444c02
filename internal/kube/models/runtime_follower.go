package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// followerTable says which channels are read only on the replica that leads.
var followerTable = Table{Shapes: []Shape{managerElects, builderOfManager, builderOptions, builderChannel}}

// A manager has the first two of these fields, and a builder has all three.
const (
	electsField             = "$elects"
	managerOnFollowersField = "$managerOnFollowers"
	onFollowersField        = "$onFollowers"
)

// onFollowers is zero unless a controller's options, or a manager's for its controllers, say where sources start.
func onFollowers(options model.Expr, t types.Type) model.Expr {
	set := []model.Expr{model.Nothing()}
	for _, field := range []string{"NeedLeaderElection", "EnableWarmup"} {
		if kube.HasMember(t, field) {
			set = append(set, options.Select(field))
		}
	}
	return model.AnyOf(set...)
}

func managerElects(callee model.Callee) ([]model.Effect, bool) {
	if !slices.Contains(managerConstructors, callee.Name) {
		return nil, false
	}
	forControllers, _, _ := types.LookupFieldOrMethod(callee.Signature.Params().At(1).Type(), false, nil, "Controller")
	if forControllers == nil {
		return nil, false
	}
	manager, options := model.Returned(0), model.Arg(1)
	return does(
		model.Stores(manager.Address(electsField), options.Select("LeaderElection")),
		model.Stores(manager.Address(managerOnFollowersField), onFollowers(options.Select("Controller"), forControllers.Type())),
	), true
}

func builderOfManager(callee model.Callee) ([]model.Effect, bool) {
	isLibrary := callee.Package == controllerRuntime || callee.Package == runtimePkg+"builder"
	if !isLibrary || !strings.HasSuffix(callee.Name, "ControllerManagedBy") {
		return nil, false
	}
	builder, manager := model.Returned(0), model.Arg(0)
	return does(
		model.Stores(builder.Address(electsField), manager.Load(electsField)),
		model.Stores(builder.Address(managerOnFollowersField), manager.Load(managerOnFollowersField)),
	), true
}

func builderOptions(callee model.Callee) ([]model.Effect, bool) {
	if !isBuilderMethod(callee, "WithOptions") {
		return nil, false
	}
	set := onFollowers(model.Arg(0), callee.Signature.Params().At(0).Type())
	return does(model.Stores(model.Receiver().Address(onFollowersField), set)), true
}

// builderChannel reads the builder afterwards, since its options may come after the watch.
func builderChannel(callee model.Callee) ([]model.Effect, bool) {
	if !isBuilderMethod(callee, "WatchesRawSource") {
		return nil, false
	}
	builder, channel := model.Receiver(), model.Arg(0).Load("Source")
	options := model.AnyOf(builder.Load(onFollowersField), builder.Load(managerOnFollowersField))
	return does(model.Afterwards(model.Emits(kube.WatchFor, channel, builder.Load(electsField), options)).If(channel)), true
}
