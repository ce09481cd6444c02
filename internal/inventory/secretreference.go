package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A SecretReference is a field of an object's spec that gives the namespace of a request for a Secret, with no test of it on the way.
type SecretReference struct {
	ObjectField
	// Statement is where the field is read.
	Statement
	Request Request `json:"request"`
	// IsValidated says that a webhook tests the field.
	IsValidated bool `json:"isValidated,omitempty"`
}

// SecretReferences returns those of the binary.
func (i *Inventory) SecretReferences() []SecretReference {
	c := i.c
	search := &referenceSearch{collector: c, tried: map[climbed]bool{}, tested: map[origin.Value][]origin.Origin{}}
	for _, f := range c.found {
		isOwn := f.Cluster == Own && f.call != nil && f.Via != api.ViaWatch && f.Via != api.ViaOwner
		if f.Resource != Secrets || !isOwn || c.IsCutShort {
			continue
		}
		var ok bool
		if search.statement, search.holder, search.path, ok = c.namespaceArgument(f.call); ok {
			search.request = f.Request
			search.climb(nil)
		}
	}
	return search.references
}

// Secrets is their resource.
var Secrets = Resource{Name: "secrets"}

// A referenceSearch tries the chains of calls that lead to each request. A test in one of them does not cover another.
type referenceSearch struct {
	*collector
	references []SecretReference
	tried      map[climbed]bool
	// tested has the fields of specs that go into each test.
	tested map[origin.Value][]origin.Origin

	// These are of the request that is being tried.
	request           Request
	statement, holder origin.Value
	path              []string
}

// climbed is a call that a field of an object has come through untested. One chain that leads there is as good as another.
type climbed struct {
	call  origin.Value
	field ObjectField
}

// climb lengthens a chain, whose innermost call is first, for as long as a field comes through it and through none of its tests.
func (s *referenceSearch) climb(chain []origin.Value) {
	outermost, stack := s.statement, origin.StackOf(chain)
	if len(chain) > 0 {
		outermost = chain[len(chain)-1]
	}
	if s.holder.Frame != s.statement.Frame {
		stack = nil
	}
	namespace := s.origins.Of(s.holder, stack, s.path...)
	var tests, guards []origin.Value
	for _, statement := range append([]origin.Value{s.statement}, chain...) {
		tests, guards = append(tests, s.origins.Deciders(statement)...), append(guards, s.origins.Guards(statement)...)
	}
	// Where more than its being set decides whether a field is taken, that may be the operator's permission.
	isDecision := func(test origin.Value) bool { return !origin.AsksIfSet(test) && !slices.Contains(guards, test) }
	var untested []origin.Origin
	for _, o := range namespace {
		at := climbed{outermost, s.fieldOf(o, nil)}
		isWitness := isOfSpec(o) && !o.IsRemote && o.At.ID != 0
		if !isWitness || s.isAssigned(o) || s.tried[at] || s.isListed(at.field) {
			continue
		}
		// The field may be read on no chain of calls to the request, as it is for a queue or a server in the same process.
		pickers, before := s.origins.Pickers(o), s.origins.Deciders(o.At)
		if !slices.ContainsFunc(pickers, isDecision) && !s.isTested(o, slices.Concat(tests, pickers, before)) {
			s.tried[at], untested = true, append(untested, o)
		}
	}
	if untested == nil {
		return
	}
	calls, hasOthers := s.callsTo(outermost.Frame)
	for _, o := range untested {
		if hasOthers {
			s.references = append(s.references, SecretReference{s.fieldOf(o, nil), s.statementAt(o.At.Site()), s.request, s.isValidated(o)})
		}
	}
	for _, call := range calls {
		s.climb(append(slices.Clip(chain), call))
	}
}

func isOfSpec(o origin.Origin) bool {
	return o.Class == origin.Field && strings.HasPrefix(o.Text, "Spec.") && !o.IsPresence
}

func (s *referenceSearch) isListed(field ObjectField) bool {
	return slices.ContainsFunc(s.references, func(r SecretReference) bool { return r.ObjectField == field })
}

func (s *referenceSearch) isTested(field origin.Origin, tests []origin.Value) bool {
	return slices.ContainsFunc(tests, func(test origin.Value) bool {
		if _, known := s.tested[test]; !known {
			influences := s.origins.Influences(test)
			all := slices.Concat(influences, s.consulted(influences))
			s.tested[test] = slices.DeleteFunc(all, func(o origin.Origin) bool { return !isOfSpec(o) })
		}
		return isAmong(field, s.tested[test])
	})
}

// consulted returns what goes into the requests whose answers are among some origins, as for a grant or an access review.
func (c *collector) consulted(origins []origin.Origin) (asked []origin.Origin) {
	var requests []*link.Call
	for _, o := range origins {
		if o.Class != origin.Field || o.Object == nil || c.fieldOf(o, nil).Kind == "Secret" {
			continue
		}
		for _, use := range o.Object.Uses {
			if use.Sends("Get", "List", "Create") {
				requests = appendNew(requests, use.Call)
			}
		}
		if o.Object.Call != nil {
			requests = appendNew(requests, o.Object.Call)
		}
	}
	for _, request := range requests {
		call, ok := c.origins.At(request.Site)
		for position := 1; ok && position < len(request.Args); position++ {
			// What an object held before it is read into is no part of the question.
			if position != request.Callee.Op.Object || request.Sends("Create") {
				asked = append(asked, c.origins.Of(call.Arg(position), nil)...)
			}
		}
	}
	return asked
}

// isAmong reports whether the value of a field, or of the reference that it is in, is one of some origins.
func isAmong(field origin.Origin, origins []origin.Origin) bool {
	return slices.ContainsFunc(origins, func(o origin.Origin) bool {
		return isOfSpec(o) && o.Type == field.Type && field.IsWithin(o.Text)
	})
}

// isValidated reports whether the validation of a webhook compares a field with the namespace of its object.
func (c *collector) isValidated(field origin.Origin) bool {
	var webhooks []*link.Frame
	for _, frame := range c.t.Frames {
		if name := model.BareName(frame.Name); name == "ValidateCreate" || name == "Handle" {
			webhooks = append(webhooks, frame)
		}
	}
	for frame := range link.Below(webhooks) {
		for test := range origin.Comparisons(frame) {
			origins := slices.Concat(c.origins.Compared(test)...)
			if isAmong(field, origins) && slices.ContainsFunc(origins, func(o origin.Origin) bool { return o.IsWithin("Namespace") }) {
				return true
			}
		}
	}
	return false
}
