// Package rulefact lets a rule pass knowledge of its own from a package to its importers: a Summary for each function,
// worked out callees first, or a PackageFact for a table. Both travel inside the one fact of package facts.
package rulefact

import (
	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

func register(export func(*wiring.Pass)) {
	facts.Register(func(pass *analysis.Pass, known *facts.Result) { wiring.Run(pass, known, export) })
}
