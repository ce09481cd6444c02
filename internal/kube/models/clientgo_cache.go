package models

import (
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// cacheTable is of client-go's informers, reflectors and stores.
var cacheTable = Table{
	Calls: []Call{
		{Names: in(string(kube.Informer), "Run"), Effects: does(runsInformer, wrapperUses)},
		{Names: in(kube.ToolsCache, "NewReflector"), Effects: does(makes(kube.Reflector), model.Escapes(model.Arg(0), model.Arg(2)))},
		{Names: in(kube.ToolsCache, "NewNamedReflector"), Effects: does(makes(kube.Reflector), model.Escapes(model.Arg(1), model.Arg(3)))},
		{Names: in(string(kube.Reflector), "Run"), Effects: does(starts, model.Has(model.CallsUnknown))},
	},
	Guesses: []Shape{byPrefix(map[string][]methodGroup{
		string(kube.Informer):                         informerMethods,
		kube.ToolsCache + ".SharedIndexInformer":      informerMethods,
		kube.ToolsCache + ".TypedSharedIndexInformer": informerMethods,
		kube.ToolsCache + ".Controller":               informerMethods,
		kube.ToolsCache + ".Store":                    {methods(model.Emits(kube.Fill, model.Receiver()), "Add", "Update", "Replace")},
	})},
	Propagation: map[model.EventKind]model.Propagation{kube.Fill: model.PropagateAlways},
}

var informerMethods = []methodGroup{
	{[]string{"Run"}, does(runsInformer, wrapperUses)},
	methods(returnsSelf, "GetController"),
	methods(relies, "AddEventHandler", "AddTypedEventHandler", "GetStore", "GetIndexer", "GetTypedIndexer", "HasSynced"),
}
