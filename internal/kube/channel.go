package kube

import "github.com/kubevet/kubevet/internal/flow/model"

// TriggerChan labels a channel of generic events.
const TriggerChan model.Label = "event channel"

const (
	// Watch has a channel whose source a controller starts.
	Watch model.EventKind = "watch"
	// HandleChannel has the handler that a channel's source is made with.
	HandleChannel model.EventKind = "handle channel"
)
