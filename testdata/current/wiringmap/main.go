// Five controllers of four sorts. Two share a helper, and neither does the other's work.
package main

import (
	"context"
	"flag"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type task interface{ do(context.Context) error }

func perform(ctx context.Context, t task) (ctrl.Result, error) { return ctrl.Result{}, t.do(ctx) }

type expose struct{ client.Client }

func (e expose) do(ctx context.Context) error { return e.Create(ctx, &corev1.Service{}) }

type record struct{ client.Client }

func (r record) do(ctx context.Context) error { return r.Create(ctx, &corev1.ConfigMap{}) }

type exposer struct {
	client client.Client
	done   chan event.GenericEvent
}

func (e *exposer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var node corev1.Node
	if err := e.client.Get(ctx, req.NamespacedName, &node); err != nil {
		return ctrl.Result{}, err
	}
	e.done <- event.GenericEvent{Object: &node}
	return perform(ctx, expose{e.client})
}

type mirror struct{ task task }

func (m *mirror) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return perform(ctx, m.task)
}

func setUpMirror(mgr ctrl.Manager, done chan event.GenericEvent) error {
	m := &mirror{record{mgr.GetClient()}}
	b := ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{})
	if flag.NArg() > 0 {
		return b.Complete(m)
	}
	return b.WatchesRawSource(source.Channel(done, &handler.EnqueueRequestForObject{})).Complete(m)
}

func main() {
	mirrors := flag.Bool("mirror", false, "")
	flag.Parse()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	done := make(chan event.GenericEvent)
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&exposer{mgr.GetClient(), done})
	if *mirrors {
		_ = setUpMirror(mgr, done)
	}
	ctx := ctrl.SetupSignalHandler()
	startInformers(ctx, kubernetes.NewForConfigOrDie(mgr.GetConfig()))
	_ = mgr.Start(ctx)
}
