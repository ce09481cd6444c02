package roleedit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file writes the rules of a role as controller-gen does, so that running it after an edit changes nothing.

// Regenerate finds the rules that controller-gen wrote for some markers, and replaces them with what it will write for
// others. It returns the new rules too, or "" if the text has no such rules.
func Regenerate(text string, before, after []marker.Rule) (edited, rules string) {
	// Both layouts may fit the old markers. Then the newer is the likelier.
	for _, joins := range []bool{true, false} {
		ending := lineEnding(text)
		spell := func(markers []marker.Rule) string {
			return strings.ReplaceAll(spellRules(generate(markers, joins)), "\n", ending)
		}
		head, tail, found := strings.Cut(text, "\n"+spell(before))
		goesOn := strings.HasPrefix(tail, " ") || strings.HasPrefix(tail, "- ")
		if found && !goesOn {
			return head + "\n" + spell(after) + tail, spell(after)
		}
	}
	return text, ""
}

// generate merges and orders rules as controller-gen does. Since v0.16 it joins those that have the same verbs.
func generate(markers []marker.Rule, joins bool) (rules []marker.Rule) {
	for _, m := range markers {
		if !joins || len(m.Resources) == 0 {
			rules = append(rules, m)
			continue
		}
		for _, resource := range m.Resources {
			one := m
			one.Resources = []string{resource}
			rules = append(rules, one)
		}
	}
	rules = join(rules, func(r *marker.Rule) *[]string { return &r.Verbs })
	if joins {
		rules = join(rules, func(r *marker.Rule) *[]string { return &r.Resources })
		rules = join(rules, func(r *marker.Rule) *[]string { return &r.Groups })
		rules = join(rules, func(r *marker.Rule) *[]string { return &r.URLs })
	}
	slices.SortStableFunc(rules, func(a, b marker.Rule) int { return cmp.Compare(sortKey(a), sortKey(b)) })
	for i, rule := range rules {
		if joins && slices.Contains(rule.Verbs, privilege.All) {
			rules[i].Verbs = []string{privilege.All}
		}
	}
	return rules
}

func sortKey(r marker.Rule) string {
	return strings.Join([]string{setKey(r.Groups), setKey(r.Resources), setKey(r.ResourceNames), setKey(r.URLs)}, " + ")
}

// join merges the rules that differ in only one list.
func join(rules []marker.Rule, varying func(*marker.Rule) *[]string) (joined []marker.Rule) {
	indexes := map[string]int{}
	for _, rule := range rules {
		others := rule
		*varying(&others) = nil
		key := sortKey(others) + " + " + setKey(others.Verbs)
		if i, isKnown := indexes[key]; isKnown {
			*varying(&joined[i]) = slices.Concat(*varying(&joined[i]), *varying(&rule))
		} else {
			indexes[key], joined = len(joined), append(joined, rule)
		}
	}
	return joined
}

func spellRules(rules []marker.Rule) string {
	if len(rules) == 0 {
		return "rules: []\n"
	}
	var text strings.Builder
	text.WriteString("rules:\n")
	for _, rule := range rules {
		lead := "- "
		add := func(key string, values []string) {
			if len(values) > 0 {
				text.WriteString(lead + key + ":\n")
				lead = "  "
			}
			for _, value := range sortedSet(values) {
				text.WriteString("  - " + spellScalar(value, "") + "\n")
			}
		}
		add("apiGroups", rule.Groups)
		add("nonResourceURLs", rule.URLs)
		add("resourceNames", rule.ResourceNames)
		add("resources", rule.Resources)
		add("verbs", rule.Verbs)
	}
	return text.String()
}
