package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// The labels of the functions that the standard library makes.
const (
	constantFunc model.Label = "function of sync.OnceValue"
	valuesFunc   model.Label = "iterator of values"
	pairsFunc    model.Label = "iterator of pairs"
)

// heldField of one of these containers is what it holds.
const heldField = "$held"

func holding(label model.Label, value model.Expr) model.Effect {
	return model.Returns(0, model.New(label, model.Nothing().With(heldField, value)))
}

func calling(label model.Label) []string { return In(string(label), model.CallMethod) }

var held = model.Receiver().Load(heldField)

// containerTable holds what the standard library keeps values in, and runs functions with.
var containerTable = Table{
	Calls: []Call{
		{Names: In("sync.Once", "Do"), Effects: does(model.RunsOnce(model.Arg(0)))},
		{Names: In("sync", "OnceFunc"), Effects: does(model.RunsOnce(model.Arg(0)), holding(constantFunc, model.Nothing()))},
		{Names: In("sync", "OnceValue", "OnceValues"), Effects: does(model.Calls(model.Arg(0)), holding(constantFunc, model.Answer(0)))},
		{Names: In("slices", "Values"), Effects: does(holding(valuesFunc, model.Arg(0).Elements()))},
		{Names: In("maps", "Values"), Effects: does(holding(valuesFunc, model.Arg(0).Elements()))},
		{Names: slices.Concat(In("slices", "All", "Backward"), In("maps", "All")), Effects: does(holding(pairsFunc, model.Arg(0).Elements()))},
		{
			Names:   slices.Concat(In("sync/atomic.Pointer", "Load", "Swap"), In("sync/atomic.Value", "Load", "Swap")),
			Effects: does(model.Returns(0, held)),
		},
		{
			Names:   slices.Concat(In("sync/atomic.Pointer", "Store", "Swap"), In("sync/atomic.Value", "Store", "Swap")),
			Effects: does(model.Stores(model.Receiver().Address(heldField), model.Arg(0))),
		},
		{
			// The new context is done when its parent is.
			Names: In("context", "WithValue"),
			Effects: does(model.Emits(Heed, model.Arg(0)),
				model.Returns(0, model.New("", model.Arg(0).Deref().WithEntry(model.Arg(1), model.Arg(2))))),
		},
		{Names: In("context.Context", "Value"), Effects: does(model.Returns(0, model.Receiver().Deref().Entry(model.Arg(0))))},
		{
			Names:   slices.Concat(In("sync.WaitGroup", "Go"), In(errgroup+".Group", "Go", "TryGo"), In(apimachinery+"util/wait.Group", "Start")),
			Effects: does(model.RunsLater(model.Arg(0), ""), model.Has(model.Spawns|model.CallsUnknown)),
		},
	},
	Made: []Call{
		{Names: calling(constantFunc), Effects: does(model.Returns(0, held))},
		{Names: calling(valuesFunc), Effects: does(model.Runs(model.Arg(0), held))},
		{Names: calling(pairsFunc), Effects: does(model.Runs(model.Arg(0), model.Unknown(""), held))},
	},
}

const errgroup = "golang.org/x/sync/errgroup"
