package listnamespace

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("listnamespace", doc, check) }

var (
	// selector matches the fields of a spec that pick objects by their labels.
	selector = regexp.MustCompile(`^Spec\..*(Selector|MatchLabels)`)
	// unique matches those of a spec that may tell objects of one name apart.
	unique = regexp.MustCompile(`Namespace|ID$|Id$`)
	// byNode matches the keys that select by a node, whose name is the cluster's even where an object is named after it.
	byNode = regexp.MustCompile(`(?i)node-?name|hostname|[./]node$`)
)

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	lists := pass.Inventory().WideLists()
	pass.Count("each list across namespaces whose selector comes from an object", len(lists))
	for _, list := range lists {
		i := slices.IndexFunc(list.Fields, func(field inventory.ObjectField) bool { return isLocal(field, list) })
		if i < 0 || slices.ContainsFunc(list.Fields, mayBeUnique) || slices.ContainsFunc(list.Constants, byNode.MatchString) {
			continue
		}
		switch tenancy := list.Tenancy(); {
		case tenancy == inventory.OneNamespace:
		case list.IsPartial:
			pass.NoteAt(list.Place, "the list spans all namespaces; cannot tell all that goes into its selector")
		default:
			judge(pass, list, list.Fields[i], tenancy)
		}
	}
}

// judge reports a list unless the reconciler may sort out the other namespaces' objects.
func judge(pass *wiring.Pass, list inventory.WideList, field inventory.ObjectField, tenancy inventory.Tenancy) {
	switch isFiltered, isKnown := list.IsFiltered(); {
	case isFiltered:
	case !isKnown:
		pass.NoteAt(list.Place, "the list spans all namespaces; its reconciler has too many tests to tell whether one filters the items")
	case tenancy == inventory.SomeNamespaces:
		pass.NoteAt(list.Place, "the list spans all namespaces; cannot tell whether the controller's tests keep it to the objects of one")
	default:
		pass.ReportRequest(list.Request, finding(pass, list, field))
	}
}

// isLocal reports whether a field means something only in its object's namespace.
func isLocal(field inventory.ObjectField, list inventory.WideList) bool {
	if field.Scope != kinds.Namespaced || !selector.MatchString(field.Field) {
		return field.Scope == kinds.Namespaced && field.Field == "Name"
	}
	// A custom resource may select in all namespaces by design. It does not if it gets the same kind from its own namespace.
	return selectsPods(field, list) || slices.Contains(list.ReadIn, namespaceOf(field))
}

// selectsPods reports whether a field is the selector of a Service or a workload, which Kubernetes keeps to one namespace.
func selectsPods(field inventory.ObjectField, list inventory.WideList) bool {
	return field.IsBuiltin && strings.HasPrefix(field.Field, "Spec.Selector") && list.Kind == "Pod"
}

func namespaceOf(field inventory.ObjectField) inventory.ObjectField {
	field.Field = "Namespace"
	return field
}

// mayBeUnique reports whether a field may keep a selector to the objects of one owner in the whole cluster.
func mayBeUnique(field inventory.ObjectField) bool {
	if field.Scope != kinds.Namespaced {
		return true
	}
	return field.Field != "Name" && (!strings.HasPrefix(field.Field, "Spec.") || unique.MatchString(field.Field))
}

func finding(pass *wiring.Pass, list inventory.WideList, field inventory.ObjectField) report.Finding {
	f := report.Finding{Severity: report.Warning, Claims: report.Claims("all namespaces", list.Kind), Remote: fixOf(pass, list, field)}
	f.Fixes, f.Trace = pass.Local(f.Remote), []report.Hop{pass.Hop(list.Place, "the request names no namespace")}
	harm := "so it also gets other namespaces' objects"
	switch {
	case list.Verbs[0] == "deletecollection":
		f.Severity, harm = report.Error, "which the server refuses"
	case list.Written != nil:
		f.Severity, harm = report.Error, "so other namespaces' objects are changed or deleted at "+pass.WherePlace(*list.Written)
		f.Trace = append(f.Trace, pass.Hop(*list.Written, "an item is written"))
	case list.Kind == "Secret":
		f.Severity = report.Error
	}
	f.Message = fmt.Sprintf("%s of %s at %s selects by the %s of the %s in all namespaces, %s; "+
		"add client.InNamespace, or select by its namespace too",
		list.Call, list.Kind, pass.WherePlace(list.Place), field.Field, field.Kind, harm)
	return f
}
