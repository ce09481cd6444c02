package baseline

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// covers reports whether a finding claims nothing that the entry did not record. An entry with no claims stands for
// any defect of the subjects that its message names.
func (e Entry) covers(f output.Finding) bool {
	return !slices.ContainsFunc(f.Claims, func(claim report.Claim) bool {
		if e.Claims == nil {
			return !e.IsAbout(claim.Subject)
		}
		return !slices.Contains(e.Claims, claim)
	})
}

// IsAbout reports whether an entry has a subject. One with no claims does if its message has each word of it.
func (e Entry) IsAbout(subject string) bool {
	if e.Claims != nil {
		return slices.ContainsFunc(e.Claims, func(claim report.Claim) bool { return claim.Subject == subject })
	}
	said := words(e.Message)
	return !slices.ContainsFunc(words(subject), func(word string) bool { return !slices.Contains(said, word) })
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` ,;:()"`, r) })
}
