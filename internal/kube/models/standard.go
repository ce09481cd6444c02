package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// standardTable is of the standard library, but for packages context and flag.
var standardTable = Table{
	Calls: []Call{
		{Names: in("cmp", "Or"), Effects: does(model.Returns(0, model.FirstSet()))},
		{Names: slices.Concat(in("slices", "Clip", "Grow"), in("strings", "TrimSpace")), Effects: does(model.Returns(0, model.Arg(0)))},
		{Names: slices.Concat(in("slices", "Clone"), in("maps", "Clone")), Effects: does(model.Returns(0, model.Arg(0).Copied()))},
		{Names: in("slices", "Compact", "Delete"), Effects: does(changesFirst, model.Returns(0, model.Arg(0)))},
		{Names: slices.Concat(in("slices", "Contains", "Index", "Equal"), in("reflect", "DeepEqual", "TypeOf"))},
		{Names: slices.Concat(in("slices", "Sort", "Reverse"), in("sort", "Strings")), Effects: does(changesFirst)},
		{
			Names: slices.Concat(in("slices", "SortFunc", "SortStableFunc", "DeleteFunc"), in("sort", "Slice", "SliceStable"),
				in("maps", "Copy", "DeleteFunc")),
			Effects: does(changesFirst, model.Escapes(model.Arg(0), model.Arg(1))),
		},
		{Names: in("sort", "Sort", "Stable"), Effects: does(changesFirst, model.Escapes(model.Arg(0)))},
		{Names: slices.Concat(in("slices", "Values"), in("maps", "Values")), Effects: does(holding(valuesFunc, model.Arg(0).Elements()))},
		{Names: slices.Concat(in("slices", "All", "Backward"), in("maps", "All")), Effects: does(holding(pairsFunc, model.Arg(0).Elements()))},
		{Names: in("encoding/json", "Marshal", "MarshalIndent"), Effects: encodes},

		{Names: in("sync.Once", "Do"), Effects: does(model.RunsOnce(model.Arg(0)))},
		{Names: in("sync", "OnceFunc"), Effects: does(model.RunsOnce(model.Arg(0)), holding(constantFunc, model.Nothing()))},
		{Names: in("sync", "OnceValue", "OnceValues"), Effects: does(model.Calls(model.Arg(0)), holding(constantFunc, model.Answer(0)))},
		{Names: in("sync.WaitGroup", "Add")},
		{Names: in("sync.WaitGroup", "Wait"), Effects: joins},
		{Names: in("sync/atomic", "StoreInt32", "StoreInt64", "StoreUint32", "StoreUint64"), Effects: setsFlag(model.Arg(0))},
		{Names: in("sync/atomic", "LoadInt32", "LoadInt64", "LoadUint32", "LoadUint64"), Effects: testsFlag(model.Arg(0))},
		{Names: atomicFlags("Store"), Effects: setsFlag(model.Receiver())},
		{Names: atomicFlags("Load"), Effects: testsFlag(model.Receiver())},
		{Names: in("sync.WaitGroup", "Go"), Effects: spawns},
		{Names: atomics("Load"), Effects: does(model.Returns(0, held))},
		{Names: atomics("Store"), Effects: does(model.Stores(model.Receiver().Address(heldField), model.Arg(0)))},
		{Names: atomics("Swap"), Effects: does(model.Returns(0, held), model.Stores(model.Receiver().Address(heldField), model.Arg(0)))},

		{Names: in("os", "Getenv", "LookupEnv"), Effects: does(model.Returns(0, model.Unknown(kube.Environment, model.Arg(0))))},
		{Names: in("os", "Exit"), Effects: does(model.Has(kube.Exits | model.NeverReturns))},
		{Names: in("time.Time", "UnixNano"), Effects: does(model.Has(kube.Generates))},
		{Names: in("time", "After", "NewTimer"), Effects: does(model.Has(kube.Expires))},
		{
			Names: slices.Concat(in("sync.WaitGroup", "Done"), in("os.Process", "Kill", "Signal"), in("os", "Remove", "WriteFile"),
				in("time.Ticker", "Stop"), in("time.Timer", "Stop")),
			Effects: does(model.Has(kube.Signals)),
		},

		{Names: in("net/http", "ListenAndServe"), Effects: does(model.Escapes(model.Arg(1)), lingers)},
		{Names: in("net/http", "ListenAndServeTLS"), Effects: does(model.Escapes(model.Arg(3)), lingers)},
		{Names: in("net/http.Server", "ListenAndServe", "ListenAndServeTLS"), Effects: does(model.Escapes(model.Receiver()), lingers)},
		{Names: in(kube.HTTPClientType, "CloseIdleConnections")},
	},
	Synthetic: []Call{
		{Names: calling(constantFunc), Effects: does(model.Returns(0, held))},
		{Names: calling(valuesFunc), Effects: does(model.Runs(model.Arg(0), held))},
		{Names: calling(pairsFunc), Effects: does(model.Runs(model.Arg(0), model.Unknown(""), held))},
	},
	Fields: []string{kube.HTTPClientType + ".Transport"},
}

var (
	spawns       = does(model.RunsLater(model.Arg(0), ""), model.Has(model.Spawns|model.CallsUnknown))
	joins        = does(model.Has(kube.Joins))
	lingers      = model.Has(model.Waits | model.Lingers)
	changesFirst = changes(model.Arg(0), "")
	encodes      = does(takes(model.Arg(0)), saves(kube.Encode, model.Arg(0)).If(model.Arg(0).Load(ownersPath)))
)

// The labels of the functions that the standard library makes.
const (
	constantFunc model.Label = "function of sync.OnceValue"
	valuesFunc   model.Label = "iterator of values"
	pairsFunc    model.Label = "iterator of pairs"
)

// heldField of one of these containers is what it holds.
const heldField = "$held"

var held = model.Receiver().Load(heldField)

func holding(label model.Label, value model.Expr) model.Effect {
	return model.Returns(0, model.New(label, model.Nothing().With(heldField, value)))
}

func calling(label model.Label) []string { return in(string(label), model.CallMethod) }

func atomics(method string) []string {
	return []string{"sync/atomic.Pointer." + method, "sync/atomic.Value." + method}
}

func atomicFlags(method string) (names []string) {
	for _, typeName := range in("sync/atomic", "Bool", "Int32", "Int64", "Uint32", "Uint64") {
		names = append(names, typeName+"."+method)
	}
	return names
}

func setsFlag(pointer model.Expr) []model.Effect {
	return does(model.Emits(kube.SetFlag, pointer.Whole()), model.Changes(pointer), model.Has(kube.SetsFlag))
}

// testsFlag counts as an unknown call, since code that tests a flag may go on to do anything.
func testsFlag(pointer model.Expr) []model.Effect {
	return does(model.Emits(kube.TestFlag, pointer.Whole()), model.Has(model.CallsUnknown))
}
