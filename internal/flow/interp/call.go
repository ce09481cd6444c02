package interp

import (
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/instantiate"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/modelrun"
	"github.com/kubevet/kubevet/internal/flow/records"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

func (it *interpreter) newCall(common *ssa.CallCommon) (c *frame.Call, static bool) {
	c = &frame.Call{Common: common, Args: it.valuesOf(common.Args)}
	// A generic callee may call an argument's methods, which no conversion to an interface announces.
	if callee := common.StaticCallee(); callee != nil && len(callee.TypeArgs()) > 0 {
		for i, arg := range common.Args {
			isPointer := !typetable.IsBoxed(arg.Type()) && !types.IsInterface(arg.Type())
			if a := c.Args[i].Only(); isPointer && a != nil && a.TypeName == "" {
				a.NoteType(it.Program.Types.NameOf(arg.Type()))
			}
		}
	}
	c.Callee, static = it.Program.StaticCallee(common)
	c.Signature, c.HasReceiver = common.Signature(), c.Receiver != nil
	switch {
	case common.IsInvoke():
		c.ReceiverValue = it.Value(common.Value)
	case c.HasReceiver:
		c.ReceiverValue, c.Args = c.Args[0], c.Args[1:]
	}
	return c, static
}

func (it *interpreter) callInstruction(common *ssa.CallCommon) []domain.Value {
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return []domain.Value{it.builtin(builtin.Name(), common.Args)}
	}
	c, static := it.newCall(common)
	return it.perform(c, it.Value(common.Value), static)
}

// perform makes a call that an instruction spells out. function is the value called, if it is not static.
func (it *interpreter) perform(c *frame.Call, function domain.Value, static bool) []domain.Value {
	if c.HasReceiver {
		if name := it.Program.Types.NameOf(c.Receiver); name != "" && it.Program.Library.WatchesReceiver(name) {
			it.Emit(&summary.Event{Kind: model.Invoke, Name: model.BareName(c.Name), Owner: name, Args: []domain.Value{c.ReceiverValue}})
		}
	}
	switch {
	case !static:
		return it.dispatch(function, "", c)
	case !c.Common.IsInvoke():
		return it.callNamed(c, nil)
	}
	method := c.Common.Method.Name()
	effects, modelled := it.Program.Model(c.Callee)
	if !modelled {
		return it.dispatch(c.ReceiverValue, method, c)
	}
	// The model of an interface does not say what the program's own implementations do besides.
	it.CallMaybe(it.implementers(c.ReceiverValue, method), method, c.Args)
	return it.runModel(effects, c)
}

// stops reports whether a call is of a function that never returns.
func (it *interpreter) stops(common *ssa.CallCommon) bool {
	traits := it.Blocks[it.Point.Block].Traits
	if len(traits) == 0 || common.StaticCallee() == nil && !common.IsInvoke() {
		return false
	}
	last := traits[len(traits)-1]
	return last.Point.Instruction == it.Point.Instruction && last.Traits&model.NeverReturns != 0
}

// callNamed calls a function, or the closure that bindings belong to.
func (it *interpreter) callNamed(c *frame.Call, closure *domain.Atom) []domain.Value {
	if effects, ok := it.Program.Model(c.Callee); ok {
		return it.runModel(effects, c)
	}
	s := it.Program.SummaryNamed(c.Name)
	if s == nil || it.skips(s) {
		if closure != nil {
			it.Escape(domain.Only(closure))
		}
		return it.callUnknown(c)
	}
	args := slices.Clone(c.Operands())
	args = args[:min(len(args), s.Arity)]
	for len(args) < s.Arity {
		args = append(args, domain.Only(it.Site(domain.Unknown, "", len(args)+1)))
	}
	if closure != nil {
		closure.Ran = closure.Ran || !it.Quiet
		for i := range s.Bindings {
			args = append(args, it.Universe.Field(it.Memory.At(it.Memory.Heap, closure), strconv.Itoa(i)))
		}
	}
	return it.applySummary(s, args)
}

// skips reports whether a callee counts as unknown. A costly one does for the last of a function's
// work, so that the function keeps what it has learned.
func (it *interpreter) skips(callee *summary.Function) bool {
	const fewObjects = 8
	if it.Universe.Work > it.Universe.Budget-it.Universe.Budget/4 && (len(callee.Calls) > 0 || len(callee.Stores) > fewObjects) {
		it.Program.NoteBound(it.Func, "work")
		return true
	}
	return it.shallow
}

func (it *interpreter) callUnknown(c *frame.Call) []domain.Value {
	it.Note(model.CallsUnknown)
	if effects, ok := it.Program.Library.Guess(c.Callee); ok {
		return it.runModel(effects, c)
	}
	results := it.runModel(nil, c)
	it.exposeArguments(c, exposure{it: it, kept: true})
	if c.HasReceiver && (c.Receiver == nil || it.mayLeadToObjects(c.Receiver)) {
		it.Escape(c.ReceiverValue)
	}
	return results
}

func (it *interpreter) exposeArguments(c *frame.Call, x exposure) {
	scalars := it.scalarArguments(c)
	for i, arg := range c.Args {
		if scalars&(1<<i) == 0 {
			x.expose(arg)
		}
	}
}

// scalarArguments has a bit for each argument that leads to no object.
func (it *interpreter) scalarArguments(c *frame.Call) uint32 {
	scalars := c.Scalars
	for i := 0; c.Signature != nil && i < c.Signature.Params().Len(); i++ {
		if t := c.Signature.Params().At(i).Type(); !it.mayLeadToObjects(t) {
			scalars |= 1 << i
		}
	}
	return scalars
}

func (it *interpreter) builtin(name string, args []ssa.Value) domain.Value {
	switch name {
	case "append":
		if !it.Program.Types.Follows(args[0].Type()) {
			break
		}
		elements := domain.Value{}
		for _, arg := range args {
			if more := it.Memory.Elements(it.Value(arg)); !more.IsZero() || len(more.Fields) > 0 {
				elements = it.Universe.Join(elements, more)
			}
		}
		slice := domain.Only(it.Allocate(""))
		it.Memory.Store(it.Universe.Address(slice, model.Element), elements)
		return slice
	case "delete":
		it.deleteEntry(args[0], args[1])
	case "clear":
		records.NoteAccess(it.Frame, model.Change, args[0], "")
	case "copy":
		records.NoteAccess(it.Frame, model.Change, args[0], "")
		if it.Program.Types.Follows(args[0].Type()) {
			it.Memory.Store(it.Universe.Address(it.Value(args[0]), model.Element), it.Memory.Elements(it.Value(args[1])))
		}
	case "close":
		it.Note(model.Closes)
	case "ssa:wrapnilchk":
		return it.Value(args[0])
	}
	return it.Universe.Anything
}

// runModel applies a model to a call, and returns the call's results.
func (it *interpreter) runModel(effects []model.Effect, c *frame.Call) []domain.Value {
	return modelrun.Apply(it.Frame, it, effects, c)
}

// applySummary does the same for a summary. The callee's own callbacks wait for the function's end.
func (it *interpreter) applySummary(s *summary.Function, args []domain.Value) []domain.Value {
	results, later := instantiate.Apply(it.Frame, it, s, args)
	if later != nil {
		it.awaitLater(later)
	}
	return results
}
