// Package models says what libraries do, as tables that the flow engine reads. A file holds the table of one library, or of
// one part of a large one, and a function has one row. The files named terms have the pieces that several tables share.
package models

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// Short names for the import paths that many tables use.
const (
	clientGo          = kube.ClientGo
	apimachinery      = kube.APIMachinery
	metaPkg           = kube.MetaV1
	controllerRuntime = kube.Runtime
	runtimePkg        = kube.RuntimePkg
)

// A Table is what is known of one library. A call has the effects of its row, and then of each shape that matches it.
type Table struct {
	Calls []Call
	// Synthetic models the methods of objects that only models make.
	Synthetic []Call
	// Followed are the types, as "import/path.Type", whose other methods leave their receiver in sight.
	Followed []string
	// Shapes match calls by signature. Like Calls, they override what a function's code says.
	Shapes []Shape
	// Guesses match only calls whose code is out of sight. Arguments that none mentions escape.
	Guesses []Shape
	// Assignments model stores to fields: "import/path.Type.Field", or ".Field" in any struct.
	Assignments map[string][]model.Effect
	// Literals model the literals of struct types.
	Literals map[string]model.LiteralModel
	// ControlDependent are the kinds of event that say whether they depend on a test of their arguments.
	ControlDependent []model.EventKind
	// KeepContent are the kinds of event whose objects callers can read, even if they cannot reach them.
	KeepContent []model.EventKind
	// Fields have Read and Write events: "import/path.Type.Field", or "import/path.Type.*" for all.
	Fields []string
	// Receivers are the types whose method calls are Invoke events.
	Receivers []string
	// Channels says whether channels of an element type have events, and labels those that are made.
	Channels func(element types.Type) (model.Label, bool)
	// Constants are traced to their declarations, and have StoreConstant events.
	Constants   []string
	Propagation map[model.EventKind]model.Propagation
	// Imports are the packages whose importers, in other modules, are worth analysing.
	Imports []string
	// Words are identifiers that make a package in another module worth analysing.
	Words []string
}

// A Call models functions, methods or function variables, named as in model.Callee.
type Call struct {
	Names   []string
	Effects []model.Effect
	// Only names the library versions that have these, where not all supported ones do.
	Only Versions
}

// Versions is a range of a library's versions, such as "v0.15". An empty end is open.
type Versions struct{ From, Through string }

// A Shape returns the effects of the calls that it matches. Their Signature is not nil.
type Shape func(model.Callee) ([]model.Effect, bool)

// added are the tables that lie in rules' folders.
var added []Table

// Add takes in such a table. It must be called from an init function.
func Add(table Table) { added = append(added, table) }

// Tables returns all the tables. Where several shapes match a call, their effects come in this order.
func Tables() []Table {
	return append([]Table{
		standardTable, contextTable, flagTable, loggerTable, helperTable,
		generatedTable, informerTable, metaTable, apimachineryTable,
		restTable, electionTable, cacheTable, recorderTable, applyTable,
		controllerTable, predicateTable, managerTable, clientTable, controllerUtilTable, webhookTable, followerTable,
		componentBaseTable, openshiftTable, wranglerTable, cobraTable, urfaveTable, viperTable, kingpinTable,
	}, added...)
}

var in = kube.In

func does(effects ...model.Effect) []model.Effect { return effects }
