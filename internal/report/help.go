package report

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Doc returns the help of a rule from the text of its doc.go: the package comment, without the
// leading "Package name".
func Doc(docFile string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", docFile, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		panic(err) // the same file was compiled into this program
	}
	return strings.TrimPrefix(file.Doc.Text(), "Package "+file.Name.Name+" ")
}

// URL returns the address of a rule's page.
func URL(rule string) string {
	return "https://github.com/kubevet/kubevet/blob/main/docs/rules/" + rule + ".md"
}

// OfInstalls returns the analyzer of a rule that the command applies to rendered installs. It finds
// nothing in Go code, and is there so that every host knows the name, in settings and in directives.
func OfInstalls(name, docFile string) *analysis.Analyzer {
	return &analysis.Analyzer{Name: name, Doc: Doc(docFile), URL: URL(name), Run: func(*analysis.Pass) (any, error) { return nil, nil }}
}

// ReadsInstalls reports whether the command may find something for a rule in installs, which its analyzer cannot know of.
func ReadsInstalls(rule *analysis.Analyzer) bool {
	return IsOfInstalls(rule) || slices.Contains([]string{"rolegrant", "rbacexcess", "webhookpath"}, rule.Name)
}

// IsOfInstalls tells such an analyzer from those that read the code.
func IsOfInstalls(rule *analysis.Analyzer) bool { return len(rule.Requires) == 0 }
