package object

import (
	"go/token"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A Handler is a function to which an informer, or controller-runtime, passes the cache's objects.
type Handler struct {
	// Name is that of the function, or of the method behind a method value, as in model.Callee.
	Name string
	// Role is one of those of a kube.Handle.
	Role string
	// Pos is where it is made a handler, in Func.
	Pos  token.Pos
	Func *flow.FuncInfo
	// Changes are its writes to what it is given.
	Changes []*summary.Event
	// Filters name the functions that must let an object through before it gets that.
	Filters []string
}

// Handlers returns those that the package sets up or declares. One that lies inside another handler of the program's
// own is left out, since that one decides what it gets.
func Handlers(pass *wiring.Pass) (handlers []Handler) {
	around := surroundings{wrapped: map[string][]string{}, filters: map[string][]string{}}
	for _, body := range pass.Flow.Funcs {
		handlers = slices.Concat(handlers, declaredHandlers(body), assignedHandlers(pass, body))
	}
	if handlers == nil {
		return nil
	}
	for _, body := range pass.Flow.Funcs {
		around.add(pass, body)
	}
	for i, h := range handlers {
		if h.Role != kube.AsFilter {
			handlers[i].Filters = around.filters[h.Name]
		}
	}
	return slices.DeleteFunc(handlers, func(h Handler) bool { return slices.Contains(around.wrapped[h.Name], h.Role) })
}

// assignedHandlers returns the functions that a function is the first to see put in a handler's place.
func assignedHandlers(pass *wiring.Pass, body *flow.FuncInfo) (handlers []Handler) {
	for e := range body.Of(kube.Handle) {
		for r := range wiring.NewIn(events.HandleOf(e).Function) {
			if s := pass.Flow.Summary(r.Atom); s != nil {
				handlers = append(handlers, Handler{
					Name: functionName(r.Atom), Role: events.HandleOf(e).Role.Refs[0].Name,
					Pos: statementOf(body, e), Func: body, Changes: changesTo(s.Events, 0, s.Arity),
				})
			}
		}
	}
	return handlers
}

func functionName(function *domain.Atom) string { return strings.TrimSuffix(function.Name, "$bound") }

// declaredHandlers returns the function itself, if its declaration says that it is a handler: it is a method of a
// ResourceEventHandler, or takes one of controller-runtime's events.
func declaredHandlers(body *flow.FuncInfo) (handlers []Handler) {
	fn := body.Func
	h := Handler{Name: body.Name, Role: kube.OnEvent, Pos: fn.Pos(), Func: body}
	if api.IsHandlerMethod(fn) {
		if h.Changes = changesTo(body.Events, 1, len(fn.Params)); fn.Name() == "OnDelete" {
			h.Role = kube.OnDelete
		}
		return []Handler{h}
	}
	for i, param := range fn.Params {
		name, isEvent := strings.CutPrefix(model.TypeName(param.Type()), kube.RuntimePkg+"event.")
		if isEvent && !strings.HasSuffix(name, "GenericEvent") { // a generic one comes from the program itself
			h.Changes = changesTo(body.Events, i, i+1)
			handlers = append(handlers, h)
		}
	}
	return handlers
}

// surroundings say, by their names, what lies between functions and the informer.
type surroundings struct {
	wrapped map[string][]string // the roles in which each is
	filters map[string][]string
}

func (s surroundings) add(pass *wiring.Pass, body *flow.FuncInfo) {
	for holder := range body.Sites() {
		switch {
		case holder.Kind != domain.Alloc:
		case holder.Type() == api.Cache+".FilteringResourceEventHandler":
			for _, filter := range body.Select(body.Final(domain.Only(holder)), "FilterFunc").Refs {
				for _, inner := range body.Functions(holder) {
					s.filters[functionName(inner)] = append(s.filters[functionName(inner)], functionName(filter.Atom))
				}
			}
		default:
			if roles := ownRoles(pass, body, holder); roles != nil {
				for _, inner := range slices.DeleteFunc(body.Functions(holder), func(a *domain.Atom) bool { return a == holder }) {
					s.wrapped[functionName(inner)] = append(s.wrapped[functionName(inner)], roles...)
				}
			}
		}
	}
}

// ownRoles returns those of a handler that the program has written: a closure, or a type with OnDelete.
func ownRoles(pass *wiring.Pass, body *flow.FuncInfo, a *domain.Atom) (roles []string) {
	if method := pass.Flow.Method(a, "OnDelete"); method != nil && !strings.HasSuffix(method.Name, "$wrapper") {
		return []string{kube.OnEvent, kube.OnDelete, kube.AsFilter}
	}
	if !a.IsClosure() || strings.HasSuffix(a.Name, "$bound") { // a method's receiver holds much else
		return nil
	}
	for e := range body.Of(kube.Handle) {
		if handle := events.HandleOf(e); handle.Function.Has(a) {
			roles = append(roles, handle.Role.Refs[0].Name)
		}
	}
	return roles
}
