// One helper registers two reconcilers, each of which adds its own watches.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type watcher interface {
	reconcile.Reconciler
	attach(controller.Controller) error
}

type pods struct{ ctrl.Manager }

func (r *pods) attach(c controller.Controller) error {
	return c.Watch(source.Kind[client.Object](r.GetCache(), &corev1.Pod{}, &handler.EnqueueRequestForObject{}))
}

func (r *pods) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.GetClient().Create(ctx, &corev1.Service{})
}

type nodes struct{ ctrl.Manager }

func (r *nodes) attach(c controller.Controller) error {
	return c.Watch(source.Kind[client.Object](r.GetCache(), &corev1.Node{}, &handler.EnqueueRequestForObject{}))
}

func (r *nodes) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.GetClient().Create(ctx, &corev1.ConfigMap{})
}

func register(mgr ctrl.Manager, name string, r watcher) {
	c, _ := controller.New(name, mgr, controller.Options{Reconciler: r})
	_ = r.attach(c)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	register(mgr, "pods", &pods{mgr})
	register(mgr, "nodes", &nodes{mgr})
	_ = mgr.Start(context.Background())
}
