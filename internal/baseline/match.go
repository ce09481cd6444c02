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
	"github.com/kubevet/kubevet/internal/report"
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
			if n := slices.IndexFunc(waiting[k], func(entry int) bool { return b.Findings[entry].covers(f) }); n >= 0 {
				findingTaken[i], entryTaken[waiting[k][n]] = true, true
				waiting[k] = slices.Delete(waiting[k], n, n+1)
			}
		}
	}
	// An entry with the very same message is the likeliest to have recorded a finding that has moved.
	for _, isExact := range []bool{true, false} {
		for i, f := range findings {
			for n := 0; !findingTaken[i] && n < len(b.Findings); n++ {
				e := b.Findings[n]
				if entryTaken[n] || e.Rule != f.Rule {
					continue
				}
				isWordedAlike := !isExact || e.Message == f.Statement()
				if isWordedAlike && e.hasMovedTo(f) {
					findingTaken[i], entryTaken[n] = true, true
				}
			}
		}
	}
	return without(findings, findingTaken), without(b.Findings, entryTaken)
}

// hasMovedTo reports whether an entry was recorded for the same cause as a finding, at another place.
func (e Entry) hasMovedTo(f output.Finding) bool {
	if !e.covers(f) {
		return false
	}
	if e.Claims == nil {
		// The releases with no claims chose other columns, and other lines for a whole binary, but made one finding for a subject.
		isSameLine := e.Package == f.Package && e.Declaration == f.Declaration && e.Source == strings.TrimSpace(f.Source)
		// They put one on an install at any call that needs the right.
		isOfInstall := slices.ContainsFunc(f.Claims, func(claim report.Claim) bool { return claim.Defect == report.Installed })
		isOfBinary := f.IsOf(e.Package) && len(f.Claims) > 0
		if isSameLine || isOfInstall || isOfBinary {
			return true
		}
	}
	isSamePackage := e.Package == f.Package || f.IsOf(e.Package)
	return isSamePackage && len(f.Claims) > 0 && e.Source != "" && e.liesOn(f)
}

// liesOn reports whether an entry's line is one of a finding's trace, as a call is that leads to the finding.
func (e Entry) liesOn(f output.Finding) bool {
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
