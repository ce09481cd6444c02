package openqueue

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/models"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("openqueue", doc, check) }

const (
	workqueue = "k8s.io/client-go/util/workqueue"

	queue    model.Label     = "work queue"
	shutDown model.EventKind = "shut down"
)

func init() {
	makes := []model.Effect{model.Returns(0, model.New(queue, model.Nothing()))}
	ends := []model.Effect{model.Emits(shutDown, model.Receiver())}
	models.Add(models.Table{
		Calls: []models.Call{
			{Names: []string{workqueue + ".NewTyped"}, Effects: makes},
			{Names: []string{workqueue + ".Typed.ShutDown", workqueue + ".Typed.ShutDownWithDrain"}, Effects: ends},
		},
		Followed: []string{workqueue + ".Typed"},
	})
}

func check(pass *wiring.Pass) {
	for _, fn := range pass.Flow.Funcs {
		for _, made := range fn.Allocs {
			if uses, known := fn.Uses(made); made.Label == queue && known && !uses.Has(shutDown) {
				pass.Report(report.Finding{Pos: pass.Flow.SitePos(made), Message: "queue is never shut down; call ShutDown"})
			}
		}
	}
	pass.NoteEscapes(queue)
}
