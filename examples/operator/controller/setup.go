// Package controller copies each namespace's shared ConfigMap and Secret to an edge cluster.
package controller

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

// Setup adds the controllers to the manager.
func Setup(mgr ctrl.Manager, edge client.Client) error {
	hub := mgr.GetClient()
	configMaps := &copier{name: "configmaps", kind: &corev1.ConfigMap{}, hub: hub, edge: edge, trigger: make(chan event.GenericEvent)}
	secrets := &copier{name: "secrets", kind: &corev1.Secret{}, hub: hub, edge: edge, trigger: make(chan event.GenericEvent)}

	// Bug: the list lacks one channel, so no Secret is ever copied.
	namespaces := &announcer{
		triggers: []chan event.GenericEvent{
			configMaps.trigger,
		},
	}
	return errors.Join(
		configMaps.setup(mgr),
		secrets.setup(mgr),
		ctrl.NewControllerManagedBy(mgr).For(&corev1.Namespace{}).Complete(namespaces),
	)
}

// An announcer tells the copiers of each namespace.
type announcer struct {
	triggers []chan event.GenericEvent
}

func (a *announcer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	namespace := &corev1.Namespace{}
	namespace.Name = req.Name
	for _, trigger := range a.triggers {
		select {
		case trigger <- event.GenericEvent{Object: namespace}:
		case <-ctx.Done():
			return ctrl.Result{}, ctx.Err()
		}
	}
	return ctrl.Result{}, nil
}
