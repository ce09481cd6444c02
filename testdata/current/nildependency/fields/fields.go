// Package fields leaves out each kind of dependency in turn.
package fields

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
)

type hosts struct {
	client.Client
	Reader   client.Reader
	Recorder record.EventRecorder
	Scheme   *runtime.Scheme
	Mapper   meta.RESTMapper
}

func (r *hosts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, req.NamespacedName, &pod); err != nil {
		return ctrl.Result{}, err
	}
	if pod.DeletionTimestamp != nil {
		r.warn(&pod)
	}
	if _, err := r.Mapper.RESTMapping(schema.GroupKind{Kind: "Secret"}); err != nil {
		return ctrl.Result{}, err
	}
	var secret corev1.Secret
	if err := r.Reader.Get(ctx, req.NamespacedName, &secret); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, ctrl.SetControllerReference(&pod, &secret, r.Scheme)
}

func (r *hosts) warn(pod *corev1.Pod) { r.Recorder.Event(pod, "Warning", "Deleting", "still claimed") }

func (r *hosts) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func Whole(mgr ctrl.Manager, rec record.EventRecorder) error {
	r := &hosts{Client: mgr.GetClient(), Reader: mgr.GetAPIReader(), Recorder: rec, Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()}
	return r.setup(mgr)
}

func NoClient(mgr ctrl.Manager, rec record.EventRecorder) error {
	r := &hosts{Reader: mgr.GetAPIReader(), Recorder: rec, Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()} // want "without .*Client"
	return r.setup(mgr)
}

func NoReader(mgr ctrl.Manager, rec record.EventRecorder) error {
	r := &hosts{Client: mgr.GetClient(), Recorder: rec, Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()} // want "without .*Reader"
	return r.setup(mgr)
}

func NoRecorder(mgr ctrl.Manager) error {
	r := &hosts{Client: mgr.GetClient(), Reader: mgr.GetAPIReader(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()} // want "without .*Recorder"
	return r.setup(mgr)
}

func NoScheme(mgr ctrl.Manager, rec record.EventRecorder) error {
	r := &hosts{Client: mgr.GetClient(), Reader: mgr.GetAPIReader(), Recorder: rec, Mapper: mgr.GetRESTMapper()} // want "without .*Scheme"
	return r.setup(mgr)
}

func NoMapper(mgr ctrl.Manager, rec record.EventRecorder) error {
	r := &hosts{Client: mgr.GetClient(), Reader: mgr.GetAPIReader(), Recorder: rec, Scheme: mgr.GetScheme()} // want "without .*Mapper"
	return r.setup(mgr)
}

type nodes struct {
	clientset kubernetes.Interface
	recorder  events.EventRecorder
}

func (r *nodes) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	r.recorder.Eventf(&corev1.Node{}, nil, "Normal", "Seen", "Look", "seen")
	_, err := r.clientset.Discovery().ServerVersion()
	return ctrl.Result{}, err
}

func ByOptions(mgr ctrl.Manager, c kubernetes.Interface) error {
	r := &nodes{clientset: c} // want "without .*recorder"
	_, err := controller.New("nodes", mgr, controller.Options{Reconciler: r})
	return err
}

func NoClientset(mgr ctrl.Manager) error {
	r := &nodes{recorder: mgr.GetEventRecorder("nodes")} // want "without .*clientset"
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(r)
}

// lender passes itself to a library as a client, which fills none of its fields.
type lender struct {
	client.Client
	recorder record.EventRecorder
	optional record.EventRecorder
}

func (r *lender) hasOptional() bool { return r.optional != nil }

func (r *lender) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	err := client.NewNamespacedClient(r, req.Namespace).Get(ctx, req.NamespacedName, &pod)
	if r.hasOptional() {
		r.optional.Event(&pod, "Normal", "Seen", "seen")
	}
	r.recorder.Event(&pod, "Normal", "Seen", "seen")
	return ctrl.Result{}, err
}

func (r *lender) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func Lender(mgr ctrl.Manager) error {
	return (&lender{Client: mgr.GetClient()}).setup(mgr) // want "without recorder [^ ]* at [^ ]*, so"
}

func LenderWhole(mgr ctrl.Manager, rec record.EventRecorder) error {
	return (&lender{Client: mgr.GetClient(), recorder: rec}).setup(mgr)
}
