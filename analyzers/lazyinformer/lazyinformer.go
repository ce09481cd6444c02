package lazyinformer

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("lazyinformer", doc, check) }

func check(pass *wiring.Pass) {
	binary := pass.Binary()
	if binary == nil {
		return
	}
	pass.Count("the informer of each cached read", binary.CachedReads)
	var resources []inventory.Resource
	reads := map[inventory.Resource][]inventory.LazyRead{}
	for _, read := range binary.LazyReads {
		if read.Unknown != "" {
			pass.NoteAt(read.Place, "a read may cache all "+read.Name+", but "+read.Unknown)
			continue
		}
		if reads[read.Resource] == nil {
			resources = append(resources, read.Resource)
		}
		reads[read.Resource] = append(reads[read.Resource], read)
	}
	for _, resource := range resources {
		slices.SortStableFunc(reads[resource], func(a, b inventory.LazyRead) int { return cmp.Compare(remoteness(a), remoteness(b)) })
		pass.ReportRequest(reads[resource][0].Request, finding(pass, reads[resource]))
	}
}

// remoteness puts first the project's own reads, and among those the ones that need the fewest settings.
func remoteness(read inventory.LazyRead) int {
	if read.IsInDependency {
		return math.MaxInt
	}
	return len(openTests(read))
}

// finding words the reads of one kind. They start one informer, so mending only the first would change nothing.
func finding(pass *wiring.Pass, reads []inventory.LazyRead) report.Finding {
	first := reads[0]
	f := report.Finding{Severity: report.Warning, Claims: report.Claims("cached", first.Kind)}
	for i, read := range reads {
		if i == 0 {
			f.Trace = append(f.Trace, pass.Hop(read.Place, "this read starts the informer"))
		} else if !slices.ContainsFunc(reads[:i], func(other inventory.LazyRead) bool { return other.Place == read.Place }) {
			f.Trace = append(f.Trace, pass.Hop(read.Place, "so does this one"))
		}
	}
	cause := "nothing watches that kind"
	if first.HasMetadataWatch {
		cause = "its watch is for metadata, which has an informer of its own"
	}
	call := first.Call + " at " + pass.WherePlace(first.Place)
	if clause := openTests(first).String(); clause != "" {
		call += ", which runs if " + clause + ","
	}
	f.Message = fmt.Sprintf("%s makes the cache hold every %s of the cluster%s, though %s; "+
		"list the kind in the client's DisableFor, or read it through the manager's GetAPIReader",
		call, first.Kind, unless(first), cause)
	return f
}

// openTests returns the settings that it takes for a read to be made, beyond the default ones.
func openTests(read inventory.LazyRead) cond.Term {
	_, nearest := read.When.Eval(cond.Defaults)
	return slices.DeleteFunc(nearest.Open(cond.Defaults), func(test cond.Atom) bool { return !test.Source.IsSetting() })
}

func unless(read inventory.LazyRead) string {
	var settings []string
	for _, setting := range read.Unless {
		settings = append(settings, setting.String())
	}
	if settings == nil {
		return ""
	}
	return " unless " + strings.Join(settings, " or ") + " limits it"
}
