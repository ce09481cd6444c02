package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow"
)

const (
	// TriggerChan labels a channel of generic events.
	TriggerChan flow.Label = "event channel"
	// Watch has a channel whose source a controller starts.
	Watch flow.EventKind = "watch"

	// HandleChannel has the handler that a channel's source is made with.
	HandleChannel flow.EventKind = "handle channel"
	// channelSource labels what the function source.Channel returns. It has the name and the field
	// of the struct that the function replaced, so one model serves both.
	channelSource = runtimePkg + "source.Channel"
)

var channelTable = Table{
	Calls: []Call{
		{
			Names:   in(runtimePkg+"source", "Channel"),
			Effects: does(flow.Returns(0, flow.New(channelSource, flow.Nothing().With("Source", flow.Arg(0)))), flow.Emits(HandleChannel, flow.Arg(1))),
			Only:    Versions{From: "v0.18"},
		},
		{
			Names:   in(runtimePkg+"source", "TypedChannel"),
			Effects: does(flow.Returns(0, flow.New(channelSource, flow.Nothing().With("Source", flow.Arg(0)))), flow.Emits(HandleChannel, flow.Arg(1))),
			Only:    Versions{From: "v0.19"},
		},
		{
			Names:   in(channelSource, "Start"),
			Effects: does(flow.Emits(Watch, flow.Receiver().Load("Source"))),
			Only:    Versions{Through: "v0.17"},
		},
	},
	Channels: func(element types.Type) (flow.Label, bool) {
		name := flow.TypeName(element)
		return TriggerChan, name == runtimePkg+"event.GenericEvent" || name == runtimePkg+"event.TypedGenericEvent"
	},
	Imports: []string{runtimePkg + "event", runtimePkg + "source"},
}
