package roleedit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A list is a YAML sequence of strings, with the place of each in the text of its rule.
type list struct {
	values []string
	// starts and ends take in the quotes.
	starts, ends []int
	isInBrackets bool
}

// locate finds the strings of a sequence. It fails unless each stands in the text just as it reads, and can be removed alone.
func locate(text string, node *yaml.Node) (l list, isPlain bool) {
	if node.Kind != yaml.SequenceNode || len(node.Content) == 0 {
		return l, false
	}
	l.isInBrackets = node.Style&yaml.FlowStyle != 0
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	for _, element := range node.Content {
		if element.Kind != yaml.ScalarNode || element.Tag != "!!str" || element.Line >= len(lineStarts) {
			return l, false
		}
		quote := map[yaml.Style]string{yaml.DoubleQuotedStyle: `"`, yaml.SingleQuotedStyle: "'"}[element.Style]
		lineStart, written := lineStarts[element.Line-1], quote+element.Value+quote
		start := min(lineStart+element.Column-1, len(text))
		isAlone := l.isInBrackets || strings.TrimSpace(text[lineStart:start]) == "-"
		if !isAlone || !strings.HasPrefix(text[start:], written) {
			return l, false
		}
		l.values, l.starts, l.ends = append(l.values, element.Value), append(l.starts, start), append(l.ends, start+len(written))
	}
	hasComment := strings.Contains(text[l.starts[0]:l.ends[len(l.ends)-1]], "#")
	return l, !l.isInBrackets || !hasComment
}

// edits returns those that leave the list with just the wanted strings. The ones that stay keep their order and their quotes.
func (l list) edits(text string, wanted []string) (edits []Edit) {
	var added []string
	for _, value := range wanted {
		if !slices.Contains(l.values, value) {
			added = append(added, spellScalar(value, l.quote(text)))
		}
	}
	last := len(l.values) - 1
	if l.isInBrackets {
		var kept []string
		for i, value := range l.values {
			if slices.Contains(wanted, value) {
				kept = append(kept, text[l.starts[i]:l.ends[i]])
			}
		}
		separator := ", "
		if last > 0 {
			separator = text[l.ends[0]:l.starts[1]]
		}
		return []Edit{{l.starts[0], l.ends[last], strings.Join(append(kept, added...), separator)}}
	}
	lineStart, lineEnd := 0, 0
	for i, value := range l.values {
		lineStart, lineEnd = strings.LastIndexByte(text[:l.starts[i]], '\n')+1, l.ends[i]+strings.IndexByte(text[l.ends[i]:], '\n')+1
		if !slices.Contains(wanted, value) {
			edits = append(edits, Edit{lineStart, lineEnd, ""})
		}
	}
	for _, value := range added {
		edits = append(edits, Edit{lineEnd, lineEnd, text[lineStart:l.starts[last]] + value + lineEnding(text)})
	}
	return edits
}

// quote returns the mark that the list puts round a string that needs none, or "". A list of one wildcard does not tell,
// except that those who write brackets and double quotes do so throughout.
func (l list) quote(text string) string {
	for i, value := range l.values {
		isTelling := needsNoQuotes.MatchString(value) || l.isInBrackets && text[l.starts[i]] == '"'
		if isTelling {
			return text[l.starts[i] : l.starts[i]+(l.ends[i]-l.starts[i]-len(value))/2]
		}
	}
	return ""
}

var needsNoQuotes = regexp.MustCompile(`^[A-Za-z/][\w./*:-]*$`)

// spellScalar writes a string with a quotation mark, or with none where that reads the same.
func spellScalar(value, quote string) string {
	switch {
	case quote == "" && needsNoQuotes.MatchString(value):
		return value
	case quote == `"` || value == "" || strconv.Quote(value) != `"`+value+`"`:
		return strconv.Quote(value)
	}
	return "'" + strings.ReplaceAll(value, "'", "''") + "'"
}
