package kube

import "github.com/kubevet/kubevet/internal/flow/model"

const (
	// NeedScheme and NeedConfig have what a library function cannot do without.
	NeedScheme, NeedConfig model.EventKind = "need scheme", "need config"
	// Register has a reconciler that a builder completes, and what it holds at that moment.
	Register model.EventKind = "register"
)
