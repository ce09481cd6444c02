package install

import (
	"regexp"
	"strings"
)

var (
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	digits     = regexp.MustCompile(`\d`)
)

// isMisspelling reports whether one slip of a finger, or the case of letters, is all that sets two names apart.
// Names that differ in a digit, such as role-v1 and role-v2, and short ones, are told apart on purpose.
func isMisspelling(written, meant string) bool {
	const short = 5
	if len(meant) < short || digits.ReplaceAllString(written, "") == digits.ReplaceAllString(meant, "") {
		return false
	}
	a, b := strings.ToLower(written), strings.ToLower(meant)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isSwap := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return isSwap || len(a) <= 1 && len(b) <= 1
}
