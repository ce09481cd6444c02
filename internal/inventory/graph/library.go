package graph

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// library spells out what a call does with its arguments, if its code is not read.
func (b *builder) library(c *call) {
	op := c.callee.Op
	switch op.Step {
	case api.Chains:
		if len(c.callee.Results) > 0 && c.args[0].reg != 0 {
			b.gives(0, b.as(c.args[0], c.target.Signature.Results().At(0).Type()))
		}
	case api.Passes:
		b.gives(0, b.as(c.arg(1), c.target.Signature.Results().At(0).Type()))
		return
	case api.PutsInContext:
		b.store(b.field(b.context(), b.contextKey(c, 2)), c.arg(3), 0)
		return
	case api.TakesFromContext:
		in := Instr{Op: Element, Shape: Reference, Args: []Reg{b.context()}, Text: strings.TrimPrefix(b.contextKey(c, 1), AnyKey)}
		b.gives(0, b.load(b.pure(in), c.arg(1).typ))
		return
	case api.Overwrites:
		if c.source != nil {
			b.overwrite(c.source.Args)
		}
		return
	case api.Decodes, api.DefinesFlag:
		b.fill(c)
	case api.BuildsManager, api.BuildsCluster:
		b.callNewClient(c)
	case api.GetsClient:
		b.effect(Instr{Op: Gives, Flags: Besides, Args: []Reg{b.load(b.field(c.args[0].reg, OwnClient), types.NewInterfaceType(nil, nil))}})
	case api.ListsTypes:
		b.listTypes(c)
		return
	case api.RunsBuilder:
		b.runBuilder(c)
	}
	if op.Refills && c.arg(op.Object).reg != 0 {
		b.effect(Instr{Op: Fill, Args: []Reg{c.args[op.Object].reg}})
	}
	if api.RunsCommands(c.target.Name) && c.source != nil {
		b.runCommands(code.Resolve(c.source.Args[0]))
	}
	if len(op.Through) > 0 {
		b.through(c)
	}
	if c.generic != nil && op.Class == api.Unknown && op.Step != api.Decodes {
		b.parametric(c)
		return
	}
	if op.Class == api.Unknown && c.target.Receiver != nil && op.Step == "" {
		b.keep(c)
	}
	b.escapeArguments(c)
}

// gives makes a value the result of the current call, in place of one of the library's own.
func (b *builder) gives(index int, value Reg) {
	in := Instr{Op: Gives, Args: []Reg{value}}
	if index > 0 {
		in.Text = strconv.Itoa(index)
	}
	if value != 0 {
		b.effect(in)
	}
}

// as returns a value in the form of another type, where a library converts it.
func (b *builder) as(value operand, to types.Type) Reg {
	switch {
	case value.reg == 0 || b.shapeOf(to) == Scalar:
		return 0
	case isInterface(to) && b.table.Category(value.typ).TellsKind():
		return b.box(value)
	}
	return value.reg
}

func (b *builder) context() Reg { return b.pure(Instr{Op: Global, Shape: Reference, Text: "|context"}) }

// contextKey tells the values of contexts apart by the types of their keys.
func (b *builder) contextKey(c *call, index int) string {
	if c.source == nil {
		return AnyKey
	}
	if c.op == Invoke || c.target.Receiver == nil {
		index--
	}
	if key, ok := c.source.Args[index].(*ssa.MakeInterface); ok && model.TypeName(key.X.Type()) != "" {
		return "[" + model.TypeName(key.X.Type()) + "]"
	}
	return AnyKey
}

func (b *builder) fill(c *call) {
	for i, arg := range c.args {
		_, isPointer := arg.typ.(*types.Pointer)
		isTarget := isPointer || arg.reg != 0 && isInterface(arg.typ)
		if i == 0 { // a receiver is the decoder, unless it is an object that decodes itself
			isTarget = arg.reg != 0 && b.table.Category(arg.typ).TellsKind()
		}
		if arg.reg != 0 && (isTarget || c.target.Package == "reflect") {
			b.effect(Instr{Op: Fill, Args: []Reg{arg.reg}})
		}
	}
}

