package flow

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A call is a callee with the values that it is given.
type call struct {
	model.Callee
	common      *ssa.CallCommon // nil if the call came through a summary
	hasReceiver bool
	receiver    domain.Value
	args        []domain.Value
	// An unresolved call that is made has no signature. These stand for it: the results of an unknown
	// callee, and the fields of an unresolved call by the same names.
	standIns  []domain.Value
	scalars   uint32
	sweeps    bool
	inLiteral bool // it stands for a store that is part of a composite literal
}

func (c *call) resultCount() int {
	if c.Signature == nil {
		return len(c.standIns)
	}
	return c.Signature.Results().Len()
}

func (c *call) resultType(i int) string {
	if c.Signature == nil || i >= c.resultCount() || isInterface(c.Signature.Results().At(i).Type()) {
		return ""
	}
	return model.TypeName(c.Signature.Results().At(i).Type())
}

func (c *call) operands() []domain.Value {
	if c.hasReceiver {
		return append([]domain.Value{c.receiver}, c.args...)
	}
	return c.args
}

// operand returns the argument or receiver that a model names, if an instruction passes it to that very function.
func (c *call) operand(e model.Expr) ssa.Value {
	if c.common == nil {
		return nil
	}
	if _, isStatic := c.common.Value.(*ssa.Function); !isStatic {
		return nil
	}
	switch first := len(c.common.Args) - len(c.args); {
	case e.Op == model.OpReceiver && first == 1:
		return c.common.Args[0]
	case e.Op == model.OpArg && e.Index < len(c.args):
		return c.common.Args[first+e.Index]
	}
	return nil
}

// staticCallee names the function or interface method that a call spells out.
func (a *analyzer) staticCallee(common *ssa.CallCommon) (model.Callee, bool) {
	if common.IsInvoke() {
		return model.Callee{Name: a.objectName(common.Method), Package: model.PackagePath(common.Method), Signature: common.Signature(), Receiver: common.Value.Type()}, true
	}
	fn, ok := common.Value.(*ssa.Function)
	if !ok {
		return model.Callee{}, false
	}
	callee := model.Callee{Name: a.nameOf(fn), Signature: fn.Signature}
	if fn.Object() != nil {
		callee.Package = model.PackagePath(fn.Object())
	}
	if recv := fn.Signature.Recv(); recv != nil {
		callee.Receiver = recv.Type()
	}
	return callee, true
}

func (f *frame) newCall(common *ssa.CallCommon) (c *call, static bool) {
	c = &call{common: common, args: f.valuesOf(common.Args)}
	// A generic callee may call an argument's methods, which no conversion to an interface announces.
	if callee := common.StaticCallee(); callee != nil && len(callee.TypeArgs()) > 0 {
		for i, arg := range common.Args {
			if a := c.args[i].Only(); a != nil && a.TypeName == "" && !isBoxed(arg.Type()) && !types.IsInterface(arg.Type()) {
				a.NoteType(f.analyzer.types.typeName(arg.Type()))
			}
		}
	}
	c.Callee, static = f.analyzer.staticCallee(common)
	c.Signature, c.hasReceiver = common.Signature(), c.Receiver != nil
	switch {
	case common.IsInvoke():
		c.receiver = f.value(common.Value)
	case c.hasReceiver:
		c.receiver, c.args = c.args[0], c.args[1:]
	}
	return c, static
}

func (f *frame) callInstruction(common *ssa.CallCommon) []domain.Value {
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return []domain.Value{f.builtin(builtin.Name(), common.Args)}
	}
	c, static := f.newCall(common)
	return f.perform(c, f.value(common.Value), static)
}

// perform makes a call that an instruction spells out. function is the value called, if it is not static.
func (f *frame) perform(c *call, function domain.Value, static bool) []domain.Value {
	if c.hasReceiver {
		if name := f.analyzer.types.typeName(c.Receiver); name != "" && f.analyzer.library.WatchesReceiver(name) {
			f.emit(&summary.Event{Kind: model.Invoke, Name: model.BareName(c.Name), Owner: name, Args: []domain.Value{c.receiver}})
		}
	}
	switch {
	case !static:
		return f.dispatch(function, "", c)
	case !c.common.IsInvoke():
		return f.callNamed(c, nil)
	}
	method := c.common.Method.Name()
	effects, modelled := f.analyzer.model(c.Callee)
	if !modelled {
		return f.dispatch(c.receiver, method, c)
	}
	// The model of an interface does not say what the program's own implementations do besides.
	f.callMaybe(f.implementers(c.receiver, method), method, c.args)
	return f.runModel(effects, c)
}

// implementers returns the objects among v's alternatives whose types the program declares with that method.
func (f *frame) implementers(v domain.Value, method string) domain.Value {
	return v.Edit(func(r *domain.Ref) bool {
		return r.Kind == domain.Alloc && r.Label == "" && !f.analyzer.library.IsModelled(model.Qualifier(r.Type())) && f.analyzer.summaryNamed(r.Type()+"."+method) != nil
	})
}

