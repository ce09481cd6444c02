package roleedit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/privilege"
)

// A MarkerEdit gives the marker on one line of a Go file other rights.
type MarkerEdit struct {
	Line   int
	Rights []privilege.Right
	// Before and After are filled in: what controller-gen reads from the line, and from the lines that take its place.
	Before marker.Rule
	After  []marker.Rule
}

var markerLine = regexp.MustCompile(`^(.*?)(//\s*` + regexp.QuoteMeta(marker.Prefix) + `)(.*?)(\s*)$`)

// ParseMarker reads the marker on a line, which counts from 1.
func ParseMarker(lines []string, line int) (marker.Rule, error) {
	if line < 1 || line > len(lines) || !markerLine.MatchString(lines[line-1]) {
		return marker.Rule{}, fmt.Errorf("line %d has no marker any more", line)
	}
	return marker.Parse(markerLine.FindStringSubmatch(lines[line-1])[3])
}

// EditMarkers returns the text of a Go file after the edits.
func EditMarkers(text string, edits []*MarkerEdit) (string, error) {
	lines := strings.SplitAfter(text, "\n")
	for _, edit := range edits {
		var err error
		if edit.Before, err = ParseMarker(lines, edit.Line); err != nil {
			return "", err
		}
		parts := markerLine.FindStringSubmatch(lines[edit.Line-1])
		before, prefix, arguments, after := parts[1], parts[2], parts[3], parts[4]
		var comments []string
		for _, lists := range rulesFor(edit.Rights) {
			rule := edit.Before
			rule.Groups, rule.Resources, rule.Verbs = lists.Groups, lists.Resources, lists.Verbs
			edit.After, comments = append(edit.After, rule), append(comments, prefix+respell(arguments, edit.Before, rule))
		}
		indent := before[:len(before)-len(strings.TrimLeft(before, " \t"))]
		switch {
		case comments != nil:
			lines[edit.Line-1] = before + strings.Join(comments, lineEnding(text)+indent) + after
		case before == indent:
			lines[edit.Line-1] = ""
		default:
			lines[edit.Line-1] = strings.TrimRight(before, " \t") + after
		}
	}
	closeGaps(lines)
	return strings.Join(lines, ""), nil
}

// closeGaps drops a blank line that has come to follow another or to end the file, as gofmt would. A removed line is empty.
func closeGaps(lines []string) {
	blank, isRemoved := -1, false
	for i, line := range lines {
		switch {
		case line == "":
			isRemoved = isRemoved || i < len(lines)-1
		case strings.TrimSpace(line) != "":
			blank, isRemoved = -1, false
		case blank >= 0 && isRemoved:
			lines[i] = ""
		default:
			blank, isRemoved = i, false
		}
	}
	if blank >= 0 && isRemoved {
		lines[blank] = ""
	}
}

var listArgument = regexp.MustCompile(`([:,]\s*(groups|resources|verbs)=)(\{[^}]*\}|[^,]*)`)

// respell replaces the lists that differ. If controller-gen would not read that as the wanted rule, it is written afresh.
func respell(arguments string, old, wanted marker.Rule) string {
	argumentsOf := func(rule marker.Rule) string { return strings.TrimPrefix(rule.String(), "// "+marker.Prefix) }
	listsOf := func(rule marker.Rule) map[string][]string {
		return map[string][]string{"groups": rule.Groups, "resources": rule.Resources, "verbs": rule.Verbs}
	}
	spelled := map[string]string{}
	for _, match := range listArgument.FindAllStringSubmatch(argumentsOf(wanted), -1) {
		spelled[match[2]] = match[3]
	}
	edited := listArgument.ReplaceAllStringFunc(arguments, func(argument string) string {
		match := listArgument.FindStringSubmatch(argument)
		if key := match[2]; !slices.Equal(listsOf(old)[key], listsOf(wanted)[key]) {
			return match[1] + spelled[key]
		}
		return argument
	})
	if read, err := marker.Parse(edited); err != nil || read.String() != wanted.String() {
		return argumentsOf(wanted)
	}
	return edited
}
