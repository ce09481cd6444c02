package lostwrite

import (
	"cmp"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
)

// parts is a set of the parts of an object that writes tell apart.
type parts uint8

const (
	payload parts = 1 << iota // the spec, or the data of a kind that has none
	metadata
	finalizers
	status
	whole = payload | metadata | finalizers | status
)

// partAt returns the part that a path of fields lies in. Names and what the server fills in lie in none.
func partAt(fields string) parts {
	first, rest, _ := strings.Cut(fields, ".")
	second, _, _ := strings.Cut(rest, ".")
	switch {
	case first == "":
		return whole
	case first == "Status":
		return status
	case first == "TypeMeta":
		return 0
	case first != "ObjectMeta":
		return payload
	}
	return map[string]parts{"": metadata | finalizers, "Labels": metadata, "Annotations": metadata, "OwnerReferences": metadata, "Finalizers": finalizers}[second]
}

// An event is what an instruction, or a function as a whole, does with one object.
type event struct {
	Changes parts `json:"c,omitempty"`
	// Reads are the parts that it looks at, and Loses those that go out of sight or are replaced.
	Reads parts `json:"r,omitempty"`
	Loses parts `json:"l,omitempty"`
	// Sends are the parts that an Update or a Patch at Sent asks to store. Wipes says that its reply surely overwrites the object.
	Sends parts            `json:"s,omitempty"`
	Sent  *inventory.Place `json:"a,omitempty"`
	Wipes bool             `json:"w,omitempty"`
}

// A summary has the event of each parameter that is an object, and the parts that are set in a new one that it returns.
type summary struct {
	Params map[int]event `json:"p,omitempty"`
	Fills  parts         `json:"f,omitempty"`
}

type summaries = wiring.Summaries[summary]

var summarised = wiring.NewSummary("lostwrite", summarise)

func summarise(all *summaries, fn *ssa.Function) (s summary) {
	for _, param := range fn.Params {
		if !api.IsObject(param.Type()) || !code.IsReference(param.Type()) {
			continue
		}
		if total := trackerOf(all, fn, param).total(); total.Loses != whole {
			if s.Params == nil {
				s.Params = map[int]event{}
			}
			s.Params[code.IndexOf(param)] = total
		}
	}
	if results := fn.Signature.Results(); results.Len() > 0 && api.IsObject(results.At(0).Type()) {
		for instruction := range code.Instructions(fn) {
			if exit, ok := instruction.(*ssa.Return); ok && code.Variable(code.Resolve(exit.Results[0])) != nil {
				s.Fills |= trackerOf(all, fn, exit.Results[0]).filledBefore(exit)
			}
		}
	}
	return s
}

// A tracker knows what each instruction of a function does with one object.
type tracker struct {
	*summaries
	fn     *ssa.Function
	object code.Path
	events map[ssa.Instruction]event
	order  []ssa.Instruction
}

func trackerOf(all *summaries, fn *ssa.Function, object ssa.Value) *tracker {
	t := &tracker{summaries: all, fn: fn, object: code.PathOf(object), events: map[ssa.Instruction]event{}}
	for instruction := range code.Instructions(fn) {
		if e := t.eventOf(instruction); e != (event{}) {
			t.events[instruction], t.order = e, append(t.order, instruction)
		}
	}
	return t
}

// within returns the path from the object to a value. For one that holds the object, it is empty.
func (t *tracker) within(v ssa.Value) (fields string, ok bool) {
	if v == nil {
		return "", false
	}
	path := code.PathOf(v)
	if path.Root != t.object.Root {
		// A closure is bound to the variable that holds the object.
		stores := code.StoresTo(v)
		return "", len(stores) == 1 && code.IsReference(stores[0].Val.Type()) && code.PathOf(stores[0].Val) == t.object
	}
	if fields, ok = strings.CutPrefix(path.Fields, t.object.Fields); ok {
		return fields, true
	}
	return "", strings.HasPrefix(t.object.Fields, path.Fields)
}

func (t *tracker) is(v ssa.Value) bool { return v != nil && code.PathOf(v) == t.object }

func (t *tracker) eventOf(instruction ssa.Instruction) (e event) {
	switch at := instruction.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.TypeAssert, *ssa.Extract, *ssa.Field, *ssa.Slice:
		return e
	case *ssa.UnOp:
		if fields, ok := t.within(at); ok && !code.IsReference(at.Type()) {
			if _, isBasic := at.Type().Underlying().(*types.Basic); isBasic {
				return event{Reads: partAt(fields)}
			}
			return event{Loses: partAt(fields)} // it may be saved, and put back
		}
		return e
	case *ssa.BinOp:
		if fields, ok := t.within(at.X); ok && fields != "" {
			return event{Reads: partAt(fields)}
		}
		return e
	case *ssa.MapUpdate:
		if fields, ok := t.within(at.Map); ok {
			return event{Changes: partAt(fields)}
		}
	case *ssa.Store:
		return t.storeEvent(at)
	case ssa.CallInstruction:
		call, _ := code.CallOf(at)
		return t.callEvent(call)
	}
	for _, operand := range instruction.Operands(nil) {
		if fields, ok := t.within(*operand); ok && code.IsReference((*operand).Type()) {
			e.Loses |= partAt(fields)
		}
	}
	return e
}

