package lostwrite

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("lostwrite", doc, check) }

func check(pass *wiring.Pass) {
	all := summarised.In(pass)
	for _, fn := range pass.Functions() {
		judged := map[code.Path]bool{}
		judge := func(object ssa.Value) {
			if path := code.PathOf(object); !judged[path] && !strings.Contains(path.Fields, code.Element) {
				judged[path] = true
				trackerOf(all, fn, object).checkChanges(api.TypeOf(object))
			}
		}
		for call := range code.Calls(fn) {
			request, isRequest := api.RequestOf(call)
			switch {
			case call.Is("k8s.io/client-go/util/retry", "RetryOnConflict"):
				checkRetry(pass, call)
			case !isRequest && slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return arg != nil && api.IsObject(arg.Type()) }):
				callee, _ := all.Of(call.Callee)
				for i, arg := range call.Args {
					if callee.Params[i].Sends != 0 {
						judge(arg)
					}
				}
			case request.Verb == api.CreateOrUpdate && isRequest:
				checkCreateOrUpdate(all, call, request.Object)
			case isRequest && request.Verb != api.List:
				judge(request.Object)
				if request.Verb == api.Patch {
					checkPatch(pass, call, request.Object)
				}
			}
			if isRequest && request.Verb != api.Get && request.Verb != api.List {
				pass.Count("the changes before each write", 1)
			}
		}
	}
}

// hasStatus reports whether a kind is known to have the status subresource. Each built-in one with such a field has.
func hasStatus(pass *wiring.Pass, goType string) bool {
	kind, known := pass.Kind(goType)
	_, isBuiltin := kinds.BuiltinKind(goType)
	return known && (kind.HasStatus || isBuiltin)
}

var partNames = map[parts]string{payload: "spec", metadata: "metadata", finalizers: "finalizers", status: "status"}

// checkChanges reports the first change of each part that no path takes to the server.
func (t *tracker) checkChanges(goType string) {
	_, isBuiltin := kinds.BuiltinKind(goType)
	for _, part := range []parts{status, payload, finalizers, metadata} {
		for _, change := range t.order {
			if t.events[change].Changes&part == 0 || t.events[change].Sends != 0 {
				continue
			}
			switch write, mayArrive := t.fateOf(change, part); {
			case mayArrive:
				continue
			case write == nil && part == finalizers && t.isFetchedBefore(change):
				t.Report(report.Finding{Pos: change.Pos(), Message: "the finalizers are changed on an object that is never written, so the server keeps the old ones; update or patch it"})
			case write == nil, part == status && (!hasStatus(t.Pass, goType) || t.changes(finalizers)), part&(metadata|finalizers) != 0 && (isBuiltin || !hasStatus(t.Pass, goType)):
				continue
			default:
				t.complain(change, write, part)
			}
			break
		}
	}
}

// fateOf returns a write after a change that leaves its part out, and whether the change may yet be sent or used.
func (t *tracker) fateOf(change ssa.Instruction, part parts) (write ssa.Instruction, mayArrive bool) {
	isShared := t.isShared()
	code.After(change, func(next ssa.Instruction) bool {
		e := t.events[next]
		_, isExit := next.(*ssa.Return)
		// A spec may be given defaults for the function's own use.
		mayArrive = mayArrive || (e.Loses|e.Sends)&part != 0 || e.Reads&part&payload != 0 || isExit && isShared
		if e.Sends != 0 && write == nil {
			write = next
		}
		return !mayArrive && !e.Wipes && any(next) != any(t.object.Root)
	})
	return write, mayArrive
}

// isShared reports whether anything may still have the object when the function returns.
func (t *tracker) isShared() bool {
	made := t.object.Root
	if part, ok := made.(*ssa.Extract); ok {
		made = part.Tuple
	}
	call, isCall := code.CallOf(made)
	isNew := code.Variable(made) != nil || isCall && (call.Method == "DeepCopy" || call.Method == "Get" && strings.Contains(call.Package, "/typed/"))
	return !isNew || t.object.Fields != "" || made.Parent() != t.fn || slices.ContainsFunc(t.order, func(instruction ssa.Instruction) bool {
		if other, isCall := code.CallOf(instruction); isCall {
			if _, isRequest := api.RequestOf(other); isRequest && other.Value() != nil || other.Method == "DeepCopy" {
				return false
			}
		}
		return t.events[instruction].Loses == whole
	})
}

func (t *tracker) changes(part parts) bool {
	return slices.ContainsFunc(t.order, func(instruction ssa.Instruction) bool { return t.events[instruction].Changes&part != 0 })
}

func (t *tracker) isFetchedBefore(at ssa.Instruction) bool {
	for call := range code.Calls(t.fn) {
		if request, ok := api.RequestOf(call); ok && request.Verb == api.Get && t.is(request.Object) && code.Precedes(call.CallInstruction, at) {
			return true
		}
	}
	return false
}

func (t *tracker) complain(change, write ssa.Instruction, part parts) {
	sent, what, remedy := *t.events[write].Sent, "a write of the status", "write it with Update or Patch, before the status"
	if part == status {
		what, remedy = "a write of the object itself", "write it through the status subresource"
	}
	t.Report(report.Finding{
		Pos: write.Pos(), Via: change.Pos(), Fixes: t.statusFix(write, part),
		Message: fmt.Sprintf("the change to the %s at %s is lost: %s, at %s, does not carry it; %s",
			partNames[part], t.WherePlace(t.PlaceOf(change.Pos())), what, t.WherePlace(sent), remedy),
		Trace: []report.Hop{{Pos: change.Pos(), Message: "the " + partNames[part] + " is changed"}, t.Hop(sent, "the server ignores that part")},
	})
}

// statusFix turns an Update into one of the status, if the object was just read and nothing else has happened to it.
func (t *tracker) statusFix(write ssa.Instruction, part parts) []analysis.SuggestedFix {
	call, _ := code.CallOf(write)
	request, isDirect := api.RequestOf(call)
	if part != status || !isDirect || request.Verb != api.Update || t.isShared() || !t.isFetchedBefore(write) || t.changes(whole&^status) ||
		!code.IsZero(call.Last()) || !api.HasMethod(call.Arg(0).Type(), "Status") {
		return nil
	}
	if slices.ContainsFunc(t.order, func(other ssa.Instruction) bool { return t.events[other].Loses != 0 && t.events[other].Loses != whole }) {
		return nil
	}
	if syntax, ok := t.Syntax(write.Pos())[0].(*ast.CallExpr); ok {
		// Where the client is embedded, its holder may have a Status of its own.
		if name, ok := syntax.Fun.(*ast.SelectorExpr); ok && hasClientStatus(t.TypesInfo.TypeOf(name.X)) {
			return []analysis.SuggestedFix{{Message: "Update the status", TextEdits: []analysis.TextEdit{{Pos: name.Sel.Pos(), End: name.Sel.Pos(), NewText: []byte("Status().")}}}}
		}
	}
	return nil
}

func hasClientStatus(t types.Type) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, "Status")
	return member != nil && member.Pkg().Path() == api.Client
}