// bindFlag treats a store to the Destination of one of urfave's flags as the call by which other parsers are given a variable.
func (b *builder) bindFlag(flag Reg, variable operand) {
	callee := &Callee{Name: api.Urfave + ".Destination", Package: api.Urfave, Op: api.Op{Class: api.Inert, Step: api.DefinesFlag}}
	b.at.call = b.effect(Instr{Op: Call, Args: []Reg{flag}, Callee: callee})
	b.effect(Instr{Op: Fill, Args: []Reg{variable.reg}})
	b.at.call = 0
}

// callNewClient calls the functions with which a program replaces the cache and the client of its manager.
func (b *builder) callNewClient(c *call) {
	options := c.arg(2)
	field, _, _ := types.LookupFieldOrMethod(options.typ, true, nil, "NewClient")
	if field == nil {
		return
	}
	b.apply(b.load(b.field(options.reg, "NewCache"), field.Type()), c.arg(1).reg, b.field(options.reg, "Cache"))
	result := c.target.Signature.Results().At(0).Type()
	args := []Reg{c.arg(1).reg, b.clientOptions(options)}
	manager := b.resultOf(c.reg, 0, result)
	if field.Type().Underlying().(*types.Signature).Params().Len() > 2 { // before v0.15, it was given the cache too
		args = slices.Insert(args, 0, manager)
	}
	made := b.apply(b.load(b.field(options.reg, "NewClient"), field.Type()), args...)
	b.store(b.field(manager, OwnClient), operand{b.resultOf(made, 0, result), result}, 0)
}

// ManagersCache is the text of what stands for a manager's cache in the options that its NewClient is given.
const ManagersCache = "the manager's cache"

// clientOptions returns what a manager gives its NewClient: a copy of the program's options, with a Cache and its Reader
// filled in. Without those, a store through that pointer would go nowhere.
func (b *builder) clientOptions(manager operand) Reg {
	given := b.field(manager.reg, "Client")
	client, _, _ := types.LookupFieldOrMethod(manager.typ, true, nil, "Client")
	if client == nil { // before v0.15
		return given
	}
	cache, _, _ := types.LookupFieldOrMethod(client.Type(), true, nil, "Cache")
	if cache == nil {
		return given
	}
	options, caching := b.new(client.Type()), b.new(code.Pointee(cache.Type()))
	reader := b.pure(Instr{Op: Outside, Shape: Reference, Text: ManagersCache})
	b.store(options, operand{given, client.Type()}, Initial)
	b.store(b.field(options, "Cache"), operand{caching, cache.Type()}, Initial)
	b.store(b.field(caching, "Reader"), operand{reader, types.NewInterfaceType(nil, nil)}, Initial)
	return options
}

// listTypes keeps what a builder of schemes is given. That of apimachinery is a list of functions.
func (b *builder) listTypes(c *call) {
	switch receiver := c.args[0]; {
	case c.target.Receiver == nil:
		b.gives(0, b.either(c.arg(1).typ, c.arg(1).reg, b.new(c.arg(1).typ)))
	case b.shapeOf(code.Pointee(receiver.typ)) == Reference:
		b.store(receiver.reg, c.arg(1), 0)
	case c.callee.Params[1] == "b": // another builder
		list := types.NewSlice(types.NewInterfaceType(nil, nil))
		b.store(b.field(receiver.reg, ListedTypes), operand{b.load(b.field(c.arg(1).reg, ListedTypes), list), list}, 0)
		b.gives(0, receiver.reg)
	default:
		b.store(b.field(receiver.reg, ListedTypes), c.arg(1), 0)
		b.gives(0, receiver.reg)
	}
}

