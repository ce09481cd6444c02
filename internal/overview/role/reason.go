package role

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file says why a rule is needed, and under which condition.

func (all *Roles) needOf(r inventory.Request) need {
	truth, _ := r.Truth(cond.Defaults)
	return need{Call: r.Call, At: all.Where(r.Place), request: r, truth: truth, manner: mannerOf(r), condition: conditionOf(r.When)}
}

// maxTerms bounds the ways to a request that a condition names.
const maxTerms = 2

// conditionOf says what it takes to make a request, if the defaults do not surely make it.
func conditionOf(when cond.Cond) string {
	terms := cond.WithNo(when, cond.Doubt)
	if terms.IsNever() {
		terms = when
	}
	var open cond.Cond
	for _, term := range terms {
		open = open.Or(cond.Cond{term.Open(cond.Defaults)})
	}
	clause := open[:min(len(open), maxTerms)].String()
	if clause == "" || open.String() == "" {
		return ""
	} else if len(open) > maxTerms {
		clause += ", or in other cases"
	}
	return "if " + clause
}

func mannerOf(r inventory.Request) string {
	switch {
	case r.Granting != nil:
		return "to grant it in a " + r.Granting.Kind
	case r.Guessed:
		return "the plural is a guess"
	case r.Cluster == inventory.Unclear:
		return "perhaps for another cluster"
	case r.Via == api.ViaElection && r.Namespace.Source == cond.Data:
		return "its namespace is not known"
	case r.Via == api.ViaOwner:
		return "only where owner references are enforced"
	case r.Cache == inventory.Cached:
		return "through the cache"
	case r.Cache == inventory.Either:
		return "perhaps through a cache"
	}
	return ""
}

// conditionOf returns the condition under which any call needs one of a rule's verbs.
func (r *rule) conditionOf(verb string) string {
	var when cond.Cond
	for _, n := range r.NeededBy {
		if !slices.Contains(n.Verbs, verb) {
			continue
		} else if n.condition == "" {
			return ""
		}
		when = when.Or(n.request.When)
	}
	return conditionOf(when)
}

// surest returns the first of the surest calls that need a verb.
func (r *rule) surest(verb string) (best need) {
	for _, n := range r.NeededBy {
		if slices.Contains(n.Verbs, verb) && (best.Verbs == nil || n.truth > best.truth) {
			best = n
		}
	}
	return best
}

// A group is the part of a role that is needed under one condition, or with none always.
type group struct {
	condition string
	rules     []*rule
}

func (r *role) groups() (groups []group) {
	byCondition := map[string]*role{}
	for _, whole := range r.Rules {
		for _, verb := range whole.Verbs {
			condition := whole.conditionOf(verb)
			if byCondition[condition] == nil {
				byCondition[condition] = new(role)
			}
			byCondition[condition].ruleFor(whole.Resource, whole.Names).add(verb, whole.surest(verb).without())
		}
	}
	for _, condition := range slices.Sorted(maps.Keys(byCondition)) {
		groups = append(groups, group{condition, byCondition[condition].Rules})
	}
	return groups
}

// without returns the need with none of its verbs.
func (n need) without() need {
	n.Verbs = nil
	return n
}

// placeOf has no line unless that is asked for, since every edit would change it.
func (all *Roles) placeOf(at report.Position) string {
	if all.Verbose {
		return "at " + all.Where(at)
	}
	return "in " + all.FileOf(at)
}

// reasons has a line for the verbs of each call of a rule in a group.
func (all *Roles) reasons(r *rule) (reasons []string) {
	for _, n := range r.NeededBy {
		reason := fmt.Sprintf("%s: %s %s", strings.Join(n.Verbs, ", "), n.Call, all.placeOf(n.request.Place))
		if n.manner != "" {
			reason += " (" + n.manner + ")"
		}
		reasons = append(reasons, reason)
	}
	return reasons
}
