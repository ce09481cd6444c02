// Package kube says what client-go, controller-runtime and their companions do, as tables that
// the flow engine reads. Each file holds the table of one subject.
package kube

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// Import paths, and their prefixes, that many tables use.
const (
	clientGo          = "k8s.io/client-go/"
	apimachinery      = "k8s.io/apimachinery/pkg/"
	controllerRuntime = "sigs.k8s.io/controller-runtime"
	runtimePkg        = controllerRuntime + "/pkg/"
)

// A Table is what is known of one subject. Where several rows or tables match a call, it has the
// effects of them all.
type Table struct {
	Calls []Call
	// Made models the methods of objects that only models make.
	Made []Call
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
	// Fields have Read and Write events: "import/path.Type.Field", or "import/path.Type.*" for all.
	Fields []string
	// Receivers are the types whose method calls are Invoke events.
	Receivers []string
	// Channels says whether channels of an element type have events, and labels those that are made.
	Channels func(element types.Type) (model.Label, bool)
	// Constants are traced to their declarations, and kept as the defaults of fields.
	Constants   []string
	Propagation map[model.EventKind]model.Propagation
	// Imports are the packages whose importers, in other modules, are worth analysing for this subject.
	Imports []string
	// Words are identifiers that make a package in another module worth analysing.
	Words []string
}

// A Call models functions, methods or function variables, named as in flow.Callee.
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

// added are the tables of single rules.
var added []Table

// Add takes in a table that serves one rule, and lies in its folder. It must be called from an init function.
func Add(table Table) { added = append(added, table) }

// Tables returns all the tables.
func Tables() []Table {
	return append([]Table{
		standardTable, containerTable, commandTable, webhookTable, controllerTable, channelTable, configTable, electionTable, flagTable,
		objectTable, ownerTable, startTable, dependencyTable,
	}, added...)
}

// In qualifies the names of a package's members, or of a type's methods.
func In(qualifier string, names ...string) []string {
	qualified := make([]string, len(names))
	for i, name := range names {
		qualified[i] = qualifier + "." + name
	}
	return qualified
}

func does(effects ...model.Effect) []model.Effect { return effects }