func (t *tracker) storeEvent(store *ssa.Store) (e event) {
	if fields, ok := t.within(store.Val); ok && code.IsReference(store.Val.Type()) && len(code.StoresTo(store.Addr)) != 1 {
		e.Loses = partAt(fields)
	}
	fields, ok := t.within(store.Addr)
	isPart := strings.Count(fields, ".") == 1
	switch {
	case !ok || fields == "" && t.is(store.Val):
	case fields == "", fields == "ObjectMeta.":
		e.Loses |= partAt(fields)
	case isPart && (fields == "Status." || fields == "Spec.") && (code.IsZero(store.Val) || strings.HasSuffix(code.PathOf(store.Val).Fields, fields)):
		e.Loses |= partAt(fields) // it is cleared or carried over on purpose
	default:
		e.Changes = partAt(fields)
	}
	return e
}

func (t *tracker) callEvent(call code.Call) (e event) {
	if request, ok := api.RequestOf(call); ok && t.is(request.Object) {
		if _, isPlain := call.CallInstruction.(*ssa.Call); !isPlain || request.Verb != api.Update && request.Verb != api.Patch || request.Verb == api.Patch && mergeBase(call) == nil {
			return event{Loses: whole}
		}
		return event{Sends: map[bool]parts{true: status, false: whole &^ status}[request.OfStatus], Sent: new(t.PlaceOf(call.Pos())), Wipes: request.Refills}
	}
	if target, field := api.ChangeOf(call); target != nil {
		if fields, ok := t.within(target); ok && field != "" {
			return event{Changes: partAt("ObjectMeta." + field + ".")}
		} else if ok {
			return event{Changes: partAt(fields)}
		}
		return e
	}
	for i, arg := range call.Args {
		fields, ok := t.within(arg)
		if !ok || !code.IsReference(arg.Type()) {
			continue
		}
		callee, _ := t.Of(call.Callee)
		below, isKnown := callee.Params[i]
		switch name, isGetter := strings.CutPrefix(call.Method, "Get"); {
		case isGetter && call.Package == api.MetaV1:
			e.Loses |= partAt("ObjectMeta." + name + ".")
		case call.Is(api.Client, "ObjectKeyFromObject"), call.OnlyReports(), isRecorder(call), call.Name == "len":
		case call.Is(api.ControllerUtil, "ContainsFinalizer"):
			e.Reads |= finalizers
		case call.Name == "append":
			e.Reads |= partAt(fields)
		case isKnown && t.is(arg) && call.Value() != nil && e == (event{}):
			e = below
		default:
			e.Loses |= partAt(fields)
		}
	}
	return e
}

func isRecorder(call code.Call) bool { return strings.HasSuffix(call.Owner, "EventRecorder") }

// mergeBase returns the object from which a Patch takes its difference, if that is in sight.
func mergeBase(patch code.Call) ssa.Value {
	if from, ok := code.CallOf(code.Resolve(patch.Arg(3))); ok && from.Is(api.Client, "MergeFrom", "StrategicMergeFrom", "MergeFromWithOptions") {
		return from.Arg(1)
	}
	return nil
}

// total is what a caller sees. Changes that the function has sent are judged there.
func (t *tracker) total() (total event) {
	for _, instruction := range t.order {
		e := t.events[instruction]
		total.Changes, total.Reads, total.Loses, total.Sends = total.Changes|e.Changes, total.Reads|e.Reads, total.Loses|e.Loses, total.Sends|e.Sends
		total.Sent, total.Wipes = cmp.Or(total.Sent, e.Sent), total.Wipes || e.Wipes && isOnEveryPath(instruction)
	}
	if total.Sends != 0 {
		total.Loses, total.Changes = total.Loses|total.Changes&^total.Sends, 0
	}
	return total
}

func isOnEveryPath(instruction ssa.Instruction) bool {
	for other := range code.Instructions(instruction.Parent()) {
		if _, isExit := other.(*ssa.Return); isExit && !code.Precedes(instruction, other) {
			return false
		}
	}
	return true
}

// filledBefore returns the parts that are set on every path to an instruction, also by what made the object.
func (t *tracker) filledBefore(at ssa.Instruction) (filled parts) {
	made := t.object.Root
	if part, ok := made.(*ssa.Extract); ok {
		made = part.Tuple
	}
	if call, ok := code.CallOf(made); ok && t.object.Fields == "" {
		maker, _ := t.Of(call.Callee)
		filled = maker.Fills
	}
	for _, instruction := range t.order {
		if code.Precedes(instruction, at) {
			filled |= t.events[instruction].Changes
		}
	}
	return filled
}