// stops reports whether a call is of a function that never returns.
func (f *frame) stops(common *ssa.CallCommon) bool {
	traits := f.blocks[f.point.Block].traits
	if len(traits) == 0 || common.StaticCallee() == nil && !common.IsInvoke() {
		return false
	}
	last := traits[len(traits)-1]
	return last.point.Instruction == f.point.Instruction && last.traits&model.NeverReturns != 0
}

// callNamed calls a function, or the closure that bindings belong to.
func (f *frame) callNamed(c *call, closure *domain.Atom) []domain.Value {
	if effects, ok := f.analyzer.model(c.Callee); ok {
		return f.runModel(effects, c)
	}
	s := f.analyzer.summaryNamed(c.Name)
	if s == nil || f.skips(s) {
		if closure != nil {
			f.escape(domain.Only(closure))
		}
		return f.callUnknown(c)
	}
	args := slices.Clone(c.operands())
	args = args[:min(len(args), s.Arity)]
	for len(args) < s.Arity {
		args = append(args, domain.Only(f.made(domain.Unknown, "", len(args)+1)))
	}
	if closure != nil {
		closure.Ran = closure.Ran || !f.quiet
		for i := range s.Bindings {
			args = append(args, f.universe.Field(f.memory.at(f.memory.heap, closure), strconv.Itoa(i)))
		}
	}
	return f.applySummary(s, args)
}

// skips reports whether a callee counts as unknown. A costly one does for the last of a function's
// work, so that the function keeps what it has learned.
func (f *frame) skips(callee *summary.Function) bool {
	const fewObjects = 8
	if f.universe.Work > f.universe.Budget-f.universe.Budget/4 && (len(callee.Calls) > 0 || len(callee.Stores) > fewObjects) {
		f.analyzer.noteBound(f.fn, "work")
		return true
	}
	return f.shallow
}

func (f *frame) callUnknown(c *call) []domain.Value {
	f.note(model.CallsUnknown)
	if effects, ok := f.analyzer.library.Guess(c.Callee); ok {
		return f.runModel(effects, c)
	}
	results := f.runModel(nil, c)
	f.exposeArguments(c, exposure{frame: f, kept: true})
	if c.hasReceiver && (c.Receiver == nil || f.analyzer.types.follows(c.Receiver) && !isScalar(c.Receiver)) {
		f.escape(c.receiver)
	}
	return results
}

func (f *frame) exposeArguments(c *call, x exposure) {
	scalars := f.scalarArguments(c)
	for i, arg := range c.args {
		if scalars&(1<<i) == 0 {
			x.expose(arg)
		}
	}
}

// scalarArguments has a bit for each argument that leads to no object.
func (f *frame) scalarArguments(c *call) uint32 {
	scalars := c.scalars
	for i := 0; c.Signature != nil && i < c.Signature.Params().Len(); i++ {
		if t := c.Signature.Params().At(i).Type(); isScalar(t) || !f.analyzer.types.follows(t) {
			scalars |= 1 << i
		}
	}
	return scalars
}

func (f *frame) opaqueResult(c *call, i int) domain.Value {
	if c.Signature == nil {
		return c.standIns[i]
	}
	t := c.Signature.Results().At(i).Type()
	if !f.analyzer.types.follows(t) || code.IsBasic(t, types.IsNumeric|types.IsBoolean) {
		return f.universe.Anything
	}
	opaque := f.made(domain.Unknown, "", i)
	f.derive(opaque, c.receiver)
	for _, arg := range c.args {
		f.derive(opaque, arg)
	}
	if !isBoxed(t) {
		opaque.NoteType(c.resultType(i))
	}
	return domain.Only(opaque)
}

// dispatch calls each thing that a function value, or with a method's name a receiver, may be.
func (f *frame) dispatch(callee domain.Value, method string, c *call) []domain.Value {
	before := f.memory.heap
	var after domain.Heap
	var results []domain.Value
	outcomes := 0
	gather := func(values []domain.Value) {
		if outcomes++; outcomes == 1 {
			after, results = f.memory.heap, values
		} else {
			after, _ = f.memory.joinHeaps(after, f.memory.heap)
			for i := range min(len(results), len(values)) {
				results[i] = f.universe.Join(results[i], values[i])
			}
			results = append(results, values[min(len(results), len(values)):]...)
		}
		f.memory.heap = before
	}
	var pending, unknown domain.Value
	for _, r := range callee.Refs {
		switch resolved, closure := f.resolve(r, method, c); {
		case r.IsZero():
		case resolved != nil:
			f.noteCallee(c, resolved.Name)
			gather(f.callNamed(resolved, closure))
		case method != "" && r.TypeName != "" && r.TypeName != domain.AmbiguousType: // callers know no more than its type
			unknown.Refs = append(unknown.Refs, r)
		case (r.IsInput() || f.analyzer.isProgramVariable(r.Atom)) && f.callersMayKnow(c):
			pending.Refs = append(pending.Refs, r)
		default:
			unknown.Refs = append(unknown.Refs, r)
		}
	}
	if len(pending.Refs)+len(unknown.Refs) > 0 {
		f.noteCallee(c, "")
	}
	if len(pending.Refs) > 0 {
		gather(f.leaveUnresolved(pending, method, c))
	}
	if len(unknown.Refs) > 0 || outcomes == 0 {
		rest := *c
		if rest.hasReceiver, rest.receiver = method != "", unknown; method == "" {
			f.escapeRefs(unknown)
		}
		gather(f.callUnknown(&rest))
	}
	f.memory.heap = after
	if outcomes > 1 {
		f.forget(model.NeverReturns)
	}
	return results
}

