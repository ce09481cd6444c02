package listnamespace

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// An insertion adds InNamespace to one call, with the namespace of the one object that its options mention.
type insertion struct {
	Call   report.Position
	GoType string
	Edit   report.RemoteEdit
}

// insertions has those of a package and of all below it, by file.
var insertions = rulefact.NewPackageFact("list options", func(pass *wiring.Pass, _ map[string][]insertion) map[string][]insertion {
	found := map[string][]insertion{}
	for _, list := range object.Lists(pass) {
		if client := importName(pass, list.Syntax); client != "" && list.Subject != nil && !list.Syntax.Ellipsis.IsValid() {
			at := pass.PlaceOf(list.Syntax.Lparen)
			text := fmt.Sprintf(", %s.InNamespace(%s.Namespace)", client, list.Subject.Name())
			edit := report.RemoteEdit{At: pass.PlaceOf(list.Syntax.Args[len(list.Syntax.Args)-1].End()), New: text}
			found[at.File] = append(found[at.File], insertion{at, list.SubjectType, edit})
		}
	}
	return found
})

// importName returns the name under which a call can use controller-runtime's client package, or "".
func importName(pass *wiring.Pass, call *ast.CallExpr) string {
	path := pass.Syntax(call.Lparen)
	for _, spec := range path[len(path)-1].(*ast.File).Imports {
		name := pass.TypesInfo.PkgNameOf(spec)
		if name == nil || name.Imported().Path() != api.Client {
			continue
		}
		if _, meant := pass.Pkg.Scope().Innermost(call.Pos()).LookupParent(name.Name(), call.Pos()); meant == types.Object(name) {
			return name.Name()
		}
	}
	return ""
}

// templated are the kinds that Kubernetes also makes on a controller's behalf, in whatever namespace their workload has.
var templated = []string{"Pod", "ReplicaSet", "Job", "PersistentVolumeClaim", "ControllerRevision", "Endpoints", "EndpointSlice"}

// fixOf offers a fix only where the objects that are meant surely lie in the namespace of the one that selects them.
// Elsewhere the controller may have put them in another, where the narrowed list would no longer find them.
func fixOf(pass *wiring.Pass, list inventory.WideList, field inventory.ObjectField) *report.RemoteFix {
	isCreatedThere := slices.Equal(list.CreatedIn, []inventory.ObjectField{namespaceOf(field)}) && !slices.Contains(templated, list.Kind)
	if !isCreatedThere && !selectsPods(field, list) {
		return nil
	}
	for _, in := range insertions.In(pass)[list.Place.File] {
		isItsRequest := in.GoType == api.ReconcileRequest && field.Field == "Name"
		if in.Call == list.Place && (in.GoType == field.GoType || isItsRequest) {
			return &report.RemoteFix{Message: "List in the object's namespace", Edits: []report.RemoteEdit{in.Edit}}
		}
	}
	return nil
}
