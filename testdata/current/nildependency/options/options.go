// Package options holds dependencies that are copied from one struct into another.
package options

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type options struct {
	client   client.Client
	recorder record.EventRecorder
}

type reconciler struct {
	reader client.Reader
	events record.EventRecorder
}

type announcer struct{ to record.EventRecorder }

func (a announcer) announce(pod *corev1.Pod) { a.to.Event(pod, "Normal", "Seen", "seen") }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	err := r.reader.Get(ctx, req.NamespacedName, &pod)
	announcer{to: r.events}.announce(&pod)
	return ctrl.Result{}, err
}

func setup(mgr ctrl.Manager, o options) error {
	r := &reconciler{reader: o.client, events: o.recorder}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func Whole(mgr ctrl.Manager) error {
	return setup(mgr, options{client: mgr.GetClient(), recorder: mgr.GetEventRecorderFor("pods")})
}

func NoRecorder(mgr ctrl.Manager) error {
	return setup(mgr, options{client: mgr.GetClient()}) // want "without .*recorder"
}

func NoClient(mgr ctrl.Manager) error {
	return setup(mgr, options{recorder: mgr.GetEventRecorderFor("pods")}) // want "without .*client"
}
