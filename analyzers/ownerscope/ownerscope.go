package ownerscope

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownerscope", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.Own, func(e *summary.Event) wiring.Inputs {
		ownership := events.OwnershipOf(e)
		return wiring.Inputs{"the kind of the child": ownership.ChildType, "the kind of the owner": ownership.OwnerType}
	})
	for _, body := range pass.Flow.Funcs {
		for own := range body.Of(kube.Own) {
			message, isWrong := defect(pass, body, own)
			if !isWrong || own.ControlDependent {
				continue
			}
			if takesEffect(body, own) && !isCopy(body, own) {
				pass.Report(report.Finding{
					Pos:     position(pass, own),
					Message: message,
					Trace:   pass.Trace(own.Calls(), wiring.At(own.Origin, "the owner is set")),
				})
			}
		}
	}
}

// isCopy reports whether a mutate function only carries the references of the desired object over to the fetched one.
func isCopy(body *flow.FuncInfo, own *summary.Event) bool {
	for other := range body.Of(kube.Own) {
		isBeforeCallback := own.InCallback && !other.InCallback && body.LeadsTo(other, own)
		if isBeforeCallback && events.OwnershipOf(own).Overlaps(events.OwnershipOf(other)) {
			return true
		}
	}
	return false
}

// takesEffect reports whether setting the owner fails at once, or the reference may reach the server.
// It does not if it is cleared again, or the child is built only to be deleted or compared.
func takesEffect(body *flow.FuncInfo, own *summary.Event) bool {
	child := events.ObjectOf(events.OwnershipOf(own).Child)
	if child == nil || checksScope(own) {
		return true
	}
	if child.Kind != domain.Alloc || body.Holds(child) {
		owners := body.Select(body.Final(domain.Value{Refs: []domain.Ref{{Atom: child}}}), "ObjectMeta.OwnerReferences")
		if owners.All(func(r domain.Ref) bool { return r.IsZero() || r.Root.Kind == domain.Havoc }) {
			return false
		}
		if child.IsUnknown() || body.Outlives(child) {
			return true
		}
	}
	for write := range body.Of(kube.Save, kube.CreateOwned) {
		if write.Kind == kube.Save && write.Subject().Has(child) {
			return true
		}
		if write.Kind == kube.CreateOwned && events.CreationOf(write).Carries(events.OwnershipOf(own)) {
			return true
		}
	}
	return false
}

// A side is the child or the owners.
type side struct{ types, namespaces domain.Value }

func defect(pass *wiring.Pass, body *flow.FuncInfo, own *summary.Event) (message string, found bool) {
	args := events.OwnershipOf(own)
	child, owner := side{args.ChildType, args.ChildNamespace}, side{args.OwnerType, args.OwnerNamespace}
	children, allChildren := child.having(pass, kinds.ClusterScoped)
	owners, allOwners := owner.having(pass, kinds.Namespaced)
	if !allChildren {
		children = slices.DeleteFunc(children, func(goType domain.Ref) bool { return !isListed(body, args.Child, goType.Name) })
	}
	// Where both sides have alternatives, they may have been chosen to suit each other.
	if allChildren || allOwners {
		for _, c := range children {
			if i := slices.IndexFunc(owners, func(o domain.Ref) bool { return wiring.IsNew(domain.Value{Refs: []domain.Ref{o, c}}) }); i >= 0 {
				return fmt.Sprintf("a namespaced %s cannot own a cluster-scoped %s, which would never be collected; "+
					"label the child and delete it in a finalizer", model.BareName(owners[i].Name), model.BareName(c.Name)), true
			}
		}
	}
	_, namespacedChild := child.having(pass, kinds.Namespaced)
	here, childKnown := child.namespace(body)
	there, ownerKnown := owner.namespace(body)
	areNamespaced := namespacedChild && allOwners
	lieApart := childKnown && ownerKnown && here != there
	if !areNamespaced || !lieApart || !wiring.IsNew(child.types, child.namespaces, owner.types, owner.namespaces) {
		return "", false
	}
	return fmt.Sprintf("an owner in namespace %q cannot own an object in %q, where the garbage collector would look for it; "+
		"label the child and delete it in a finalizer", there, here), true
}

// isListed reports whether a child of this type is an element of a list, so that a loop comes to it.
// One that a branch picks may be picked only where it gets no owner.
func isListed(body *flow.FuncInfo, children domain.Value, goType string) bool {
	return slices.ContainsFunc(children.Refs, func(child domain.Ref) bool {
		object := events.ObjectOf(domain.Value{Refs: []domain.Ref{child}})
		return object != nil && object.Type() == goType && len(body.Containers(object)) > 0
	})
}

// having returns the side's types that have a scope, and whether all do.
func (s side) having(pass *wiring.Pass, scope kinds.Scope) (found []domain.Ref, all bool) {
	for _, goType := range s.types.Refs {
		if kind, _ := pass.KindOf(goType); kind.Scope == scope {
			found = append(found, goType)
		}
	}
	return found, len(found) > 0 && len(found) == len(s.types.Refs)
}

// namespace returns the one constant that the side's namespace is, whenever it has one.
func (s side) namespace(body *flow.FuncInfo) (string, bool) {
	var names []string
	for _, r := range s.namespaces.Refs {
		switch root := r.Root; {
		case r.IsZero():
		case root.Kind == domain.Havoc && root.Parent.Kind == domain.Alloc && !body.Outlives(root.Parent): // by a write, which keeps the namespace
		case r.Kind == domain.Const, events.IsFetched(root) && root.Name != "" && r.FieldName() == "Namespace":
			names = append(names, root.Name)
		default:
			return "", false
		}
	}
	if names = slices.Compact(names); len(names) != 1 {
		return "", false
	}
	return names[0], true
}

// position prefers the OwnerReferences in a literal of ObjectMeta to that literal, since versions of
// go/ssa differ on which of the two stores to the object.
func position(pass *wiring.Pass, own *summary.Event) token.Pos {
	pos := pass.Flow.Local(own.Pos)
	for _, node := range pass.Syntax(pos) {
		outer, ok := node.(*ast.KeyValueExpr)
		if !ok || outer.Colon != pos {
			continue
		}
		if literal, ok := outer.Value.(*ast.CompositeLit); ok {
			for _, element := range literal.Elts {
				if inner, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(inner.Key) == "OwnerReferences" {
					return inner.Colon
				}
			}
		}
	}
	return pos
}
