package baseline

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
)

// Match pairs each entry with at most one finding, which it covers. It returns the findings and the entries that are
// left over, in their order.
//
// Findings on identical lines of one declaration differ only in the count that ends their
// fingerprints, and that shifts when one is added or removed. So among those the message decides
// first, and the order only where messages were reworded.
func (b *Baseline) Match(findings []output.Finding) (fresh []output.Finding, unmatched []Entry) {
	findingTaken, entryTaken := make([]bool, len(findings)), make([]bool, len(b.Findings))
	for _, key := range []func(fingerprint, message string) string{
		func(fingerprint, message string) string { return hash(fingerprint) + message },
		func(fingerprint, message string) string {
			return hash(fingerprint) + lineNumber.ReplaceAllString(message, "")
		},
		func(fingerprint, _ string) string { return fingerprint },
		func(fingerprint, _ string) string { return hash(fingerprint) },
	} {
		waiting := map[string][]int{}
		for i, e := range b.Findings {
			if !entryTaken[i] {
				k := key(e.Fingerprint, e.Message)
				waiting[k] = append(waiting[k], i)
			}
		}
		for i, f := range findings {
			if findingTaken[i] {
				continue
			}
			k := key(f.Fingerprint, f.Statement())
			if n := slices.IndexFunc(waiting[k], func(entry int) bool { return b.Findings[entry].covers(f.Statement()) }); n >= 0 {
				findingTaken[i], entryTaken[waiting[k][n]] = true, true
				waiting[k] = slices.Delete(waiting[k], n, n+1)
			}
		}
	}
	for i, f := range findings {
		for n := 0; !findingTaken[i] && n < len(b.Findings); n++ {
			if !entryTaken[n] && b.Findings[n].leadsTo(f) {
				findingTaken[i], entryTaken[n] = true, true
			}
		}
	}
	return without(findings, findingTaken), without(b.Findings, entryTaken)
}

// leadsTo reports whether an entry was recorded on another line of a finding's own trace, as when a
// release moves a finding from a call to the statement that the call leads to.
func (e Entry) leadsTo(f output.Finding) bool {
	if e.Rule != f.Rule || e.Package != f.Package || e.Source == "" || len(claimsOf(e.Rule, e.Message)) == 0 || !e.covers(f.Statement()) {
		return false
	}
	return slices.ContainsFunc(f.Trace, func(hop driver.Hop) bool {
		if filepath.Base(hop.File) != path.Base(e.File) || hop.File == f.File && hop.Line == f.Line {
			return false
		}
		text, err := os.ReadFile(hop.File)
		lines := strings.Split(string(text), "\n")
		return err == nil && hop.Line > 0 && hop.Line <= len(lines) && strings.TrimSpace(lines[hop.Line-1]) == e.Source
	})
}

var lineNumber = regexp.MustCompile(`(:|line )\d+`)

func hash(fingerprint string) string {
	h, _, _ := strings.Cut(fingerprint, ":")
	return h
}

func without[T any](items []T, taken []bool) []T {
	var rest []T
	for i, item := range items {
		if !taken[i] {
			rest = append(rest, item)
		}
	}
	return rest
}
