package report

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// An Outcome is a rule's result. It holds what a diagnostic has no room for.
type Outcome struct {
	// Reported has the finding behind each diagnostic, in the same order.
	Reported []Finding
	// Open are those that only the command can decide: see Absence.
	Open []Finding
	// Muted are the findings that the Silenced directives kept quiet.
	Muted    []Finding
	Silenced Silenced
}

// Silenced are the directives that kept a finding quiet.
type Silenced []Ignore

// Has says whether the directive is among them.
func (s Silenced) Has(ig Ignore) bool {
	return slices.ContainsFunc(s, func(other Ignore) bool {
		return other.File == ig.File && other.First == ig.First && other.Last == ig.Last && slices.Equal(other.Rules, ig.Rules)
	})
}

// Emit reports the findings of pass's rule in order of position, each once. It leaves out those in
// files that are not Reportable, and those with a directive at their position or at their origin,
// the first hop of the trace. ignores holds the directives of the package and of its imports.
func Emit(pass *analysis.Pass, findings []Finding, ignores []Ignore) Outcome {
	var (
		silenced           Silenced
		shown, open, muted []Finding
	)
	for _, f := range findings {
		if file := fileAt(pass, f.Pos); file == nil || !Reportable(pass.Fset, file) {
			continue
		}
		directives := silencers(pass, f, ignores)
		switch {
		case len(directives) > 0:
			muted = append(muted, f)
		case f.Absence != nil && f.Absence.IsOpen:
			f.Message = oneLine(f.Message) + " (" + pass.Analyzer.Name + ")"
			open = append(open, f)
		default:
			shown = append(shown, f)
		}
		for _, ig := range directives {
			if !silenced.Has(ig) {
				silenced = append(silenced, ig)
			}
		}
	}
	// Hosts parse files in parallel, so token.Pos does not order one file against another.
	order := func(a, b Finding) int {
		p, q := pass.Fset.PositionFor(a.Pos, false), pass.Fset.PositionFor(b.Pos, false)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(shown, order)
	shown = slices.CompactFunc(shown, func(a, b Finding) bool { return order(a, b) == 0 })
	for _, f := range shown {
		pass.Report(analysis.Diagnostic{
			Pos:            f.Pos,
			Category:       string(cmp.Or(f.Severity, Error)),
			Message:        oneLine(f.Message) + " (" + pass.Analyzer.Name + ")",
			URL:            URL(pass.Analyzer.Name),
			Related:        related(pass, f.Trace),
			SuggestedFixes: applicable(pass, f.Fixes),
		})
	}
	return Outcome{shown, open, muted, silenced}
}

func silencers(pass *analysis.Pass, f Finding, ignores []Ignore) []Ignore {
	var (
		found  []Ignore
		origin token.Position
	)
	if len(f.Trace) > 0 {
		origin = f.Trace[0].position(pass.Fset)
	}
	lines := []token.Position{pass.Fset.Position(f.Pos), pass.Fset.Position(f.Via), origin}
	if len(f.Causes) > 0 {
		lines = append(lines, f.Causes[0].Token())
	}
	for _, ig := range ignores {
		if slices.ContainsFunc(lines, func(at token.Position) bool { return ig.Silences(pass.Analyzer.Name, at) }) {
			found = append(found, ig)
		}
	}
	return found
}

// applicable drops a fix that edits another package, since gopls would drop the whole finding and
// go fix would abort, and one that edits a generated file.
func applicable(pass *analysis.Pass, fixes []analysis.SuggestedFix) []analysis.SuggestedFix {
	outOfReach := func(edit analysis.TextEdit) bool {
		file := fileAt(pass, edit.Pos)
		return file == nil || ast.IsGenerated(file)
	}
	return slices.DeleteFunc(slices.Clone(fixes), func(fix analysis.SuggestedFix) bool {
		return slices.ContainsFunc(fix.TextEdits, outOfReach)
	})
}

func fileAt(pass *analysis.Pass, pos token.Pos) *ast.File {
	for _, file := range pass.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// oneLine escapes line breaks and other unprintable characters, which a message can pick up from
// string constants in the analysed code.
func oneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}
