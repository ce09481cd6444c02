package report

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
)

func (h Hop) position(fset *token.FileSet) token.Position {
	if h.Pos.IsValid() {
		return fset.Position(h.Pos)
	}
	return h.Elsewhere
}

// related leaves out hops with no position: with one of those, gopls drops the whole finding.
func related(pass *analysis.Pass, trace []Hop) []analysis.RelatedInformation {
	var infos []analysis.RelatedInformation
	for _, hop := range trace {
		pos := hop.Pos
		if !pos.IsValid() {
			pos = rebuild(pass, hop.Elsewhere)
		}
		if pos.IsValid() {
			infos = append(infos, analysis.RelatedInformation{Pos: pos, End: pos, Message: oneLine(hop.Message)})
		}
	}
	return infos
}

// rebuild finds a token.Pos for a position that was carried in a fact. The host may never have
// parsed that file, so a stand-in of the same name takes its place: empty lines, then one that
// reaches the column.
func rebuild(pass *analysis.Pass, at token.Position) token.Pos {
	if !at.IsValid() || at.Filename == "" {
		return token.NoPos
	}
	indent := max(at.Column, 1) - 1
	for _, file := range pass.Files {
		// Within the package, gopls goes by byte offsets, which a stand-in gets wrong.
		own := pass.Fset.File(file.FileStart)
		if own != nil && own.Name() == at.Filename && at.Line <= own.LineCount() {
			return min(own.LineStart(at.Line)+token.Pos(indent), file.FileEnd)
		}
	}
	starts := make([]int, at.Line)
	for i := range starts {
		starts[i] = i
	}
	standIn := pass.Fset.AddFile(at.Filename, -1, at.Line+indent)
	standIn.SetLines(starts)
	return standIn.LineStart(at.Line) + token.Pos(indent)
}
