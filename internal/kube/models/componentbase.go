package models

import (
	"strconv"
	"time"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

var componentBaseTable = Table{
	Calls: []Call{
		{
			Names: in("k8s.io/component-base/config/v1alpha1", "RecommendedDefaultLeaderElectionConfiguration"),
			Effects: does(
				fills("LeaderElect", model.New("", given)),
				fills("ResourceLock", model.Literal("endpoints")),
				fills("LeaseDuration.Duration", duration(kube.DefaultLeaseDuration)),
				fills("RenewDeadline.Duration", duration(kube.DefaultRenewDeadline)),
				fills("RetryPeriod.Duration", duration(kube.DefaultRetryPeriod))),
		},
		{
			Names: in("k8s.io/component-base/config/options", "BindLeaderElectionFlags"),
			Effects: bindsFields(model.Arg(0), "LeaderElect", "ResourceLock", "ResourceName", "ResourceNamespace",
				"LeaseDuration.Duration", "RenewDeadline.Duration", "RetryPeriod.Duration"),
		},
	},
}

// fills gives a field of the first argument a value if it has none.
func fills(path string, value model.Expr) model.Effect {
	return model.Stores(model.Arg(0).Address(path), model.FirstSet(model.Arg(0).Load(path), value))
}

func duration(d time.Duration) model.Expr { return model.Literal(strconv.FormatInt(int64(d), 10)) }

// bindsFields makes each field a flag whose default is the value that it holds.
func bindsFields(pointer model.Expr, paths ...string) []model.Effect {
	var effects []model.Effect
	for _, path := range paths {
		effects = append(effects, model.Stores(pointer.Address(path), model.AnyOf(pointer.Load(path), model.Unknown(kube.Setting))))
	}
	return effects
}
