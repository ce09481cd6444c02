package wiring

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
)

// A Pass is one rule's view of one package.
type Pass struct {
	*analysis.Pass
}

// NewRule makes the analyzer of a rule. docFile is the text of the rule's doc.go.
func NewRule(name, docFile string, check func(*Pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        report.Doc(docFile),
		URL:        report.URL(name),
		Requires:   []*analysis.Analyzer{Analyzer},
		ResultType: reflect.TypeFor[report.Silenced](),
		Run: func(pass *analysis.Pass) (any, error) {
			check(&Pass{Pass: pass})
			return report.Silenced(nil), nil
		},
	}
}
