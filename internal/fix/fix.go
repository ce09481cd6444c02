// Package fix applies suggested fixes. It tries them in memory and lints the result, so that only
// code that type-checks and is rid of its finding reaches the disk.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kubevet/kubevet/internal/atomicfile"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
)

// maxRounds ends a run in which the fixes of two rules undo each other.
const maxRounds = 200

// An Outcome is what a lint run says about fixing.
type Outcome struct {
	// Findings are those that may be fixed.
	Findings []output.Finding
	Errors   []driver.PackageError
}

// Lint lints the code as it would be with the overlay's contents in place of those files.
type Lint func(overlay map[string][]byte) Outcome

// A Failure is a fix that was left out.
type Failure struct {
	Finding output.Finding
	Err     error
}

// A Plan holds the files as the fixes leave them.
type Plan struct {
	// Fixed are the findings whose fixes are in the plan.
	Fixed    []output.Finding
	Failures []Failure

	original map[string][]byte // as on disk
	changed  map[string][]byte
}

// NewPlan applies the first fix of each finding. Fixes that overlap wait for a later round, which
// takes their edits from a new lint run. It changes no file.
func NewPlan(now Outcome, lint Lint) *Plan {
	p := &Plan{original: map[string][]byte{}, changed: map[string][]byte{}}
	singly := false // a round failed, so each fix is tried alone to find the culprit
	for range maxRounds {
		batch := p.nextBatch(now.Findings, singly)
		if len(batch) == 0 {
			break
		}
		next, err := p.apply(batch)
		var after Outcome
		if err == nil {
			after = lint(next)
			err = verify(batch, now, after)
		}
		switch {
		case err == nil:
			p.Fixed, p.changed, now = append(p.Fixed, batch...), next, after
		case len(batch) == 1:
			p.Failures = append(p.Failures, Failure{batch[0], err})
		default:
			singly = true
		}
	}
	return p
}

// PlanOf returns one that gives some files other texts. original has them as they are on disk.
func PlanOf(original, changed map[string][]byte) *Plan {
	return &Plan{original: original, changed: changed}
}

// nextBatch returns findings whose fixes have not failed and do not overlap.
func (p *Plan) nextBatch(findings []output.Finding, singly bool) []output.Finding {
	var batch []output.Finding
	var taken []driver.Edit
	for _, f := range findings {
		failed := slices.ContainsFunc(p.Failures, func(x Failure) bool { return x.Finding.Fingerprint == f.Fingerprint })
		if failed || len(f.Fixes) == 0 || collide(taken, f.Fixes[0].Edits) {
			continue
		}
		batch, taken = append(batch, f), append(taken, f.Fixes[0].Edits...)
		if singly {
			break
		}
	}
	return batch
}

// collide reports whether two sets of edits overlap or touch. Two insertions at one place collide,
// since both may add the same import.
func collide(xs, ys []driver.Edit) bool {
	for _, x := range xs {
		for _, y := range ys {
			if x.File == y.File && x.Start <= y.End && y.Start <= x.End {
				return true
			}
		}
	}
	return false
}

// apply returns the changed files as they are after the batch.
func (p *Plan) apply(batch []output.Finding) (map[string][]byte, error) {
	byFile := map[string][]driver.Edit{}
	for _, f := range batch {
		for _, edit := range f.Fixes[0].Edits {
			byFile[edit.File] = append(byFile[edit.File], edit)
		}
	}
	next := maps.Clone(p.changed)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		before, err := p.contents(file)
		if err != nil {
			return nil, err
		}
		if next[file], err = rewrite(before, byFile[file]); err != nil {
			return nil, err
		}
	}
	return next, nil
}

func (p *Plan) contents(file string) ([]byte, error) {
	if data, ok := p.changed[file]; ok {
		return data, nil
	}
	data, err := os.ReadFile(file)
	p.original[file] = data
	return data, err
}

// verify checks that a batch broke nothing and removed its findings. They are counted by rule,
// because an edit changes fingerprints, and may rightly uncover a finding of another rule.
func verify(batch []output.Finding, before, after Outcome) error {
	for _, e := range after.Errors {
		if !slices.Contains(before.Errors, e) {
			return fmt.Errorf("the fixed code would not compile: %s", e.Message)
		}
	}
	for _, f := range batch {
		if count(after.Findings, f.Rule) > count(before.Findings, f.Rule)-count(batch, f.Rule) {
			return errors.New("the fixed code would still be reported")
		}
	}
	return nil
}

func count(findings []output.Finding, rule string) int {
	n := 0
	for _, f := range findings {
		if f.Rule == rule {
			n++
		}
	}
	return n
}

// Files returns the sorted names of the files that the plan changes.
func (p *Plan) Files() []string { return slices.Sorted(maps.Keys(p.changed)) }

// Write saves the changed files. It saves none if one cannot be written or has been edited since.
func (p *Plan) Write() error {
	for _, file := range p.Files() {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if !bytes.Equal(data, p.original[file]) {
			return fmt.Errorf("%s: %w", file, errChanged)
		}
	}
	return atomicfile.Write(p.changed)
}

// Diff returns the changes as a patch for "git apply" or "patch -p1" in dir.
func (p *Plan) Diff(dir string) string {
	var b strings.Builder
	for _, file := range p.Files() {
		name := strings.TrimPrefix(filepath.ToSlash(output.Relative(dir, file)), "/")
		if strings.Contains(name, " ") {
			name += "\t" // or patch ends the name at the space
		}
		b.WriteString(udiff.Unified("a/"+name, "b/"+name, string(p.original[file]), string(p.changed[file])))
	}
	return b.String()
}
