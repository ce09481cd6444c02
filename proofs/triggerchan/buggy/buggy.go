// Package buggy leaves the channel of one controller out of the list that it notifies.
package buggy

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run starts two addon controllers, and a third that tells them when a ConfigMap changes.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	dns := &addon{name: "dns", trigger: make(chan event.GenericEvent)}
	if err := dns.setup(mgr); err != nil {
		return err
	}
	proxy := &addon{name: "proxy", trigger: make(chan event.GenericEvent)}
	if err := proxy.setup(mgr); err != nil {
		return err
	}
	// The bug: proxy.trigger is missing.
	settings := &notifier{triggers: []chan event.GenericEvent{dns.trigger}}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(settings); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

type addon struct {
	name    string
	trigger chan event.GenericEvent
}

func (a *addon) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named(a.name).
		WatchesRawSource(source.Channel(a.trigger, &handler.EnqueueRequestForObject{})).
		Complete(a)
}

func (a *addon) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	fmt.Println(a.name, "reconciled", req.Name)
	return ctrl.Result{}, nil
}

type notifier struct {
	triggers []chan event.GenericEvent
}

func (n *notifier) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	changed := &corev1.ConfigMap{ObjectMeta: ctrl.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	for _, trigger := range n.triggers {
		select {
		case trigger <- event.GenericEvent{Object: changed}:
		case <-ctx.Done():
		}
	}
	return ctrl.Result{}, nil
}
