// Package neverstarted uses the oldest supported libraries, whose builders are not generic.
package neverstarted

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func Factories(ctx context.Context, c kubernetes.Interface) {
	started := informers.NewSharedInformerFactory(c, 0)
	started.Core().V1().Pods().Lister()
	started.Start(ctx.Done())
	started.Core().V1().Nodes().Lister() // want "Node.* after .*Start"

	forgotten := informers.NewSharedInformerFactory(c, 0) // want "never started"
	forgotten.Core().V1().Pods().Lister()
}

func Broadcaster() record.EventRecorder {
	return record.NewBroadcaster().NewRecorder(scheme.Scheme, corev1.EventSource{}) // want "never started"
}

func Builders(mgr ctrl.Manager, r reconcile.Reconciler) error {
	ctrl.NewWebhookManagedBy(mgr).For(&corev1.Pod{})    // want "webhook builder"
	ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}) // want "controller builder"
	if err := ctrl.NewWebhookManagedBy(mgr).For(&corev1.Node{}).Complete(); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(r)
}
