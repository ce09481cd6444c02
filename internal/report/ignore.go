package report

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// An Ignore is a well-formed directive: it silences Rules on the lines First to Last of File.
type Ignore struct {
	File        string
	First, Last int
	Rules       []string
}

// Silences reports whether the directive is for a rule on that line.
func (ig Ignore) Silences(rule string, at token.Position) bool {
	return at.Filename == ig.File && ig.First <= at.Line && at.Line <= ig.Last && slices.Contains(ig.Rules, rule)
}

// A Directive is a comment that begins with "//kubevet:", well-formed or not.
type Directive struct {
	Comment *ast.Comment
	Ignore        // First is zero if the comment stands neither after code nor right above it
	Err     error // why it does not parse
}

// Ignores returns the directives of the package. It needs comments, and no type information.
func Ignores(pass *analysis.Pass) []Ignore {
	var ignores []Ignore
	for _, file := range pass.Files {
		if IsTest(pass.Fset, file) {
			continue
		}
		for _, d := range Directives(pass.Fset, file) {
			if d.Err == nil && d.First > 0 {
				ignores = append(ignores, d.Ignore)
			}
		}
	}
	return ignores
}

// Directives returns the directives of a file, in order. One that follows code covers its own line.
// One in the comment right above a declaration, statement, field or element covers all of that.
// In a comment that stands alone, one covers a marker on the next line.
func Directives(fset *token.FileSet, file *ast.File) []Directive {
	var (
		directives []Directive
		code       map[int]codeLine
	)
	for _, group := range file.Comments {
		for i, comment := range group.List {
			if !isDirective(comment.Text) {
				continue
			}
			if code == nil {
				code = codeLines(fset, file)
			}
			d := Directive{Comment: comment}
			d.Rules, d.Err = Parse(comment.Text)
			if _, followsCode := code[physicalLine(fset, comment.Pos())]; followsCode {
				d.cover(fset, comment.Pos(), comment.Pos())
			} else if below := code[physicalLine(fset, group.End())+1]; below.start.IsValid() {
				d.cover(fset, below.start, below.end)
			} else if next := group.List[i+1:]; len(next) > 0 && isMarker(next[0]) {
				d.cover(fset, next[0].Pos(), next[0].End())
			}
			directives = append(directives, d)
		}
	}
	return directives
}

func isMarker(comment *ast.Comment) bool {
	return strings.HasPrefix(strings.TrimLeft(comment.Text, "/ \t"), "+kubebuilder:")
}

// cover honours //line comments, as the positions of findings do.
func (d *Directive) cover(fset *token.FileSet, start, end token.Pos) {
	first := fset.Position(start)
	d.File, d.First, d.Last = first.Filename, first.Line, max(first.Line, fset.Position(end).Line)
}

// A codeLine spans the syntax that starts on a line. It is zero where syntax only ends.
type codeLine struct{ start, end token.Pos }

func codeLines(fset *token.FileSet, file *ast.File) map[int]codeLine {
	lines := map[int]codeLine{}
	mark := func(pos token.Pos) {
		line := physicalLine(fset, pos)
		if _, seen := lines[line]; !seen {
			lines[line] = codeLine{}
		}
	}
	for _, decl := range file.Decls {
		ast.Inspect(decl, func(node ast.Node) bool {
			switch node := node.(type) {
			case nil, *ast.CommentGroup:
				return false
			case *ast.CallExpr:
				mark(node.Lparen)
			}
			line := physicalLine(fset, node.Pos())
			if span := lines[line]; node.End() > span.end {
				lines[line] = codeLine{start: node.Pos(), end: node.End()}
			}
			mark(node.End())
			return true
		})
	}
	return lines
}

func physicalLine(fset *token.FileSet, pos token.Pos) int { return fset.PositionFor(pos, false).Line }
