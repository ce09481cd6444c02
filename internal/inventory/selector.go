package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file reads the selectors of fields among the options of a list.

// A fieldTerm is one test of a selector. Its value is the field.
type fieldTerm struct {
	trace.Alt
	isNegated bool
	// isFixed says that every run of the call has it, whatever its client and its kind are.
	isFixed bool
}

// fieldTerms returns the tests that a List may be given.
func (c *collector) fieldTerms(call *link.Call) (terms []fieldTerm) {
	var options []*link.Object
	given := map[*link.Object][]fieldTerm{}
	c.optionsIn(call, func(option *link.Object, when cond.Cond) {
		for _, term := range c.termsOfOption(option) {
			term.When = term.When.And(when)
			options, given[option] = appendNew(options, option), append(given[option], term)
		}
	})
	for _, option := range options {
		// Each such option replaces the selector of those before it.
		isReplaced := slices.ContainsFunc(options, func(other *link.Object) bool {
			return other.Frame == option.Frame && slices.Index(options, other) > slices.Index(options, option)
		})
		for _, term := range given[option] {
			isWrittenThere := option.Frame == call.Frame && option.Guard == call.Guard && len(given[option]) == 1
			if term.isFixed = isWrittenThere && term.When.IsAlways(); !isReplaced {
				terms = append(terms, term)
			}
		}
	}
	return terms
}

// selectorFields has the options that are structs, each with its field for a selector.
var selectorFields = map[string]string{api.Client + ".MatchingFieldsSelector": "Selector", api.Client + ".ListOptions": "FieldSelector"}

func (c *collector) termsOfOption(option *link.Object) (terms []fieldTerm) {
	field := selectorFields[option.Type.Name()]
	for _, value := range c.t.Content(option) {
		switch {
		case option.Type.Name() == api.Client+".MatchingFields" && option.Flags&graph.Indirect != 0:
			terms = append(terms, c.termsOfSets(c.t.Content(value))...)
		case option.Type.Name() == api.Client+".MatchingFields":
			terms = append(terms, c.termsOfSets([]*link.Object{value})...)
		case field != "":
			c.eachIn([]*link.Object{c.t.Field(value, field)}, func(selector *link.Object, when cond.Cond) {
				for _, term := range c.termsOfSelector(selector, 0) {
					term.When = term.When.And(when)
					terms = append(terms, term)
				}
			})
		}
	}
	return terms
}

func (c *collector) termsOfSets(sets []*link.Object) (terms []fieldTerm) {
	for _, set := range sets {
		terms = append(terms, termsOn(c.t.Cell(c.t.Field(set, graph.Keys)), false)...)
	}
	return terms
}

func termsOn(fields []trace.Alt, isNegated bool) (terms []fieldTerm) {
	for _, field := range fields {
		terms = append(terms, fieldTerm{Alt: field, isNegated: isNegated})
	}
	return terms
}

// maxSelectorDepth bounds how far selectors are followed into those that they join.
const maxSelectorDepth = 3

func (c *collector) termsOfSelector(selector *link.Object, depth int) (terms []fieldTerm) {
	maker := selector.Call
	if maker == nil || maker.Callee == nil || maker.Callee.Package != api.Fields || depth > maxSelectorDepth {
		return termsOn(trace.Unknown, false)
	}
	switch name := maker.Name(); name {
	case "OneTermEqualSelector", "OneTermNotEqualSelector":
		return termsOn(c.t.Values(maker.Frame, maker.Arg(1)), name == "OneTermNotEqualSelector")
	case "SelectorFromSet":
		return c.termsOfSets(maker.Argument(1))
	case "AsSelector":
		return c.termsOfSets(maker.Argument(0))
	case "ParseSelector", "ParseSelectorOrDie":
		for _, text := range c.t.Values(maker.Frame, maker.Arg(1)) {
			terms = append(terms, parseTerms(text)...)
		}
		return terms
	case "AndSelectors":
		c.optionsIn(maker, func(part *link.Object, when cond.Cond) {
			for _, term := range c.termsOfSelector(part, depth+1) {
				term.When = term.When.And(when)
				terms = append(terms, term)
			}
		})
		return terms
	}
	return termsOn(trace.Unknown, false)
}

// parseTerms reads a selector's text, such as "a=b,c!=d". What is not known of it mostly lies in the values.
func parseTerms(selector trace.Alt) (terms []fieldTerm) {
	for test := range strings.SplitSeq(selector.Text(), ",") {
		field, _, hasSign := strings.Cut(test, "=")
		field, isNegated := strings.CutSuffix(field, "!")
		term := fieldTerm{Alt: trace.Alt{Value: cond.Text(field), When: selector.When}, isNegated: isNegated}
		if !hasSign || strings.Contains(field, trace.Hole) || strings.Contains(selector.Text(), `\`) {
			term.Value = unknown
		}
		terms = append(terms, term)
	}
	return terms
}
