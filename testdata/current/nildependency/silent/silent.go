// Package silent holds fields that are left out and do no harm.
package silent

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func register(mgr ctrl.Manager, r reconcile.Reconciler) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

type loud struct{ recorder record.EventRecorder }

func (r *loud) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	r.recorder.Event(&corev1.Pod{}, "Normal", "Seen", "seen")
	return ctrl.Result{}, nil
}

func (r *loud) fill(mgr ctrl.Manager) { r.recorder = mgr.GetEventRecorderFor("pods") }

// Unfilled is the twin of all that follow.
func Unfilled(mgr ctrl.Manager) error {
	return register(mgr, &loud{}) // want "without .*recorder"
}

func FilledBySetup(mgr ctrl.Manager) error {
	r := &loud{}
	r.fill(mgr)
	return register(mgr, r)
}

func FilledAfterRegistering(mgr ctrl.Manager) error {
	r := &loud{}
	if err := register(mgr, r); err != nil {
		return err
	}
	r.fill(mgr)
	return nil
}

func FilledIfNil(mgr ctrl.Manager) error {
	r := &loud{}
	if r.recorder == nil {
		r.fill(mgr)
	}
	return register(mgr, r)
}

type option func(*loud)

func newLoud(options ...option) *loud {
	r := &loud{}
	for _, apply := range options {
		apply(r)
	}
	return r
}

func FilledByOption(mgr ctrl.Manager) error {
	return register(mgr, newLoud(func(r *loud) { r.fill(mgr) }))
}

func OutOfSight(mgr ctrl.Manager, inject func(any)) error {
	r := &loud{}
	inject(r)
	return register(mgr, r)
}

type careful struct {
	client   client.Client
	reader   client.Reader
	recorder record.EventRecorder
	scheme   *runtime.Scheme
}

func (r *careful) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	if r.recorder != nil {
		r.recorder.Event(&pod, "Normal", "Seen", "seen")
	}
	r.warn(&pod)
	if r.records() {
		r.recorder.Event(&pod, "Normal", "Done", "done")
	}
	return ctrl.Result{}, r.bestReader().Get(ctx, req.NamespacedName, &pod)
}

func (r *careful) records() bool { return r.recorder != nil }

func (r *careful) warn(pod *corev1.Pod) {
	if r.recorder == nil {
		return
	}
	r.recorder.Event(pod, "Warning", "Late", "late")
}

func (r *careful) bestReader() client.Reader {
	if r.reader != nil {
		return r.reader
	}
	return r.client
}

// Adopt is out of reach of the instance below.
func (r *careful) Adopt(owner, child client.Object) error {
	return ctrl.SetControllerReference(owner, child, r.scheme)
}

func Guarded(mgr ctrl.Manager) error { return register(mgr, &careful{client: mgr.GetClient()}) }

type lazy struct {
	mgr      ctrl.Manager
	recorder record.EventRecorder
}

func (r *lazy) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if r.recorder == nil {
		r.recorder = r.mgr.GetEventRecorderFor("pods")
	}
	r.recorder.Event(&corev1.Pod{}, "Normal", "Seen", "seen")
	return ctrl.Result{}, nil
}

func FilledOnFirstUse(mgr ctrl.Manager) error { return register(mgr, &lazy{mgr: mgr}) }

// lookup is no reconciler. It has two modes, and needs its client in only one.
type lookup struct {
	cached map[string]*corev1.Pod
	client client.Client
}

func (l *lookup) find(ctx context.Context, name string) error {
	if l.cached != nil {
		return nil
	}
	return l.client.Get(ctx, client.ObjectKey{Name: name}, &corev1.Pod{})
}

type finder struct{ pods map[string]*corev1.Pod }

func (r *finder) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, (&lookup{cached: r.pods}).find(ctx, req.Name)
}

func OtherType(mgr ctrl.Manager, pods map[string]*corev1.Pod) error {
	return register(mgr, &finder{pods: pods})
}

type phased struct{ recorder record.EventRecorder }

func (r *phased) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Name != "bootstrap" {
		r.recorder.Event(&corev1.Pod{}, "Normal", "Seen", "seen")
	}
	return ctrl.Result{}, nil
}

func CalledByHand(ctx context.Context) (ctrl.Result, error) {
	return (&phased{}).Reconcile(ctx, ctrl.Request{NamespacedName: client.ObjectKey{Name: "bootstrap"}})
}
