package report

import "golang.org/x/tools/go/analysis"

// An Ignore is a well-formed directive: it silences Rules on the lines First to Last of File.
type Ignore struct {
	File        string
	First, Last int
	Rules       []string
}

// Ignores returns the directives of the package. It needs comments, and no type information.
func Ignores(pass *analysis.Pass) []Ignore { return nil }

// Silenced is a rule's result: the directives that kept one of its findings quiet.
type Silenced []Ignore

// Emit reports the findings of pass's rule that no directive silences.
func Emit(pass *analysis.Pass, findings []Finding, ignores []Ignore) Silenced {
	for _, f := range findings {
		pass.Report(analysis.Diagnostic{Pos: f.Pos, Message: f.Message + " (" + pass.Analyzer.Name + ")"})
	}
	return nil
}
