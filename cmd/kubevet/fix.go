package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/kubevet/kubevet/internal/fix"
	"github.com/kubevet/kubevet/internal/output"
)

// applyFixes writes the fixes, and prints the findings that remain.
func (l *linter) applyFixes(ctx context.Context, out outcome) (int, error) {
	plan := l.planFixes(ctx, out)
	var writeErr error
	if len(plan.Fixed) > 0 {
		if writeErr = plan.Write(); writeErr == nil {
			for _, f := range plan.Fixed {
				l.say("fixed %s: %s (%s)", l.place(f), f.Fixes[0].Message, f.Rule)
			}
			out = l.filter(l.analyse(ctx, nil))
		}
	}
	code, err := l.print(out)
	if writeErr != nil {
		return exitTrouble, fmt.Errorf("the fixes were not applied: %w", writeErr)
	}
	if len(plan.Failures) > 0 {
		code = exitTrouble
	}
	return code, err
}

// printDiff prints the fixes as a patch, in place of the findings.
func (l *linter) printDiff(ctx context.Context, out outcome) (int, error) {
	plan := l.planFixes(ctx, out)
	if err := l.printPatch(plan.Diff(l.dir)); err != nil {
		return exitTrouble, err
	}
	code := l.conclude(out)
	if len(plan.Failures) > 0 {
		code = exitTrouble
	}
	return code, nil
}

func (l *linter) printPatch(patch string) error {
	if output.IsTerminal(l.stdout) && patch != "" {
		patch = output.PrintableLines(patch) + "\n"
	}
	if _, err := io.WriteString(l.stdout, patch); err != nil {
		return fmt.Errorf("writing the patch: %w", err)
	}
	return nil
}

// planFixes works out the fixes in memory, and says which it had to leave out.
func (l *linter) planFixes(ctx context.Context, out outcome) *fix.Plan {
	plan := fix.NewPlan(fixable(out), func(overlay map[string][]byte) fix.Outcome {
		return fixable(l.filter(l.analyse(ctx, overlay)))
	})
	for _, failure := range plan.Failures {
		l.say("cannot fix %s: %v (%s)", l.place(failure.Finding), failure.Err, failure.Finding.Rule)
	}
	return plan
}

// fixable leaves out vendored code, which the next "go mod vendor" would overwrite.
func fixable(out outcome) fix.Outcome {
	findings := slices.DeleteFunc(slices.Clone(out.findings), func(f output.Finding) bool {
		list := findAbove(filepath.Dir(f.File), "modules.txt")
		return filepath.Base(filepath.Dir(list)) == "vendor"
	})
	return fix.Outcome{Findings: findings, Errors: out.errors}
}

func (l *linter) place(f output.Finding) string {
	return fmt.Sprintf("%s:%d", output.Relative(l.dir, f.File), f.Line)
}
