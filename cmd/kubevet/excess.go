package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/privilege"
)

// surveyRoles finds who holds each role of the markers and the installs.
func (l *linter) surveyRoles(result *driver.Result, options privilege.Options) *install.Survey {
	code := install.Code{Result: result, Root: l.projectRoot(), Whole: l.hasWholeProject(result), Rules: l.ruleNames()}
	return install.NewSurvey(code, l.installs, options)
}

func (l *linter) projectRoot() string { return cmp.Or(l.root, l.file.Dir, projectRoot(l.dir)) }

// hasWholeProject reports whether every main package of the project was analysed.
func (l *linter) hasWholeProject(result *driver.Result) bool {
	root := l.projectRoot()
	isOutermost := l.dir == root || findAbove(root, "go.mod") == ""
	return len(result.Errors) == 0 && l.isWhole() && isOutermost
}

// reportExcess replaces the findings of rbacexcess, each of which knows only its own binary.
func (l *linter) reportExcess(result *driver.Result, overlay map[string][]byte) {
	rule, off := analyzers.Find(l.rules, privilege.Rule)
	if off != nil {
		return
	}
	survey := l.surveyRoles(result, privilege.OptionsIn(&rule.Analyzer.Flags))
	findings := survey.ExcessOfMarkers()
	areLeftOver := findings != nil && neverGeneratesRoles(projectRoot(l.dir))
	if areLeftOver {
		findings = nil
	}
	l.doubts = survey.Doubts()
	result.Findings = slices.DeleteFunc(result.Findings, func(f driver.Finding) bool { return f.Rule == privilege.Rule })
	if err := result.Place(append(findings, survey.ExcessOfInstalls(!areLeftOver)...), overlay); err != nil {
		result.Errors = append(result.Errors, driver.PackageError{Message: err.Error()})
	}
}

// doubtRemarks says why rbacexcess has not reported some dangerous rights.
func (l *linter) doubtRemarks() []string {
	if len(l.doubts) <= 1 || l.verbose {
		return l.doubts
	}
	return []string{fmt.Sprintf("%s; -v lists %d more such cases", l.doubts[0], len(l.doubts)-1)}
}
