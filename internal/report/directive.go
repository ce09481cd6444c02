package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Prefix begins an ignore directive.
const Prefix = "//kubevet:ignore"

const namespace = "//kubevet:"

var errNoDirective = errors.New("not a directive")

// Parse returns the rules that a comment of the form "//kubevet:ignore rule[,rule] reason" names.
// It does not know which rules exist.
func Parse(comment string) (rules []string, err error) {
	if !isDirective(comment) {
		return nil, errNoDirective
	}
	verb, rest := cutWord(comment)
	if verb != Prefix {
		return nil, fmt.Errorf("unknown directive %q", verb)
	}
	list, reason := cutWord(rest)
	if list == "" || isComment(list) {
		return nil, errors.New("the directive names no rule")
	}
	for rule := range strings.SplitSeq(list, ",") {
		if rule == "" {
			return nil, fmt.Errorf("the list %q has a space or an empty name in it", list)
		}
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	if reason == "" || isComment(reason) {
		return nil, errors.New("the directive gives no reason")
	}
	return rules, nil
}

func isDirective(comment string) bool { return strings.HasPrefix(comment, namespace) }

// isComment keeps a second comment on the line, such as //nolint, from passing for a reason.
func isComment(text string) bool { return strings.HasPrefix(text, "//") }

func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}
