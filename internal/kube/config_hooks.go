package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// managerRunsHook matches a manager's constructor from v0.15, when it began to call NewClient
// with options that hold its own HTTP client.
func managerRunsHook(callee model.Callee) ([]model.Effect, bool) {
	if callee.Name != controllerRuntime+".NewManager" && callee.Name != runtimePkg+"manager.New" {
		return nil, false
	}
	if field, _, _ := types.LookupFieldOrMethod(callee.Signature.Params().At(1).Type(), false, nil, "Client"); field == nil {
		return nil, false
	}
	content := model.Arg(0).Deref()
	config := model.New("hook's config", content)
	own := model.New("hook's client", model.Nothing().With("Transport", builtFrom("transport", content)))
	options := model.Unknown("").With("HTTPClient", model.FirstSet(model.Arg(1).Select("Client.HTTPClient"), own))
	return does(model.Runs(model.Arg(1).Select("NewClient"), config, options), model.Escapes(config)), true
}

const newResourceLock = runtimePkg + "leaderelection.NewResourceLock"

// lockSetsTimeout matches that function since it has taken a renew deadline, from which it writes a
// timeout to the config that it is given.
func lockSetsTimeout(callee model.Callee) ([]model.Effect, bool) {
	if callee.Name != newResourceLock || !HasMember(callee.Signature.Params().At(2).Type(), "RenewDeadline") {
		return nil, false
	}
	return does(sets(model.Arg(0), "Timeout")[0].If(model.Arg(2).Select("RenewDeadline")), onConfig(UseConfig, model.Arg(0))), true
}
