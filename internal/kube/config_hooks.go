package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow"
)

// managerRunsHook matches a manager's constructor from v0.15, when it began to call NewClient
// with options that hold its own HTTP client.
func managerRunsHook(callee flow.Callee) ([]flow.Effect, bool) {
	if callee.Name != controllerRuntime+".NewManager" && callee.Name != runtimePkg+"manager.New" {
		return nil, false
	}
	if field, _, _ := types.LookupFieldOrMethod(callee.Signature.Params().At(1).Type(), false, nil, "Client"); field == nil {
		return nil, false
	}
	content := flow.Arg(0).Deref()
	config := flow.New("hook's config", content)
	own := flow.New("hook's client", flow.Nothing().With("Transport", builtFrom("transport", content)))
	options := flow.Unknown("").With("HTTPClient", flow.FirstSet(flow.Arg(1).Select("Client.HTTPClient"), own))
	return does(flow.Runs(flow.Arg(1).Select("NewClient"), config, options), flow.Escapes(config)), true
}

const newResourceLock = runtimePkg + "leaderelection.NewResourceLock"

// lockSetsTimeout matches that function since it has taken a renew deadline, from which it writes a
// timeout to the config that it is given.
func lockSetsTimeout(callee flow.Callee) ([]flow.Effect, bool) {
	if callee.Name != newResourceLock || !hasMember(callee.Signature.Params().At(2).Type(), "RenewDeadline") {
		return nil, false
	}
	return does(sets(flow.Arg(0), "Timeout")[0].If(flow.Arg(2).Select("RenewDeadline")), onConfig(UseConfig, flow.Arg(0))), true
}
