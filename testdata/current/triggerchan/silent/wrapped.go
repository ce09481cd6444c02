package silent

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// announcer tells of each object that it creates.
type announcer struct {
	client.Client
	created chan event.GenericEvent
}

func (a *announcer) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	a.created <- event.GenericEvent{Object: object}
	return a.Client.Create(ctx, object, options...)
}

// mute has the channel, and never sends on it.
type mute struct {
	client.Client
	unheard chan event.GenericEvent
}

type maker struct{ client client.Client }

func (m *maker) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, m.client.Create(ctx, &corev1.Pod{})
}

func (m *maker) watch(mgr ctrl.Manager, wake chan event.GenericEvent) error {
	return ctrl.NewControllerManagedBy(mgr).WatchesRawSource(source.Channel(wake, &handler.EnqueueRequestForObject{})).Complete(m)
}

func SentByClient(mgr ctrl.Manager) error {
	wake := make(chan event.GenericEvent)
	return (&maker{&announcer{mgr.GetClient(), wake}}).watch(mgr, wake)
}

func OnlyHeldByClient(mgr ctrl.Manager) error {
	wake := make(chan event.GenericEvent) // want `never sent on`
	return (&maker{&mute{mgr.GetClient(), wake}}).watch(mgr, wake)
}

type primer struct{ primed chan event.GenericEvent }

func (p *primer) Start(context.Context) error { return nil }

func (p *primer) Warmup(context.Context) error {
	p.primed <- event.GenericEvent{Object: &corev1.Pod{}}
	return nil
}

func SentInWarmup(mgr ctrl.Manager) error {
	wake := make(chan event.GenericEvent, 1)
	if err := mgr.Add(&primer{wake}); err != nil {
		return err
	}
	return (&maker{mgr.GetClient()}).watch(mgr, wake)
}

func put[K comparable, V any](m map[K]V, key K, value V) { m[key] = value }

func PutByGenericHelper(mgr ctrl.Manager) error {
	wakes := map[string]chan event.GenericEvent{"pods": nil}
	put(wakes, "pods", make(chan event.GenericEvent, 1))
	wakes["pods"] <- event.GenericEvent{}
	return (&maker{mgr.GetClient()}).watch(mgr, wakes["pods"])
}
