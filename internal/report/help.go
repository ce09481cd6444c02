package report

import (
	"go/parser"
	"go/token"
	"strings"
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
