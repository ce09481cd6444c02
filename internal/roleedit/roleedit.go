// Package roleedit changes what the rules of roles grant, in the text of Go files, YAML files and Helm templates.
//
// It replaces only the bytes of the lists that change, so comments, quotes, indentation and line endings stay as they are.
// A template is no YAML, so no whole file is parsed: each list item that looks like a rule is parsed alone, and is left as it
// is unless its lists are plainly written out. What such an item means for an install is for the caller to learn by rendering.
package roleedit

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/privilege"
)

// Lists are the three lists of a rule. It grants their product.
type Lists struct{ Groups, Resources, Verbs []string }

// Rights returns that product.
func (l Lists) Rights() []privilege.Right { return privilege.RightsOf(l.Groups, l.Resources, l.Verbs) }

// rulesFor returns rules that grant just some rights, in the order in which those come. The resources of a group that have
// the same verbs share a rule, and so do the groups that have the same resources and verbs.
func rulesFor(rights []privilege.Right) (rules []Lists) {
	seen := map[privilege.Right]bool{}
	for _, right := range rights {
		if !seen[right] {
			seen[right], rules = true, append(rules, Lists{[]string{right.Group}, []string{right.Name}, []string{right.Verb}})
		}
	}
	rules = merge(rules, func(l *Lists) (varying *[]string, a, b []string) { return &l.Verbs, l.Groups, l.Resources })
	rules = merge(rules, func(l *Lists) (varying *[]string, a, b []string) { return &l.Resources, l.Groups, l.Verbs })
	return merge(rules, func(l *Lists) (varying *[]string, a, b []string) { return &l.Groups, l.Resources, l.Verbs })
}

// merge joins the rules that differ in only one list.
func merge(rules []Lists, split func(*Lists) (varying *[]string, a, b []string)) (merged []Lists) {
	indexes := map[[2]string]int{}
	for _, rule := range rules {
		more, a, b := split(&rule)
		key := [2]string{setKey(a), setKey(b)}
		if i, isKnown := indexes[key]; isKnown {
			list, _, _ := split(&merged[i])
			*list = slices.Concat(*list, *more)
		} else {
			indexes[key], merged = len(merged), append(merged, rule)
		}
	}
	return merged
}

func setKey(list []string) string { return strings.Join(sortedSet(list), "&") }

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

// lineEnding returns the one that a text's first line has.
func lineEnding(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}
