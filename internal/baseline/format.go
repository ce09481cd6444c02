// Package baseline records the findings that a project has accepted, so that only new ones are shown.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/atomicfile"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// version is the only format there has been. It covers the way fingerprints are made.
const version = 1

// A Baseline is the contents of a baseline file.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// An Entry is one accepted finding. It has no line number, so that the file changes only with the
// findings.
type Entry struct {
	Rule        string `json:"rule"`
	Package     string `json:"package"`
	File        string `json:"file"` // relative to the baseline's directory, with slashes
	Declaration string `json:"declaration"`
	Source      string `json:"source"`
	Message     string `json:"message"`
	Fingerprint string `json:"fingerprint"`
	// Claims are absent if the finding has none, or if a release that had none wrote the entry.
	Claims []report.Claim `json:"claims,omitzero"`
}

// Write records findings in the named file, whole or not at all. kept are entries of its last version that this run could not judge.
func Write(name string, findings []output.Finding, kept ...Entry) error {
	dir, err := filepath.Abs(filepath.Dir(name))
	if err != nil {
		return err
	}
	b := Baseline{Version: version, Findings: []Entry{}}
	for _, f := range findings {
		file, err := filepath.Rel(dir, f.File)
		if err != nil {
			file = f.File // on another drive
		}
		b.Findings = append(b.Findings, Entry{
			Rule:        f.Rule,
			Package:     f.Package,
			File:        filepath.ToSlash(file),
			Declaration: f.Declaration,
			Source:      strings.TrimSpace(f.Source),
			Message:     f.Statement(),
			Fingerprint: f.Fingerprint,
			Claims:      f.Claims,
		})
	}
	taken := map[string]bool{}
	for _, e := range b.Findings {
		taken[e.Fingerprint] = true
	}
	for _, e := range kept {
		for n := 1; taken[e.Fingerprint]; n++ { // a new finding on the same line has its number
			e.Fingerprint = fmt.Sprintf("%s:%d", hash(e.Fingerprint), n)
		}
		taken[e.Fingerprint], b.Findings = true, append(b.Findings, e)
	}
	slices.SortFunc(b.Findings, func(x, y Entry) int {
		return cmp.Or(
			cmp.Compare(x.Package, y.Package),
			cmp.Compare(x.Declaration, y.Declaration),
			cmp.Compare(x.Rule, y.Rule),
			cmp.Compare(x.Fingerprint, y.Fingerprint),
		)
	})
	data, err := b.encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(map[string][]byte{name: data})
}

func (b *Baseline) encode() ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(b)
	return buf.Bytes(), err
}

// Read loads the named baseline.
func Read(name string) (*Baseline, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("baseline %s does not exist; create it with -write-baseline", name)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", name, err)
	}
	return b, nil
}

var (
	fingerprintForm = regexp.MustCompile(`^[0-9a-f]{16}:[1-9][0-9]*$`)
	conflictMarker  = regexp.MustCompile(`(?m)^<{7}`)
)

func parse(data []byte) (*Baseline, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, damaged("the file is empty")
	}
	if bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 {
		return nil, errors.New("the file is UTF-16 or binary; save it as UTF-8")
	}
	if at := conflictMarker.FindIndex(data); at != nil {
		return nil, damaged("line %d: unresolved merge conflict", lineAt(data, int64(at[0])))
	}

	// The version comes first: a later format may give the other keys any shape.
	var header struct {
		Version *int `json:"version"`
	}
	switch err := unmarshal(data, &header); {
	case err != nil:
		return nil, err
	case header.Version == nil:
		return nil, errors.New(`no "version", so this is no baseline; make one with -write-baseline`)
	case *header.Version > version:
		return nil, fmt.Errorf("version %d is newer than this kubevet, which reads version %d; upgrade kubevet", *header.Version, version)
	case *header.Version < version:
		return nil, damaged("there is no version %d", *header.Version)
	}

	b := new(Baseline)
	if err := unmarshal(data, b); err != nil {
		return nil, err
	}
	if b.Findings == nil {
		return nil, damaged(`no "findings" list`)
	}
	seen := map[string]bool{}
	for i, e := range b.Findings {
		switch {
		case !fingerprintForm.MatchString(e.Fingerprint):
			return nil, damaged("entry %d: malformed fingerprint %q", i+1, e.Fingerprint)
		case e.Rule == "" || e.Package == "":
			return nil, damaged(`entry %d: "rule" or "package" is missing`, i+1)
		case seen[e.Fingerprint]:
			// Counted twice, it would hide a new finding.
			return nil, damaged("entry %d: fingerprint %s is listed twice", i+1, e.Fingerprint)
		}
		seen[e.Fingerprint] = true
	}
	return b, nil
}

// unmarshal is json.Unmarshal with errors that name the line, and no Go type.
func unmarshal(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return damaged("line %d: %v", lineAt(data, syntax.Offset-1), syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return damaged("line %d: unexpected %s for %s", lineAt(data, wrong.Offset-1), wrong.Value, cmp.Or(wrong.Field, "the whole file"))
	}
	return err
}

func lineAt(data []byte, offset int64) int {
	return bytes.Count(data[:min(max(offset, 0), int64(len(data)))], []byte("\n")) + 1
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%s; restore the file, or make it again with -write-baseline", fmt.Sprintf(format, args...))
}
