package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
)

// NeedScheme has a scheme that a library function cannot do without.
const NeedScheme flow.EventKind = "need scheme"

// dependencyTable lists what a reconciler depends on. A method call on a nil one panics.
var dependencyTable = Table{
	Receivers: slices.Concat(
		in(runtimePkg+"client", "Client", "WithWatch", "Reader", "Writer", "StatusClient"),
		in(runtimePkg+"cache", "Cache"),
		in(clientGo+"kubernetes", "Interface", "Clientset"),
		in(clientGo+"dynamic", "Interface"),
		in(clientGo+"discovery", "DiscoveryInterface"),
		in(clientGo+"tools/record", "EventRecorder"),
		in(clientGo+"tools/events", "EventRecorder"),
		in(apimachinery+"runtime", "Scheme"),
		in(apimachinery+"api/meta", "RESTMapper"),
	),
	Calls: []Call{
		{
			Names: slices.Concat(in(controllerRuntime, "SetControllerReference"),
				in(runtimePkg+"controller/controllerutil", "SetControllerReference", "SetOwnerReference")),
			Effects: does(flow.Emits(NeedScheme, flow.Arg(2))),
		},
		{Names: in(runtimePkg+"client/apiutil", "GVKForObject"), Effects: does(flow.Emits(NeedScheme, flow.Arg(1)))},
	},
}