// escapeRefs lets function values escape. Nothing can be written through them.
func (f *frame) escapeRefs(v domain.Value) {
	for _, r := range v.Refs {
		f.escaped.add(r.Atom, f.pos)
	}
}

// forget takes back traits of the current instruction that hold only for some of its callees.
func (f *frame) forget(traits model.Traits) {
	noted := f.recording().traits
	for i := len(noted) - 1; i >= 0 && noted[i].point.Instruction == f.point.Instruction; i-- {
		noted[i].traits &^= traits
	}
}

func (f *frame) callersMayKnow(c *call) bool {
	if f.memory.atRoot || c.Package != "" && f.analyzer.library.IsModelled(c.Package) {
		return false
	}
	_, guessed := f.analyzer.library.Guess(c.Callee)
	return !guessed || c.Receiver == nil
}

// resolve returns the call that calling r amounts to, if that is known.
func (f *frame) resolve(r domain.Ref, method string, c *call) (resolved *call, closure *domain.Atom) {
	known := *c
	known.hasReceiver = method != ""
	switch {
	case r.IsZero():
		return nil, nil
	case method != "":
		known.Name, known.receiver = cmp.Or(r.Type(), string(r.Label))+"."+method, domain.Value{Refs: []domain.Ref{r}}
		known.Package = model.Qualifier(r.Type())
		if _, modelled := f.analyzer.model(known.Callee); modelled {
			break
		}
		s := f.analyzer.methodSummary(r.Type(), method)
		if s == nil {
			return nil, nil
		}
		if known.Name = s.Name; s.ValueReceiver {
			known.receiver = f.memory.load(known.receiver)
		}
	case r.Kind == domain.Func:
		known.Name = r.Name
	case r.IsClosure():
		known.Name, closure = r.Name, r.Atom
	case r.Kind == domain.Alloc && r.Label != "":
		known.Name, known.hasReceiver, known.receiver = string(r.Label)+"."+model.CallMethod, true, domain.Value{Refs: []domain.Ref{r}}
	case r.Kind == domain.Deref && r.Parent.Kind == domain.Global && !f.analyzer.isProgramVariable(r.Atom):
		known.Name = r.Parent.Name
	default:
		return nil, nil
	}
	if method == "" && closure == nil {
		known.Package = model.Qualifier(known.Name)
	}
	return &known, closure
}

// variadic returns the variadic arguments of a call one by one, where it spells them out.
func (f *frame) variadic(c *call) []domain.Value {
	if len(c.args) == 0 {
		return nil
	}
	if c.common == nil || variadicArray(c.common) == nil {
		return []domain.Value{f.memory.elements(c.args[len(c.args)-1])}
	}
	var values []domain.Value
	for _, store := range variadicStores(variadicArray(c.common)) {
		values = append(values, f.value(store.Val))
	}
	return values
}

func (f *frame) builtin(name string, args []ssa.Value) domain.Value {
	switch name {
	case "append":
		if !f.analyzer.types.follows(args[0].Type()) {
			break
		}
		elements := domain.Value{}
		for _, arg := range args {
			if more := f.memory.elements(f.value(arg)); !more.IsZero() || len(more.Fields) > 0 {
				elements = f.universe.Join(elements, more)
			}
		}
		slice := domain.Only(f.allocate(""))
		f.memory.store(f.universe.Address(slice, model.Element), elements)
		return slice
	case "delete":
		f.deleteEntry(args[0], args[1])
	case "clear":
		f.noteAccess(model.Change, args[0], "")
	case "copy":
		f.noteAccess(model.Change, args[0], "")
		if f.analyzer.types.follows(args[0].Type()) {
			f.memory.store(f.universe.Address(f.value(args[0]), model.Element), f.memory.elements(f.value(args[1])))
		}
	case "close":
		f.note(model.Closes)
	case "ssa:wrapnilchk":
		return f.value(args[0])
	}
	return f.universe.Anything
}
