package warmed

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type cold struct{ events chan event.GenericEvent }

func (*cold) Start(context.Context) error { return nil }

type primer struct{ events chan event.GenericEvent }

func (*primer) Start(context.Context) error { return nil }

func (p *primer) Warmup(context.Context) error {
	p.events <- event.GenericEvent{}
	return nil
}

func wire(mgr ctrl.Manager, task manager.Runnable, events chan event.GenericEvent) {
	_ = mgr.Add(task)
	_ = ctrl.NewControllerManagedBy(mgr).WatchesRawSource(source.Channel(events, &handler.EnqueueRequestForObject{})).Complete(nil)
}

func Setup(mgr ctrl.Manager) {
	primed := make(chan event.GenericEvent, 1)
	wire(mgr, &primer{primed}, primed)
	idle := make(chan event.GenericEvent, 1) // want "never sent on"
	wire(mgr, &cold{idle}, idle)
}
