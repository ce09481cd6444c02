package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
)

const (
	// TriggerChan labels a channel of generic events.
	TriggerChan model.Label = "event channel"
	// Watch has a channel whose source a controller starts.
	Watch model.EventKind = "watch"

	// HandleChannel has the handler that a channel's source is made with.
	HandleChannel model.EventKind = "handle channel"
	// channelSource labels what the function source.Channel returns. It has the name and the field
	// of the struct that the function replaced, so one model serves both.
	channelSource = runtimePkg + "source.Channel"
)

var channelTable = Table{
	Calls: []Call{
		{
			Names:   In(runtimePkg+"source", "Channel"),
			Effects: does(model.Returns(0, model.New(channelSource, model.Nothing().With("Source", model.Arg(0)))), model.Emits(HandleChannel, model.Arg(1))),
			Only:    Versions{From: "v0.18"},
		},
		{
			Names:   In(runtimePkg+"source", "TypedChannel"),
			Effects: does(model.Returns(0, model.New(channelSource, model.Nothing().With("Source", model.Arg(0)))), model.Emits(HandleChannel, model.Arg(1))),
			Only:    Versions{From: "v0.19"},
		},
		{
			Names:   In(channelSource, "Start"),
			Effects: does(model.Emits(Watch, model.Receiver().Load("Source"))),
			Only:    Versions{Through: "v0.17"},
		},
	},
	Channels: func(element types.Type) (model.Label, bool) {
		name := model.TypeName(element)
		return TriggerChan, name == runtimePkg+"event.GenericEvent" || name == runtimePkg+"event.TypedGenericEvent"
	},
	Imports: []string{runtimePkg + "event", runtimePkg + "source"},
}
