package models

import (
	"go/types"
	"slices"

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
		{Names: in(kube.ToolsCache, "NewStore", "NewIndexer"), Effects: does(model.Returns(0, model.Unknown(kube.OwnStore)))},
	},
	Assignments: handlerFields(),
	Guesses: []Shape{readsStore, byPrefix(map[string][]methodGroup{
		string(kube.Informer):                         informerMethods,
		kube.ToolsCache + ".SharedIndexInformer":      informerMethods,
		kube.ToolsCache + ".TypedSharedIndexInformer": informerMethods,
		kube.ToolsCache + ".Controller":               informerMethods,
		kube.ToolsCache + ".Store":                    storeMethods,
	})},
	Propagation: map[model.EventKind]model.Propagation{kube.Fill: model.PropagateAlways},
}

var storeMethods = []methodGroup{
	{[]string{"Add", "Update", "Replace"}, does(model.Emits(kube.Fill, model.Receiver(), model.Arg(0)), model.Escapes(model.Arg(0)))},
}

var informerMethods = []methodGroup{
	{[]string{"Run"}, does(runsInformer, wrapperUses)},
	methods(returnsSelf, "GetController"),
	methods(relies, "AddEventHandler", "AddTypedEventHandler", "GetStore", "GetIndexer", "GetTypedIndexer", "HasSynced"),
}

// handlerFields models the functions in client-go's handlers.
func handlerFields() map[string][]model.Effect {
	fields := map[string][]model.Effect{}
	add := func(name, role string) {
		fields[kube.ToolsCache+"."+name] = does(model.Emits(kube.Handle, model.Arg(0), model.Literal(role), model.Receiver()))
	}
	for owner, onDelete := range map[string]string{
		"ResourceEventHandlerFuncs": kube.OnDelete, "ResourceEventHandlerDetailedFuncs": kube.OnDelete,
		"TypedResourceEventHandlerFuncs": kube.OnTypedDelete,
	} {
		add(owner+".AddFunc", kube.OnEvent)
		add(owner+".UpdateFunc", kube.OnEvent)
		add(owner+".DeleteFunc", onDelete)
	}
	add("FilteringResourceEventHandler.FilterFunc", kube.AsFilter)
	return fields
}

var (
	storeTypes = in(kube.ToolsCache, "Store", "Indexer", "TypedIndexer", "MutationCache", "GenericLister", "GenericNamespaceLister")
	storeReads = []string{"Get", "GetByKey", "List", "Index", "ByIndex", "TypedIndex", "ByTypedIndex"}
)

// readsStore matches the methods that give out a store's own objects.
func readsStore(callee model.Callee) ([]model.Effect, bool) {
	if !slices.Contains(storeTypes, model.Qualifier(callee.Name)) || !slices.Contains(storeReads, model.BareName(callee.Name)) {
		return nil, false
	}
	label := kube.Stored
	if _, isList := callee.Signature.Results().At(0).Type().(*types.Slice); isList {
		label = kube.StoredList
	}
	return does(model.Returns(0, model.Unknown(label, model.Receiver()))), true
}
