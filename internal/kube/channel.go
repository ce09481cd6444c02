package kube

import "github.com/kubevet/kubevet/internal/flow/model"

// TriggerChan labels a channel of generic events.
const TriggerChan model.Label = "event channel"

const (
	// Watch has a channel whose source a controller starts.
	Watch model.EventKind = "watch"
	// WatchFor has a channel that a builder's controller watches. Then come whether its manager elects a leader, and
	// the options that may start the controller's sources on the other replicas too.
	WatchFor model.EventKind = "watch for a controller"
	// HandleChannel has the handler that a channel's source is made with.
	HandleChannel model.EventKind = "handle channel"
)
