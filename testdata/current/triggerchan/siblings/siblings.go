// Package siblings holds controllers of one type, of which one is left out of the list that is sent on.
package siblings

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type addon struct {
	name string
	wake chan event.GenericEvent
}

func (*addon) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (a *addon) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named(a.name).
		WatchesRawSource(source.Channel(a.wake, &handler.EnqueueRequestForObject{})).
		Complete(a)
}

type tenant struct{ triggers []chan event.GenericEvent }

type supervisor struct {
	mgr     ctrl.Manager
	tenants map[string]tenant
}

// Reconcile starts a tenant's controllers the first time, and wakes them every later time.
func (s *supervisor) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	if t, ok := s.tenants[req.Name]; ok {
		for _, trigger := range t.triggers {
			trigger <- event.GenericEvent{Object: &corev1.Pod{}}
		}
		return ctrl.Result{}, nil
	}

	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	if err := dns.setup(s.mgr); err != nil {
		return ctrl.Result{}, err
	}
	proxy := &addon{name: "proxy", wake: make(chan event.GenericEvent)}
	if err := proxy.setup(s.mgr); err != nil {
		return ctrl.Result{}, err
	}
	roles := &addon{name: "roles", wake: make(chan event.GenericEvent)} // want "never sent on.*triggers"
	if err := roles.setup(s.mgr); err != nil {
		return ctrl.Result{}, err
	}

	s.tenants[req.Name] = tenant{
		triggers: []chan event.GenericEvent{
			dns.wake,
			proxy.wake, // a comment that the fix keeps
		},
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager) error {
	s := &supervisor{mgr: mgr, tenants: map[string]tenant{}}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Namespace{}).Complete(s)
}
