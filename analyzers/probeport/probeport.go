package probeport

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
)

//go:embed doc.go
var doc string

// New returns the rule's name and help. Only the command reports it, since no other host reads manifests.
func New() *analysis.Analyzer { return report.OfInstalls("probeport", doc) }
