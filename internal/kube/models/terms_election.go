package models

import (
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file has the terms for configuring a lock.

type lockModel = kube.LockSettings[model.Expr]

// given stands for a setting that is always there.
var given = model.Literal("true")

func locks(l lockModel) model.Effect {
	return model.Emits(kube.Lock, l.Enabled, l.Namespace, l.Type, l.Identity, l.ID, l.Supplied, l.Fallback)
}

// takesLock reads a LeaseLock, alone or in a MultiLock, or one of the two that client-go had up to v0.23.
func takesLock(lock, enabled model.Expr) []model.Effect {
	return does(model.Emits(kube.LockTaken, lock), locks(lockModel{
		Enabled: enabled, ID: given, Identity: lock.Load("LockConfig.Identity"),
		Namespace: model.AnyOf(lock.Load("LeaseMeta.Namespace"), lock.Load("ConfigMapMeta.Namespace"), lock.Load("EndpointsMeta.Namespace"),
			lock.Load("Primary").Load("LeaseMeta.Namespace"), lock.Load("Secondary").Load("LeaseMeta.Namespace")),
	}))
}
