package lostwrite

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("lostwrite", doc, check) }

func check(pass *wiring.Pass) {
	for o := range object.All(pass) {
		for _, part := range []object.Part{object.Status, object.Spec, object.Finalizers, object.Metadata} {
			checkChanges(pass, o, part)
		}
		for _, write := range o.Steps.Of(object.Write, object.Whole) {
			checkRequest(pass, o, write)
		}
	}
}

var neverWritten = map[object.Part]string{
	object.Finalizers: "the finalizers are changed on an object that is never written, so the server keeps the old ones; update or patch it",
	object.Status:     "the status is changed on an object that is never written, so the server keeps the old one; write it through the status subresource",
}

// checkChanges reports the first change of a part that no path takes to the server.
func checkChanges(pass *wiring.Pass, o *object.Object, part object.Part) {
	for _, change := range o.Changes(part) {
		switch fate := o.FateOf(change, part); {
		case fate.MayArrive:
			if part != object.Status || !o.HasStatus() {
				continue
			}
			if write, isWiped := o.WipedBy(change); isWiped && staysLost(pass, o, change, write, part) {
				complain(pass, o, change, write, part)
				return
			}
		case fate.Writes != nil && isIgnored(o, fate.Writes[0], part):
			if staysLost(pass, o, change, fate.Writes[0], part) {
				complain(pass, o, change, fate.Writes[0], part)
				return
			}
		case neverWritten[part] != "" && o.IsDropped(change, part):
			pass.Report(report.Finding{Pos: change.Pos, Message: neverWritten[part], Trace: pass.Trace(change.Event.Calls(), changed(change, part))})
			return
		}
	}
}

// staysLost reports whether a change that a write wipes out is not made again, and leaves a note where that is not known.
func staysLost(pass *wiring.Pass, o *object.Object, change, write object.Step, part object.Part) bool {
	restoration := o.RestorationOf(change, write, part)
	if restoration == object.MayBeRestored {
		pass.Note(write.Pos, fmt.Sprintf("the write does not carry the change to the %s at %s; cannot tell whether that is made again",
			part, pass.Where(domain.Pos(change.Pos))))
	}
	return restoration == object.NotRestored
}

// isIgnored reports whether the server ignores a part that a write leaves out, and the program cares.
func isIgnored(o *object.Object, write object.Step, part object.Part) bool {
	kind, isBuiltin := o.Builtin()
	after, _ := o.After(write)
	switch wantsStatus := after.Has(object.Write, object.Status); {
	case part == object.Spec:
		return true
	case part != object.Status:
		return o.HasStatus() && !isBuiltin // most built-in kinds take their metadata with the status too
	case write.Action == object.Create:
		isDropped := o.HasStatus() && kind.Name != "Node" // a Node is created with its status
		return isDropped && wantsStatus && !after.Has(object.Assign, part)
	default:
		return o.HasStatus() && (wantsStatus || !o.Steps.Has(object.Change, object.Finalizers))
	}
}

func changed(change object.Step, part object.Part) []domain.Hop {
	return wiring.At(change.Event.Origin, "the "+part.String()+" is changed")
}

func complain(pass *wiring.Pass, o *object.Object, change, write object.Step, part object.Part) {
	what, remedy := "a write of the status", "write it with Update or Patch, before the status"
	if part == object.Status {
		what, remedy = "a write of the object itself", "write it through the status subresource"
	}
	pass.Report(report.Finding{
		Pos: write.Pos, Via: change.Pos, Fixes: statusFix(pass, o, write),
		Message: fmt.Sprintf("the change to the %s at %s is lost: %s, at %s, does not carry it; %s",
			part, pass.Where(domain.Pos(change.Pos)), what, pass.Where(write.Event.Origin), remedy),
		Trace: pass.Trace(changed(change, part), wiring.At(write.Event.Origin, "the server ignores that part")),
	})
}

// statusFix turns an Update into one of the status, if it can have no other purpose.
func statusFix(pass *wiring.Pass, o *object.Object, write object.Step) []analysis.SuggestedFix {
	call, isDirect := o.Call(write)
	isPlainUpdate := isDirect && write.Is(object.Update, object.Spec) && code.IsZero(call.Last())
	if !isPlainUpdate || !o.IsRoundTrip(write, object.Status) {
		return nil
	}
	if syntax, ok := pass.Syntax(call.Pos())[0].(*ast.CallExpr); ok {
		// Where the client is embedded, its holder may have a Status of its own.
		if name, ok := syntax.Fun.(*ast.SelectorExpr); ok && hasClientStatus(pass.TypesInfo.TypeOf(name.X)) {
			edit := analysis.TextEdit{Pos: name.Sel.Pos(), End: name.Sel.Pos(), NewText: []byte("Status().")}
			return []analysis.SuggestedFix{{Message: "Update the status", TextEdits: []analysis.TextEdit{edit}}}
		}
	}
	return nil
}

func hasClientStatus(t types.Type) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, "Status")
	return member != nil && member.Pkg().Path() == api.Client
}
