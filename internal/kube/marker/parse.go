package marker

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"
)

// Parse reads the text after the Prefix. It fails wherever controller-gen does, and also on a text that
// controller-gen passes over because it does not know it for a marker, such as one that lacks the colon.
// A rule that parses may still be one that the server refuses: see [Rule.Refused].
func Parse(text string) (Rule, error) {
	arguments, ok := strings.CutPrefix(strings.TrimRightFunc(text, unicode.IsSpace), ":")
	if !ok {
		return Rule{}, errors.New(`a colon must follow "rbac"`)
	}
	r := newReader(arguments)
	rule := r.rule()
	if r.err != nil {
		return Rule{}, r.err
	}
	rule.Groups = withCoreGroup(rule.Groups)
	return rule, nil
}

// withCoreGroup gives that group its real name, which is empty.
func withCoreGroup(groups []string) []string {
	for i, group := range groups {
		if group == "core" {
			groups[i] = ""
		}
	}
	return groups
}

// A reader splits a marker's arguments into words, Go strings and single characters. It keeps the first error.
type reader struct {
	text   string
	tokens scanner.Scanner
	err    error
}

func newReader(text string) *reader {
	r := &reader{text: text}
	r.tokens.Init(strings.NewReader(text))
	r.tokens.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanRawStrings
	r.tokens.Error = func(_ *scanner.Scanner, problem string) { r.fail("%s", problem) }
	return r
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// rule reads every argument. Where a key comes twice, the later value replaces the earlier.
func (r *reader) rule() (rule Rule) {
	lists := map[string]*[]string{
		"groups": &rule.Groups, "resources": &rule.Resources, "verbs": &rule.Verbs, "resourceNames": &rule.ResourceNames, "urls": &rule.URLs,
	}
	names := map[string]*string{"namespace": &rule.Namespace, "roleName": &rule.RoleName}
	hasVerbs := false
	for r.err == nil {
		key := r.key()
		switch {
		case lists[key] != nil:
			*lists[key] = r.list()
		case names[key] != nil:
			*names[key] = r.value()
		default:
			r.failKey(key)
		}
		hasVerbs = hasVerbs || key == "verbs"
		if r.peek() == scanner.EOF {
			break
		}
		if r.expect(','); r.peek() == scanner.EOF {
			r.fail("it ends with a comma")
		}
	}
	if !hasVerbs {
		r.fail("it has no verbs")
	}
	return rule
}

// key reads up to an equals sign, and past it.
func (r *reader) key() string {
	var key strings.Builder
	for !r.at("=,") {
		key.WriteRune(r.tokens.Next())
	}
	name := strings.Trim(key.String(), blanks)
	if r.tokens.Next() != '=' {
		r.failKey(name)
	}
	return name
}

func (r *reader) failKey(key string) {
	r.fail("%q is no argument of a marker; lists are written with semicolons", key)
}

// list reads "a;b" or "{a,b}". Either may be empty, or end with its separator.
func (r *reader) list() (values []string) {
	separator, closers := ';', ",}"
	inBraces := r.peek() == '{'
	if inBraces {
		r.tokens.Next()
		separator, closers = ',', "}"
	}
	for r.peek(); r.err == nil && !r.at(closers); r.peek() {
		values = append(values, r.value())
		if r.peek(); !r.at(closers) {
			r.expect(separator)
		}
	}
	if inBraces {
		r.expect('}')
	}
	return values
}

// value reads a Go string, or else bare text up to a separator. Two oddities of bare text are controller-gen's. Its first
// token may be anything, so ";apps" is one value. And a blank before the separator loses the last token: "pods/log ," is "pods/".
func (r *reader) value() string {
	if kind := r.tokens.Scan(); kind == scanner.String || kind == scanner.RawString {
		value, err := strconv.Unquote(r.tokens.TokenText())
		if err != nil {
			r.fail("%s is no valid string", r.tokens.TokenText())
		}
		return value
	}
	start := r.tokens.Offset
	for {
		lastStart, lastEnd := r.tokens.Offset, r.tokens.Pos().Offset
		r.peek()
		switch {
		case !r.at(",;}"):
			r.tokens.Scan()
		case r.tokens.Pos().Offset > lastEnd:
			return r.text[start:lastStart]
		default:
			return r.text[start:lastEnd]
		}
	}
}

const blanks = " \t\r\n"

// peek skips blanks, and returns the character after them.
func (r *reader) peek() rune {
	for strings.ContainsRune(blanks, r.tokens.Peek()) {
		r.tokens.Next()
	}
	return r.tokens.Peek()
}

// at reports whether the text ends here, or goes on with one of the characters.
func (r *reader) at(characters string) bool {
	next := r.tokens.Peek()
	return next == scanner.EOF || strings.ContainsRune(characters, next)
}

func (r *reader) expect(want rune) {
	switch r.tokens.Scan() {
	case want:
	case scanner.EOF:
		r.fail("it lacks a final %q", string(want))
	default:
		r.fail("it has %q where %q belongs", r.tokens.TokenText(), string(want))
	}
}
