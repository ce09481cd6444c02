package roleedit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubevet/kubevet/internal/privilege"
)

// This file finds the rules that are written out in YAML or in a template, and replaces them.

// A Literal is a rule whose groups, resources and verbs are written out.
type Literal struct {
	Lists
	// Start and End are the offsets of its lines in the file.
	Start, End int

	text                     string
	groups, resources, verbs list
}

const byteOrderMark = "\ufeff"

var (
	ruleStart = regexp.MustCompile(`^( *)-(\s+(\{\s*)?(["']?(apiGroups|resources|resourceNames|verbs)["']?\s*:|#|$)|$)`)
	action    = regexp.MustCompile(`\{\{.*?\}\}`)
)

// Literals returns those of a file, in order.
func Literals(text string) (literals []Literal) {
	body := strings.TrimPrefix(text, byteOrderMark)
	lines, offset := strings.SplitAfter(body, "\n"), len(text)-len(body)
	for i, line := range lines {
		if start := ruleStart.FindStringSubmatch(line); start != nil {
			item := strings.Join(itemAt(lines[i:], len(start[1])), "")
			if literal, isPlain := parseLiteral(item); isPlain {
				literal.Start, literal.End = offset, offset+len(item)
				literals = append(literals, literal)
			}
		}
		offset += len(line)
	}
	return literals
}

// maxLines bounds the lines of one rule.
const maxLines = 2000

// itemAt returns the lines of the list item that starts them. Comments and actions count only if the item goes on after them.
// It returns none if an action may add to the item.
func itemAt(lines []string, indent int) []string {
	end := 1
	for i := 1; i < min(len(lines), maxLines); i++ {
		content := strings.TrimSpace(lines[i])
		switch {
		case strings.HasPrefix(content, "{{") && writesDeeper(lines[i], indent):
			return nil
		case content == "" || isComment(content) || strings.HasPrefix(content, "{{"):
		case len(lines[i])-len(strings.TrimLeft(lines[i], " ")) > indent:
			end = i + 1
		default:
			return lines[:end]
		}
	}
	return lines[:end]
}

var (
	silentAction = regexp.MustCompile(`^\s*\{\{-?\s*(if|else|end|range|with|define|/\*|\$\w+\s*:?=)[^}]*(\}\})?\s*$`)
	indentation  = regexp.MustCompile(`\bn?indent\s+(\d+)`)
)

// writesDeeper reports whether a line that starts with an action may write something further in than a list's dashes.
func writesDeeper(line string, indent int) bool {
	if silentAction.MatchString(line) {
		return false
	}
	depth := len(line) - len(strings.TrimLeft(line, " "))
	if match := indentation.FindStringSubmatch(line); match != nil {
		depth, _ = strconv.Atoi(match[1]) // the pattern has only digits
	}
	return depth > indent
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// parseLiteral allows actions only inside the values of resourceNames. They are blanked out for the parser.
func parseLiteral(item string) (literal Literal, isPlain bool) {
	masked := action.ReplaceAllStringFunc(item, func(code string) string { return strings.Repeat("x", len(code)) })
	var document yaml.Node
	if yaml.Unmarshal([]byte(masked), &document) != nil || len(document.Content) != 1 || len(document.Content[0].Content) != 1 {
		return literal, false
	}
	rule := document.Content[0].Content[0]
	if rule.Kind != yaml.MappingNode || hasAnchor(rule) || hasControl(item) {
		return literal, false
	}
	literal.text = item
	lists := map[string]*list{"apiGroups": &literal.groups, "resources": &literal.resources, "verbs": &literal.verbs}
	for i := 0; i < len(rule.Content); i += 2 {
		key := rule.Content[i].Value
		if key == "resourceNames" {
			continue
		} else if lists[key] == nil || lists[key].values != nil {
			return literal, false
		}
		if *lists[key], isPlain = locate(item, rule.Content[i+1]); !isPlain {
			return literal, false
		}
	}
	literal.Lists = Lists{literal.groups.values, literal.resources.values, literal.verbs.values}
	size := len(literal.Groups) * len(literal.Resources) * len(literal.Verbs)
	return literal, 0 < size && size <= privilege.MaxRights
}

// control matches an action that a copy or a removal of its lines could unbalance, and one that does not end on its line.
var control = regexp.MustCompile(`(?m)\{\{-?\s*(if|else|end|range|with|define|block|\$\w+\s*:?=)|\{\{[^}]*$`)

func hasControl(item string) bool { return control.MatchString(item) }

func hasAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, hasAnchor)
}

// Granting returns the edit that replaces the rule with some that are laid out like it, and grant just these rights.
func (l Literal) Granting(rights []privilege.Right) Edit { return l.replacedBy(rulesFor(rights)) }

// WithVerb returns the edit that adds a verb to the rule.
func (l Literal) WithVerb(verb string) Edit {
	return l.replacedBy([]Lists{{l.Groups, l.Resources, append(slices.Clip(l.Verbs), verb)}})
}

// replacedBy leaves the lines of comments in the first of the rules, or alone if there is none.
func (l Literal) replacedBy(rules []Lists) Edit {
	whole, ending := l.text, lineEnding(l.text)
	if !strings.HasSuffix(whole, "\n") {
		whole += ending
	}
	only := func(text string, wantsComments bool) string {
		isUnwanted := func(line string) bool { return isComment(line) != wantsComments }
		return strings.Join(slices.DeleteFunc(strings.SplitAfter(text, "\n"), isUnwanted), "")
	}
	text := ""
	if len(rules) == 0 {
		text = only(whole, true)
	}
	for i, rule := range rules {
		edits := slices.Concat(l.groups.edits(whole, rule.Groups), l.resources.edits(whole, rule.Resources), l.verbs.edits(whole, rule.Verbs))
		if one := Apply(whole, edits); i == 0 {
			text = one
		} else {
			text += only(one, false)
		}
	}
	if whole != l.text {
		text = strings.TrimSuffix(text, ending)
	}
	return Edit{l.Start, l.End, text}
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Apply makes edits that do not overlap.
func Apply(text string, edits []Edit) string {
	var edited strings.Builder
	at := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.Start - b.Start }) {
		edited.WriteString(text[at:edit.Start] + edit.Text)
		at = edit.End
	}
	return edited.String() + text[at:]
}
