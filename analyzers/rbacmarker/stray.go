package rbacmarker

import (
	"fmt"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/marker"
)

// strayText finds a value that holds what its author took for syntax, and that controller-gen copies into the role.
func strayText(rule marker.Rule) string {
	for _, argument := range []struct {
		what   string
		values []string
		isWord bool // other values, such as the names of objects, may hold nearly any character
	}{
		{"group", rule.Groups, true},
		{"resource", rule.Resources, true},
		{"verb", rule.Verbs, true},
		{"resource name", rule.ResourceNames, false},
		{"URL", rule.URLs, false},
		{"namespace", []string{rule.Namespace}, false},
	} {
		for _, value := range argument.values {
			remedy := ""
			switch {
			case isTemplate(value):
			case strings.Contains(value, " //"), strings.Contains(value, "\t//"), argument.isWord && strings.Contains(value, "//"):
				remedy = "move the comment to a line of its own"
			case strings.HasPrefix(value, "'"):
				remedy = "use double quotes"
			case !argument.isWord:
			case strings.ContainsAny(value, ";,= \t\"'"):
				remedy = "put semicolons between values, outside any quotes, and commas between arguments"
			case value == "" && argument.what != "group" || strings.HasSuffix(value, "/"):
				remedy = "write it in full, with no blank before the next semicolon or comma"
			}
			if remedy != "" {
				return fmt.Sprintf("controller-gen reads the marker's %s as %q, which grants nothing; %s", argument.what, value, remedy)
			}
		}
	}
	return ""
}

// isTemplate reports whether a value is a placeholder that a chart or a script fills in later.
func isTemplate(value string) bool {
	return strings.Contains(value, "{{") || strings.Contains(value, "$")
}
