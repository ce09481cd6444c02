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
	wrapped, filters := map[string]bool{}, map[string][]string{}
	for _, body := range pass.Flow.Funcs {
		handlers = append(handlers, declaredHandlers(body)...)
		for e := range body.Of(kube.Handle) {
			for _, r := range events.HandleOf(e).Function.Refs {
				if r.Kind != domain.Func && !r.IsClosure() {
					continue
				}
				h := Handler{Name: functionName(r.Atom), Role: events.HandleOf(e).Role.Refs[0].Name, Pos: statementOf(body, e), Func: body}
				holders := body.Holders(r.Atom)
				wrapped[h.Name] = wrapped[h.Name] || isWrapped(pass, body, holders)
				filters[h.Name] = append(filters[h.Name], filtersAmong(body, holders)...)
				if s := pass.Flow.Summary(r.Atom); s != nil {
					h.Changes = changesTo(s.Events, 0, s.Arity)
				}
				if !r.SeenInCallee {
					handlers = append(handlers, h)
				}
			}
		}
	}
	for i, h := range handlers {
		if h.Role != kube.AsFilter {
			handlers[i].Filters = filters[h.Name]
		}
	}
	return slices.DeleteFunc(handlers, func(h Handler) bool { return wrapped[h.Name] })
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

// isWrapped reports whether one of a function's holders is itself a handler of the program's own.
func isWrapped(pass *wiring.Pass, body *flow.FuncInfo, holders []*domain.Atom) bool {
	for e := range body.Of(kube.Handle) {
		if slices.ContainsFunc(holders, events.HandleOf(e).Function.Has) {
			return true
		}
	}
	return slices.ContainsFunc(holders, func(holder *domain.Atom) bool {
		s := pass.Flow.Method(holder, "OnDelete")
		return s != nil && !strings.HasSuffix(s.Name, "$wrapper")
	})
}

// filtersAmong names the functions of the filtering handlers among a function's holders.
func filtersAmong(body *flow.FuncInfo, holders []*domain.Atom) (names []string) {
	for _, holder := range holders {
		if holder.Type() != api.Cache+".FilteringResourceEventHandler" {
			continue
		}
		for _, r := range body.Select(body.Final(domain.Only(holder)), "FilterFunc").Refs {
			if r.Kind == domain.Func || r.IsClosure() {
				names = append(names, functionName(r.Atom))
			}
		}
	}
	return names
}