func (b *builder) runBuilder(c *call) {
	list, t := c.args[0].reg, code.Pointee(c.args[0].typ)
	if field, _, _ := types.LookupFieldOrMethod(t, true, nil, "SchemeBuilder"); field != nil {
		list, t = b.field(list, field.Name()), field.Type()
	}
	scheme := c.arg(1).reg
	if len(c.args) == 1 {
		scheme = b.resultOf(c.reg, 0, c.target.Signature.Results().At(0).Type())
	}
	if functions, ok := t.Underlying().(*types.Slice); ok {
		b.apply(b.load(b.elements(b.load(list, t)), functions.Elem()), scheme)
	}
}

// keep lets a container of anything, such as a sync.Map, give back what it was given.
func (b *builder) keep(c *call) {
	kept := b.field(c.args[0].reg, "$any")
	for _, arg := range c.args[1:] {
		if arg.typ != nil && api.IsAny(arg.typ) {
			b.store(kept, arg, 0)
		}
	}
	if results := c.target.Signature.Results(); results.Len() > 0 && api.IsAny(results.At(0).Type()) && kept != 0 {
		in := Instr{Op: Gives, Flags: Besides, Args: []Reg{b.load(kept, results.At(0).Type())}}
		if strings.HasPrefix(c.target.Name, "sync.Map.") || c.target.Package == "sync/atomic" {
			in.Flags = 0 // nothing else fills it
		}
		b.effect(in)
	}
}

func (b *builder) escapeArguments(c *call) {
	how := Instr{}
	if c.callee.Op.Step == api.Reflects {
		how.Flags = Reflective
	}
	isWebhook := slices.Contains(c.callee.Results, api.Builder+".WebhookBuilder")
	for i, arg := range c.args {
		switch {
		case arg.reg == 0:
		case i == 0 && c.target.Package != "reflect" && b.shapeOf(arg.typ) == Reference && !isFunc(arg.typ):
		case isWebhook && i == c.callee.Op.Object:
			b.effect(Instr{Op: Escape, Args: []Reg{b.box(arg)}, Text: strings.Join(api.WebhookMethods, " ")})
		case c.target.Package == "reflect" && how.Flags == Reflective:
			b.effect(Instr{Op: Escape, Flags: Reflective, Args: []Reg{arg.reg}})
		case c.callee.Op.Step == api.Decodes && api.IsAny(arg.typ):
		default:
			b.escape(arg, how)
		}
	}
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// escape hands over the functions and interfaces in a value. Those in a library's struct were handed over when they were stored.
func (b *builder) escape(value operand, how Instr) {
	if value.reg == 0 || b.table.Category(value.typ).TellsKind() {
		return
	}
	switch t := code.CoreType(value.typ).(type) {
	case *types.Signature, *types.Interface:
		if b.shapeOf(value.typ) == Scalar {
			return
		}
		how.Op, how.Text = Escape, b.calledMethods(value.typ)
		if how.Text != "" {
			how.Flags &^= Reflective
		}
		if how.Args = slices.Clone(how.Args); how.Args == nil {
			how.Args = []Reg{0}
		}
		how.Args[0] = value.reg
		b.effect(how)
	case interface{ Elem() types.Type }:
		if _, isPointer := t.(*types.Pointer); !isPointer && b.mayHoldCode(t.Elem()) {
			b.escape(operand{b.load(b.elements(value.reg), t.Elem()), t.Elem()}, how)
		}
	}
}

func (b *builder) mayHoldCode(t types.Type) bool {
	return b.shapeOf(t) == Reference && (isFunc(t) || isInterface(t))
}

// calledMethods returns those of an interface that a library calls. The requests of a client are not among them: a row says which it makes.
func (b *builder) calledMethods(t types.Type) string {
	face, ok := t.Underlying().(*types.Interface)
	if !ok || face.Empty() || b.table.Category(t).TellsKind() {
		return ""
	}
	names := slices.Clone(api.OptionalMethods)
	for method := range face.Methods() {
		if op, _ := api.MethodOp(method.Name(), method.Signature()); op.Via != api.ViaRead && op.Via != api.ViaRuntime {
			names = append(names, method.Name())
		}
	}
	return strings.Join(names, " ")
}
