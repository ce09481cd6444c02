package kube

import (
	"github.com/kubevet/kubevet/internal/flow/model"
)

// This file tells a lock that is only read from one that an election uses.

const (
	LockLabel model.Label = resourceLock + ".Interface"

	// Both events have a lock as their argument.
	LockRead  model.EventKind = "lock read"
	LockTaken model.EventKind = "lock taken"
)

var observerCalls = []Call{
	{Names: In(string(LockLabel), "Get"), Effects: does(model.Emits(LockRead, model.Receiver()))},
	{Names: In(string(LockLabel), "Describe", "Identity")},
}
