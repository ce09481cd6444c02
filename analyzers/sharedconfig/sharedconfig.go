package sharedconfig

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("sharedconfig", doc, check) }

// harmful are the fields whose change another holder of the config would not expect.
var harmful = []restconfig.FieldRole{restconfig.RoleIdentity, restconfig.RoleTransport, restconfig.RoleHost}

// A loan is a config that one call lent, with the writes to it. It gives one finding.
type loan struct {
	path    []ast.Node // from the call outwards
	pointer domain.Ref
	writes  []*summary.Event
}

func check(pass *wiring.Pass) {
	pass.NoteUnknown(model.Write, func(write *summary.Event) wiring.Inputs {
		if !restconfig.IsConfigWrite(write) {
			return nil
		}
		return wiring.Inputs{"who else holds the config that is written to": events.AccessOf(write).Pointer}
	})
	for _, body := range pass.Flow.Funcs {
		var loans []*loan
		for write := range body.Of(model.Write) {
			if setsTransport(write) {
				checkDefaultClient(pass, body, write)
				continue
			}
			lent := loanOf(pass, body, write)
			if lent == nil {
				checkManaged(pass, body, write)
				continue
			}
			if i := slices.IndexFunc(loans, func(l *loan) bool { return l.path[0] == lent.path[0] }); i >= 0 {
				loans[i].writes = append(loans[i].writes, write)
			} else {
				loans = append(loans, lent)
			}
		}
		for _, lent := range loans {
			pass.Report(lent.finding(pass))
		}
	}
}

// isHarmful reports whether a write is to one of those fields, and is not left to the rule tokenfile.
func isHarmful(body *flow.FuncInfo, write *summary.Event) bool {
	if field, ok := restconfig.FieldOf(write); !ok || !slices.Contains(harmful, field.Role()) {
		return false
	}
	_, isOverridden := restconfig.TokenOverride(body, write)
	return !isOverridden
}

func loanOf(pass *wiring.Pass, body *flow.FuncInfo, write *summary.Event) *loan {
	if !isHarmful(body, write) {
		return nil
	}
	for _, pointer := range events.AccessOf(write).Pointer.Refs {
		path, isLent := restconfig.Getter(pass.Pass, body, pointer)
		isCaptured := pointer.Kind == domain.Deref && pointer.Parent.Kind == domain.Param
		isStored := pointer.IsSymbolic() && pointer.Kind != domain.Param && !isCaptured
		if !isLent || pointer.IsZero() {
			continue
		}
		isClusters := isClusterConfig(pointer.Atom) || isClusterAccessor(pass, path[0])
		if isClusters || isStored && !isSetter(body, pointer) {
			return &loan{path, pointer, []*summary.Event{write}}
		}
	}
	return nil
}

// isSetter reports whether a method changes its receiver's own config and puts it to no use, so that
// the change is its purpose.
func isSetter(body *flow.FuncInfo, pointer domain.Ref) bool {
	root := pointer.Root
	isMethod := body.Object != nil && body.Object.Signature().Recv() != nil
	isReceivers := root.Kind == domain.Param && root.ParamIndex() == 0
	if !isMethod || !isReceivers {
		return false
	}
	for use := range body.Of(kube.UseConfig, kube.CopyConfig, model.Return) {
		if use.Mentions(pointer.Atom) {
			return false
		}
	}
	_, escapes := body.Escapes(pointer.Atom)
	return !escapes
}

func isClusterAccessor(pass *wiring.Pass, call ast.Node) bool {
	method, ok := typeutil.Callee(pass.TypesInfo, call.(*ast.CallExpr)).(*types.Func)
	return ok && lendsConfig(model.FuncName(method))
}

func (l *loan) finding(pass *wiring.Pass) report.Finding {
	var fields []restconfig.ConfigField
	var written []domain.Hop
	slices.SortStableFunc(l.writes, func(a, b *summary.Event) int { return int(a.Pos - b.Pos) })
	for _, write := range l.writes {
		field, _ := restconfig.FieldOf(write)
		fields = append(fields, field)
		written = slices.Concat(written, wiring.At(write.Origin, field.String()+" is written"))
	}
	return report.Finding{
		Pos:    pass.WritePos(l.writes[0]),
		Claims: report.Claims("shared", restconfig.FieldNames(fields)...),
		Message: fmt.Sprintf("%s written to a shared config: %s returns a pointer that others hold too, "+
			"so their clients change as well; write to a rest.CopyConfig of it",
			restconfig.FieldList(fields), types.ExprString(l.path[0].(*ast.CallExpr).Fun)),
		Trace: pass.Trace(l.pointer.Hops(), l.writes[0].Calls(), written),
		Fixes: l.copyFirst(pass),
	}
}
