package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
)

// The labels of the functions that the standard library makes.
const (
	constantFunc flow.Label = "function of sync.OnceValue"
	valuesFunc   flow.Label = "iterator of values"
	pairsFunc    flow.Label = "iterator of pairs"
)

// heldField of one of these containers is what it holds.
const heldField = "$held"

func holding(label flow.Label, value flow.Expr) flow.Effect {
	return flow.Returns(0, flow.New(label, flow.Nothing().With(heldField, value)))
}

func calling(label flow.Label) []string { return in(string(label), flow.CallMethod) }

var held = flow.Receiver().Load(heldField)

// containerTable holds what the standard library keeps values in, and runs functions with.
var containerTable = Table{
	Calls: []Call{
		{Names: in("sync.Once", "Do"), Effects: does(flow.RunsOnce(flow.Arg(0)))},
		{Names: in("sync", "OnceFunc"), Effects: does(flow.RunsOnce(flow.Arg(0)), holding(constantFunc, flow.Nothing()))},
		{Names: in("sync", "OnceValue", "OnceValues"), Effects: does(flow.Calls(flow.Arg(0)), holding(constantFunc, flow.Answer(0)))},
		{Names: in("slices", "Values"), Effects: does(holding(valuesFunc, flow.Arg(0).Elements()))},
		{Names: in("maps", "Values"), Effects: does(holding(valuesFunc, flow.Arg(0).Elements()))},
		{Names: slices.Concat(in("slices", "All", "Backward"), in("maps", "All")), Effects: does(holding(pairsFunc, flow.Arg(0).Elements()))},
		{
			Names:   slices.Concat(in("sync/atomic.Pointer", "Load", "Swap"), in("sync/atomic.Value", "Load", "Swap")),
			Effects: does(flow.Returns(0, held)),
		},
		{
			Names:   slices.Concat(in("sync/atomic.Pointer", "Store", "Swap"), in("sync/atomic.Value", "Store", "Swap")),
			Effects: does(flow.Stores(flow.Receiver().Address(heldField), flow.Arg(0))),
		},
		{
			// The new context is done when its parent is.
			Names: in("context", "WithValue"),
			Effects: does(flow.Emits(Heed, flow.Arg(0)),
				flow.Returns(0, flow.New("", flow.Arg(0).Deref().WithEntry(flow.Arg(1), flow.Arg(2))))),
		},
		{Names: in("context.Context", "Value"), Effects: does(flow.Returns(0, flow.Receiver().Deref().Entry(flow.Arg(0))))},
		{
			Names:   slices.Concat(in("sync.WaitGroup", "Go"), in(errgroup+".Group", "Go", "TryGo"), in(apimachinery+"util/wait.Group", "Start")),
			Effects: does(flow.RunsLater(flow.Arg(0), ""), flow.Has(flow.Spawns|flow.CallsUnknown)),
		},
	},
	Made: []Call{
		{Names: calling(constantFunc), Effects: does(flow.Returns(0, held))},
		{Names: calling(valuesFunc), Effects: does(flow.Runs(flow.Arg(0), held))},
		{Names: calling(pairsFunc), Effects: does(flow.Runs(flow.Arg(0), flow.Unknown(""), held))},
	},
}

const errgroup = "golang.org/x/sync/errgroup"
