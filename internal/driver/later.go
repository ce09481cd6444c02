package driver

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"

	"github.com/kubevet/kubevet/internal/report"
)

// Settle gives a finding that was made after the analysis its Declaration and Source. It reports
// whether a directive silences it, at its position or at the first hop of its trace.
func Settle(f *Finding) (silenced bool, err error) {
	places := []Position{f.Position}
	if len(f.Trace) > 0 && f.Trace[0].Position != f.Position {
		places = append(places, f.Trace[0].Position)
	}
	for i, place := range places {
		text, err := os.ReadFile(place.File)
		if err != nil {
			return false, err
		}
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, place.File, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return false, err
		}
		if lines := fset.File(file.FileStart); i == 0 && place.Line <= lines.LineCount() {
			f.Declaration, f.Source = declarationAt([]*ast.File{file}, lines.LineStart(place.Line)+token.Pos(place.Column-1)), line(text, place.Line)
		}
		silenced = silenced || slices.ContainsFunc(report.Directives(fset, file), func(d report.Directive) bool {
			return d.Err == nil && d.First <= place.Line && place.Line <= d.Last && slices.Contains(d.Rules, f.Rule)
		})
	}
	return silenced, nil
}
