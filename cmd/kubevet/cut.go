package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/fix"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/privilege"
)

// cut carries out "kubevet rbac -write", or with -diff prints its patch. Like gofmt's, a patch that is not empty gives exit code 1.
func (l *linter) cut(result *driver.Result, options privilege.Options, printsPatch bool) (int, error) {
	switch {
	case len(result.Errors) > 0:
		return exitTrouble, errors.New("no role was cut, because some code or install was not analysed, and may need any right")
	case !l.hasWholeProject(result):
		return exitTrouble, fmt.Errorf("no role was cut, because a binary that is left out may need any right; run this in %s, with no packages",
			l.projectRoot())
	}
	cut, err := l.surveyRoles(result, options).Cut(l.renderer)
	l.interrupted.Lock()
	defer l.interrupted.Unlock()
	if err != nil {
		return exitTrouble, err
	}
	// An edit names a file by its real path.
	dir, err := filepath.EvalSymlinks(l.dir)
	if err != nil {
		return exitTrouble, err
	}
	plan, done := fix.PlanOf(cut.Before, cut.After), "cut"
	if printsPatch {
		done, err = "would cut", l.printPatch(plan.Diff(dir))
	} else if err = plan.Write(); err != nil {
		err = fmt.Errorf("no role was cut: %w", err)
	}
	if err != nil {
		return exitTrouble, err
	}
	for _, file := range plan.Files() {
		l.say("%s %s", done, output.Relative(dir, file))
	}
	for _, sentence := range cut.Left {
		l.say("left: %s", sentence)
	}
	if len(cut.After) == 0 {
		l.say("nothing to cut in %s", output.Count(cut.Granted, "right", "rights"))
		return exitClean, nil
	}
	files := output.Count(len(cut.After), "file", "files")
	l.say("%s %d rights to %d in %s; each request that was allowed still is", done, cut.Granted, cut.Kept, files)
	if printsPatch {
		return exitFindings, nil
	}
	return exitClean, nil
}
