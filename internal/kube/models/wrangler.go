package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const wrangler = "github.com/rancher/wrangler"

// wranglerTable is of Rancher's library, which runs client-go's election for its users.
var wranglerTable = Table{Calls: slices.Concat(wranglerCalls(wrangler), wranglerCalls(wrangler+"/v2"), wranglerCalls(wrangler+"/v3"))}

func wranglerCalls(module string) []Call {
	locksIn := func(namespace model.Expr) model.Effect {
		return locks(lockModel{Enabled: given, ID: given, Namespace: namespace, Fallback: model.Literal(kube.SystemNamespace)})
	}
	return []Call{
		{
			Names:   in(module+"/pkg/leader", "RunOrDie"),
			Effects: does(locksIn(model.Arg(1)), model.Escapes(model.Arg(3), model.Arg(4))),
		},
		{Names: in(module+"/pkg/leader", "NewManager"), Effects: does(locksIn(model.Arg(0)), model.Escapes(model.Arg(2)))},
	}
}
