package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow"
)

// managerRunsHooks matches a manager's constructor from v0.15, when it began to call NewClient and
// NewCache with options that hold its own HTTP client.
func managerRunsHooks(callee flow.Callee) ([]flow.Effect, bool) {
	if callee.Name != controllerRuntime+".NewManager" && callee.Name != runtimePkg+"manager.New" {
		return nil, false
	}
	if field, _, _ := types.LookupFieldOrMethod(callee.Signature.Params().At(1).Type(), false, nil, "Client"); field == nil {
		return nil, false
	}
	content := flow.Arg(0).Deref()
	config := flow.New("hook's config", content)
	own := flow.New("hook's client", flow.Nothing().With("Transport", builtFrom("transport", content)))
	runs := func(hook, options string) flow.Effect {
		httpClient := flow.FirstSet(flow.Arg(1).Select(options+".HTTPClient"), own)
		return flow.Runs(flow.Arg(1).Select(hook), config, flow.Unknown("").With("HTTPClient", httpClient))
	}
	return does(runs("NewClient", "Client"), runs("NewCache", "Cache"), flow.Escapes(config)), true
}
