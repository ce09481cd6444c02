// Package controllers cannot tell who sends on its exported fields, so it draws no finding.
package controllers

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"fixtures.example/current/triggerchan/chain/notify"
)

type Addon struct {
	Name    string
	Trigger chan event.GenericEvent
}

func New(name string) *Addon { return &Addon{Name: name, Trigger: make(chan event.GenericEvent)} }

func (*Addon) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (a *Addon) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named(a.Name).
		WatchesRawSource(source.Channel(a.Trigger, &handler.EnqueueRequestForObject{})).
		Complete(a)
}

// MakeAndSetup replaces the trigger, whatever it was.
func (a *Addon) MakeAndSetup(mgr ctrl.Manager) error {
	a.Trigger = make(chan event.GenericEvent)
	return a.SetupWithManager(mgr)
}

func (a *Addon) Wake(ctx context.Context) { notify.Send(ctx, a.Trigger) }
