package interp

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// dispatch calls each thing that a function value, or with a method's name a receiver, may be.
func (it *interpreter) dispatch(callee domain.Value, method string, c *frame.Call) []domain.Value {
	before := it.Memory.Heap
	var after domain.Heap
	var results []domain.Value
	outcomes := 0
	gather := func(values []domain.Value) {
		if outcomes++; outcomes == 1 {
			after, results = it.Memory.Heap, values
		} else {
			after, _ = it.Memory.JoinHeaps(after, it.Memory.Heap)
			for i := range min(len(results), len(values)) {
				results[i] = it.Universe.Join(results[i], values[i])
			}
			results = append(results, values[min(len(results), len(values)):]...)
		}
		it.Memory.Heap = before
	}
	var pending, unknown domain.Value
	for _, r := range callee.Refs {
		switch resolved, closure := it.resolve(r, method, c); {
		case r.IsZero():
		case resolved != nil:
			it.noteCallee(c, resolved.Name)
			gather(it.callNamed(resolved, closure))
		case method != "" && r.TypeName != "" && r.TypeName != domain.AmbiguousType: // callers know no more than its type
			unknown.Refs = append(unknown.Refs, r)
		case (r.IsInput() || it.Program.IsProgramVariable(r.Atom)) && it.callersMayKnow(c):
			pending.Refs = append(pending.Refs, r)
		default:
			unknown.Refs = append(unknown.Refs, r)
		}
	}
	if len(pending.Refs)+len(unknown.Refs) > 0 {
		it.noteCallee(c, "")
	}
	if len(pending.Refs) > 0 {
		gather(it.leaveUnresolved(pending, method, c))
	}
	if len(unknown.Refs) > 0 || outcomes == 0 {
		rest := *c
		if rest.HasReceiver, rest.ReceiverValue = method != "", unknown; method == "" {
			it.escapeRefs(unknown)
		}
		gather(it.callUnknown(&rest))
	}
	it.Memory.Heap = after
	if outcomes > 1 {
		it.Forget(model.NeverReturns)
	}
	return results
}

// noteCallee records a function that a dynamic call runs, or with "" that one is not known.
func (it *interpreter) noteCallee(c *frame.Call, name string) {
	if c.Common != nil && !slices.Contains(it.Callees[c.Common], name) {
		it.Callees[c.Common] = append(it.Callees[c.Common], name)
	}
}

// escapeRefs lets function values escape. Nothing can be written through them.
func (it *interpreter) escapeRefs(v domain.Value) {
	for _, r := range v.Refs {
		it.Escaped.Add(r.Atom, it.Pos)
	}
}

func (it *interpreter) callersMayKnow(c *frame.Call) bool {
	if it.Memory.AtRoot || c.Package != "" && it.Program.Library.IsModelled(c.Package) {
		return false
	}
	_, guessed := it.Program.Library.Guess(c.Callee)
	return !guessed || c.Receiver == nil
}

// resolve returns the call that calling r amounts to, if that is known.
func (it *interpreter) resolve(r domain.Ref, method string, c *frame.Call) (resolved *frame.Call, closure *domain.Atom) {
	known := *c
	known.HasReceiver = method != ""
	switch {
	case r.IsZero():
		return nil, nil
	case method != "":
		known.Name, known.ReceiverValue = cmp.Or(r.Type(), string(r.Label))+"."+method, domain.Value{Refs: []domain.Ref{r}}
		known.Package = model.Qualifier(r.Type())
		if _, modelled := it.Program.Model(known.Callee); modelled {
			break
		}
		s := it.Program.MethodSummary(r.Type(), method)
		if s == nil {
			return nil, nil
		}
		if known.Name = s.Name; s.ValueReceiver {
			known.ReceiverValue = it.Memory.Load(known.ReceiverValue)
		}
	case r.Kind == domain.Func:
		known.Name = r.Name
	case r.IsClosure():
		known.Name, closure = r.Name, r.Atom
	case r.Kind == domain.Alloc && r.Label != "":
		known.Name, known.HasReceiver, known.ReceiverValue = string(r.Label)+"."+model.CallMethod, true, domain.Value{Refs: []domain.Ref{r}}
	case r.Kind == domain.Deref && r.Parent.Kind == domain.Global && !it.Program.IsProgramVariable(r.Atom):
		known.Name = r.Parent.Name
	default:
		return nil, nil
	}
	if method == "" && closure == nil {
		known.Package = model.Qualifier(known.Name)
	}
	return &known, closure
}

// implementers returns the objects among v's alternatives whose types the program declares with that method.
func (it *interpreter) implementers(v domain.Value, method string) domain.Value {
	return v.Edit(func(r *domain.Ref) bool {
		isOwn := r.Kind == domain.Alloc && r.Label == "" && !it.Program.Library.IsModelled(model.Qualifier(r.Type()))
		return isOwn && it.Program.SummaryNamed(r.Type()+"."+method) != nil
	})
}
