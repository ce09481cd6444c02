package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const recordPkg, eventsPkg = clientGo + "tools/record", clientGo + "tools/events"

// recorderTable is of client-go's two kinds of event broadcaster, and their recorders.
var recorderTable = Table{
	Calls: []Call{
		{Names: in(recordPkg, "NewBroadcaster", "NewBroadcasterWithCorrelatorOptions"), Effects: does(makes(kube.Broadcaster))},
		{Names: in(eventsPkg, "NewBroadcaster"), Effects: does(makes(kube.Broadcaster), model.Escapes(model.Arg(0)))},
		{Names: in(eventsPkg, "NewEventBroadcasterAdapter"), Effects: does(makes(kube.Broadcaster))},
		{Names: in(eventsPkg, "NewEventBroadcasterAdapterWithContext"), Effects: does(makes(kube.Broadcaster)), Only: Versions{From: "v0.30"}},
		// These only read the objects that they are given.
		{Names: in(recordPkg+".EventRecorder", "Event", "Eventf", "AnnotatedEventf")},
		{Names: in(eventsPkg+".EventRecorder", "Eventf"), Only: Versions{Through: "v0.28"}},
		{Names: in(clientGo+"tools/internal/events.EventRecorder", "Eventf"), Only: Versions{From: "v0.29"}},
	},
	Guesses: []Shape{byPrefix(map[string][]methodGroup{
		string(kube.Broadcaster):               broadcasterMethods,
		eventsPkg + ".EventBroadcaster":        broadcasterMethods,
		eventsPkg + ".EventBroadcasterAdapter": broadcasterMethods,
	})},
	Receivers: slices.Concat(
		in(recordPkg, "EventRecorder", "EventRecorderLogger"), in(eventsPkg, "EventRecorder"), in(clientGo+"tools/internal/events", "EventRecorder")),
}

var broadcasterMethods = []methodGroup{{[]string{"Start"}, does(starts, wrapperUses)}, methods(relies, "NewRecorder", "DeprecatedNewLegacyRecorder")}
