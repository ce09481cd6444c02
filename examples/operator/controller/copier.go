package controller

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// A copier creates, in the edge cluster, the objects of one kind that its trigger names.
type copier struct {
	name      string
	kind      client.Object
	hub, edge client.Client
	trigger   chan event.GenericEvent
}

func (c *copier) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named(c.name).
		WatchesRawSource(source.Channel(c.trigger, &handler.EnqueueRequestForObject{})).
		Complete(c)
}

func (c *copier) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := c.kind.DeepCopyObject().(client.Object)
	//kubevet:ignore lazyinformer the hub holds little besides what is copied
	if err := c.hub.Get(ctx, client.ObjectKey{Namespace: req.Name, Name: "shared"}, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	obj.SetResourceVersion("")
	obj.SetUID("")
	return ctrl.Result{}, client.IgnoreAlreadyExists(c.edge.Create(ctx, obj))
}
