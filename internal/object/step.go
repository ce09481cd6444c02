package object

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// An Action is a set of the things that a step may do.
type Action uint16

// The actions.
const (
	Change Action = 1 << iota
	Carry         // a field is set to the same field of another object
	Clear         // a field is set to zero, or to an empty map
	Read          // of nothing but scalars
	Copy          // any other read: the part may be saved, or sent by other means
	Escape        // code that is out of sight is given the part
	Own           // it is given owner references; the store itself is a Change beside this
	Fetch
	Create
	Update
	Patch  // by comparison with a base; any other patch is an Escape
	Upsert // CreateOrUpdate or CreateOrPatch

	Assign = Change | Carry | Clear
	Write  = Create | Update | Patch | Upsert
	Any    = ^Action(0)
)

// A Step is one thing that a function does with an object, itself or through its callees.
type Step struct {
	Action Action
	// Part is what is accessed, or what a write asks the server to store.
	Part Part
	// Field is the one of the object, or of its metadata, that is accessed.
	Field string
	// Pos is the statement of the function that leads to the step.
	Pos   token.Pos
	Event *summary.Event
	// IsSure says that the step is about no other object.
	IsSure bool
	// Refills says that the server's reply is decoded into the object, as controller-runtime does and a clientset does not.
	Refills bool
}

// Is reports whether the step does one of these things to one of these parts.
func (s Step) Is(actions Action, parts Part) bool { return s.Action&actions != 0 && s.Part&parts != 0 }

// Method returns the name of the function that makes a request.
func (s Step) Method() string { return model.BareName(s.Event.Name) }

// IsWith reports whether one statement leads to both steps.
func (s Step) IsWith(other Step) bool { return s.Event.Point.SameInstruction(other.Event.Point) }

// IsNow reports whether the step is over when its statement is, as against one in a callback or a goroutine.
func (s Step) IsNow() bool { return s.Event.Timing == summary.Now }

// IsCertain reports whether the step happens whenever its statement succeeds.
func (s Step) IsCertain() bool {
	if inner := s.Event.InCallee(); inner != nil && inner.Conditional {
		return false
	}
	return s.IsSure && s.IsNow() && !s.Event.InCallback
}

// Steps are some of an object's steps.
type Steps []Step

// Of returns those that do one of these things to one of these parts.
func (steps Steps) Of(actions Action, parts Part) Steps {
	return steps.Where(func(s Step) bool { return s.Is(actions, parts) })
}

// Has reports whether Of would return any.
func (steps Steps) Has(actions Action, parts Part) bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return s.Is(actions, parts) })
}

// Where returns those that pass a test.
func (steps Steps) Where(test func(Step) bool) (passed Steps) {
	for _, s := range steps {
		if test(s) {
			passed = append(passed, s)
		}
	}
	return passed
}

var accessActions = map[model.EventKind]Action{model.Change: Change, model.Carry: Carry, model.Clear: Clear, model.Look: Read, model.Take: Copy}

// accessStep describes an access whose subject lies at a path in the object.
func accessStep(e *summary.Event, prefix string) Step {
	s := Step{Action: accessActions[e.Kind]}
	s.Field, s.Part = fieldAt(strings.Trim(prefix+"."+e.Name, "."))
	if s.Action&Assign != 0 && s.Field == "" {
		s.Action = Carry // all of the object, or of its metadata, comes from elsewhere
	}
	return s
}

var writeActions = map[string]Action{
	"Create": Create, "Update": Update, "UpdateStatus": Update, "Patch": Patch, "CreateOrUpdate": Upsert, "CreateOrPatch": Upsert,
}

// objectEvents are the kinds of event whose subject is an API object.
var objectEvents = []model.EventKind{kube.Fetch, kube.Save, kube.SaveStatus, kube.SetOwners}

func objectStep(e *summary.Event) Step {
	switch e.Kind {
	case kube.SetOwners:
		return Step{Action: Own, Part: Metadata}
	case kube.Fetch:
		return Step{Action: Fetch, Part: Whole, Refills: refills(e)}
	}
	s, save := Step{Action: writeActions[model.BareName(e.Name)], Part: Whole &^ Status, Refills: refills(e)}, events.SaveOf(e)
	if e.Kind == kube.SaveStatus {
		s.Part = Status
	}
	isOtherSubresource := e.Kind == kube.SaveStatus && s.Refills && !save.Subresource.All(isStatusWriter)
	isOtherPatch := s.Action == Patch && !save.Patch.All(func(r domain.Ref) bool { return r.Label == kube.MergePatch })
	if s.Action == 0 || isOtherSubresource || isOtherPatch {
		s.Action, s.Part = Escape, Whole
	}
	return s
}

func refills(request *summary.Event) bool { return strings.HasPrefix(request.Name, kube.Runtime) }

func isStatusWriter(r domain.Ref) bool { return r.Label == kube.Subresource && r.Name == "status" }

// statementOf returns the innermost place on the way to an event that lies in the function's own text, as in a closure.
// A closure that the function calls with arguments is a helper like any other, and is not entered.
func statementOf(body *flow.FuncInfo, e *summary.Event) token.Pos {
	pos := token.Pos(max(e.Pos, 0))
	for _, hop := range append(e.Calls(), domain.Hop{Pos: e.Origin}) {
		if !isWrittenIn(body, hop.Pos) || token.Pos(hop.Pos) == pos {
			continue
		}
		if passesToClosure(body.Func, pos) {
			break
		}
		pos = token.Pos(hop.Pos)
	}
	return pos
}

// passesToClosure reports whether the call at pos, in a function or its literals, passes arguments to a function value.
func passesToClosure(fn *ssa.Function, pos token.Pos) bool {
	for call := range code.Calls(fn) {
		if call.Pos() == pos {
			isValue := call.Name == "" || call.Callee != nil && call.Callee.Parent() != nil
			return isValue && len(call.Common().Args) > 0
		}
	}
	return slices.ContainsFunc(fn.AnonFuncs, func(inner *ssa.Function) bool { return passesToClosure(inner, pos) })
}

func isWrittenIn(body *flow.FuncInfo, pos domain.Pos) bool {
	syntax := body.Func.Syntax()
	return syntax != nil && syntax.Pos() <= token.Pos(pos) && token.Pos(pos) < syntax.End()
}
