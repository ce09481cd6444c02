// Package follower sends on channels from webhooks, which run on every replica.
package follower

import (
	"context"
	"flag"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type events = chan event.GenericEvent

func watch(mgr ctrl.Manager, pokes events) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).WatchesRawSource(source.Channel(pokes, &handler.EnqueueRequestForObject{}))
}

func electing(cfg *rest.Config) ctrl.Manager {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "follower"})
	return mgr
}

func Handler(cfg *rest.Config) {
	mgr, pokes := electing(cfg), make(events)
	mgr.GetWebhookServer().Register("/poke", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		pokes <- event.GenericEvent{} // want "by a webhook, which runs on every replica"
	}))
	_ = watch(mgr, pokes).Complete(nil)
	_ = mgr.Start(context.Background())
}

type defaulter struct{ Pokes events }

func (d *defaulter) Default(_ context.Context, pod *corev1.Pod) error {
	d.Pokes <- event.GenericEvent{Object: pod} // want "by a webhook, which runs on every replica"
	return nil
}

func setUp(mgr ctrl.Manager) {
	pokes := make(events, 16)
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(&defaulter{pokes}).Complete()
	_ = watch(mgr, pokes).Complete(nil)
}

func ElectionByFlag(cfg *rest.Config) {
	elect := flag.Bool("leader-elect", false, "")
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{LeaderElection: *elect, LeaderElectionID: "follower"})
	setUp(mgr)
	_ = mgr.Start(context.Background())
}

type poker struct{ Pokes events }

func (p *poker) ServeHTTP(http.ResponseWriter, *http.Request) { p.Pokes <- event.GenericEvent{} }

func NoElection(cfg *rest.Config) {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	pokes := make(events)
	mgr.GetWebhookServer().Register("/poke", &poker{pokes})
	_ = watch(mgr, pokes).Complete(nil)
	_ = mgr.Start(context.Background())
}

func RunsEverywhere(cfg *rest.Config) {
	mgr, pokes := electing(cfg), make(events)
	mgr.GetWebhookServer().Register("/poke", &poker{pokes})
	_ = watch(mgr, pokes).WithOptions(controller.Options{NeedLeaderElection: new(bool)}).Complete(nil)
	_ = mgr.Start(context.Background())
}

func AllRunEverywhere(cfg *rest.Config) {
	everywhere := config.Controller{NeedLeaderElection: new(bool)}
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "follower", Controller: everywhere})
	pokes := make(events)
	mgr.GetWebhookServer().Register("/poke", &poker{pokes})
	_ = watch(mgr, pokes).Complete(nil)
	_ = mgr.Start(context.Background())
}

func AsksWhoLeads(cfg *rest.Config) {
	mgr, pokes := electing(cfg), make(events)
	mgr.GetWebhookServer().Register("/poke", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		select {
		case <-mgr.Elected():
			pokes <- event.GenericEvent{}
		default:
		}
	}))
	_ = watch(mgr, pokes).Complete(nil)
	_ = mgr.Start(context.Background())
}

func DoesNotWait(cfg *rest.Config) {
	mgr, pokes := electing(cfg), make(events)
	mgr.GetWebhookServer().Register("/poke", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		select {
		case pokes <- event.GenericEvent{}:
		default:
		}
	}))
	_ = watch(mgr, pokes).Complete(nil)
	_ = mgr.Start(context.Background())
}
