package report

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

var parseCases = []struct {
	comment string
	rules   []string
	problem string
}{
	{comment: "//kubevet:ignore a on purpose", rules: []string{"a"}},
	{comment: "//kubevet:ignore\ta,b,a \t see https://example.com\r", rules: []string{"a", "b"}},
	{comment: "//kubevet:ignore", problem: "names no rule"},
	{comment: "//kubevet:ignore //nolint", problem: "names no rule"},
	{comment: "//kubevet:ignore a", problem: "no reason"},
	{comment: "//kubevet:ignore a \t", problem: "no reason"},
	{comment: "//kubevet:ignore a //nolint:b", problem: "no reason"},
	{comment: "//kubevet:ignore a, b why", problem: `"a," has a space`},
	{comment: "//kubevet:ignored a why", problem: `unknown directive "//kubevet:ignored"`},
	{comment: "// kubevet:ignore a why", problem: "not a directive"},
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		rules, err := Parse(c.comment)
		if !slices.Equal(rules, c.rules) || (err == nil) != (c.problem == "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("Parse(%q) = %q, %v; want %q, %q", c.comment, rules, err, c.rules, c.problem)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add(c.comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		rules, err := Parse(comment)
		if (err == nil) != (len(rules) > 0) {
			t.Fatalf("got rules %q and error %v", rules, err)
		}
		if err != nil {
			return
		}
		if words := strings.Fields(comment); len(words) < 3 || words[0] != Prefix {
			t.Errorf("accepted %q, which lacks the prefix, a rule or a reason", comment)
		}
		for _, rule := range rules {
			if rule == "" || strings.Contains(rule, ",") || strings.ContainsFunc(rule, unicode.IsSpace) {
				t.Errorf("accepted the name %q", rule)
			}
		}
		again, err := Parse(Prefix + " " + strings.Join(rules, ",") + " reason")
		if err != nil || !slices.Equal(again, rules) {
			t.Errorf("%q, written out, parses as %q, %v", rules, again, err)
		}
	})
}
