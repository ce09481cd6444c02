package object

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A PredicateTest picks predicates, by the name of the function or method that judges their updates, or of the
// package variable that holds them.
type PredicateTest func(name string) bool

// PredicateVariables names the package's variables that start with a predicate, or a list of them, which lets an
// update through only if one that passes the test does.
func PredicateVariables(pass *wiring.Pass, test PredicateTest) (names []string) {
	for _, body := range pass.Flow.Funcs {
		if body.Func.Synthetic != "package initializer" {
			continue
		}
		view := predicateView{body, test}
		for _, variable := range body.Variables() {
			if v := body.Final(domain.Only(variable)); v.All(func(r domain.Ref) bool { return view.requires(r.Atom) }) || view.listRequires(v) {
				names = append(names, variable.Name)
			}
		}
	}
	return names
}

type predicateView struct {
	body *flow.FuncInfo
	test PredicateTest
}

func partsOf(body *flow.FuncInfo, combined *domain.Atom) domain.Value {
	return known(body.Select(body.Final(domain.Only(combined)), kube.PartsField))
}

// known leaves out of a value what unknown code may have put there. The libraries that get predicates only call them.
func known(v domain.Value) domain.Value {
	return v.Edit(func(r *domain.Ref) bool { return r.Root.Kind != domain.Havoc && !r.IsLost() })
}

// requires reports whether a predicate lets an update through only if one that passes the test does.
func (p predicateView) requires(predicate *domain.Atom) bool { return p.requiresWithin(predicate, 0) }

// maxNesting bounds the walk through And and Or, which a loop can put inside themselves.
const maxNesting = 6

func (p predicateView) requiresWithin(predicate *domain.Atom, depth int) bool {
	inner := func(r domain.Ref) bool { return depth < maxNesting && p.requiresWithin(r.Atom, depth+1) }
	switch goType := predicate.Type(); {
	case predicate.Root.Kind == domain.Global:
		return p.test(predicate.Root.Name)
	case predicate.Label == kube.EventFilter:
		return hasWitness(partsOf(p.body, predicate).Edit(isSet), 0, inner)
	case predicate.Label == kube.AllPredicates:
		return p.someElement(partsOf(p.body, predicate), inner)
	case predicate.Label == kube.AnyPredicate:
		return p.elements(partsOf(p.body, predicate)).All(inner)
	case model.Qualifier(goType) == kube.RuntimePkg+"predicate" && strings.HasSuffix(goType, "Funcs"):
		functions := known(p.body.Select(p.body.Final(domain.Only(predicate)), "UpdateFunc"))
		// A variable's own content stands beside the function that it starts with.
		functions = functions.Edit(func(r *domain.Ref) bool { return r.Root.Kind != domain.Global })
		return functions.All(func(r domain.Ref) bool { return p.test(functionName(r.Atom)) })
	default:
		return goType != "" && p.test(goType+".Update")
	}
}

func isSet(r *domain.Ref) bool { return !r.IsZero() }

func (p predicateView) elements(list domain.Value) domain.Value {
	return p.body.Select(p.body.Final(list), model.Element)
}

func (p predicateView) listRequires(list domain.Value) bool {
	return p.someElement(list, func(r domain.Ref) bool { return p.requires(r.Atom) })
}

func (p predicateView) someElement(lists domain.Value, test func(domain.Ref) bool) bool {
	return hasWitness(lists, 0, func(list domain.Ref) bool {
		return hasWitness(known(p.elements(domain.Only(list.Atom))).Edit(isSet), list.Arrival(), test)
	})
}

// hasWitness reports whether an alternative passes a test. One that a call returns does not count if the call may
// also return one that fails, since the callee may pick by kind. The elements of a list that comes with the same
// call, at listArrival, are no alternatives.
func hasWitness(v domain.Value, listArrival domain.Pos, test func(domain.Ref) bool) bool {
	return slices.ContainsFunc(v.Refs, func(r domain.Ref) bool {
		if !test(r) {
			return false
		}
		isPicked := r.Kind == domain.Alloc && r.Arrival() != r.Pos && r.Arrival() != listArrival
		return !isPicked || !slices.ContainsFunc(v.Refs, func(other domain.Ref) bool {
			return (other.IsZero() || other.Arrival() == r.Arrival()) && !test(other)
		})
	})
}
