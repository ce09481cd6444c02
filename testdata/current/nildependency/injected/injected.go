// Package injected hands reconcilers to code that is out of sight.
package injected

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type reconciler struct{ Reader client.Reader }

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	_ = reflect.ValueOf(r).Type()
	return ctrl.Result{}, r.Reader.Get(ctx, request.NamespacedName, &corev1.Pod{})
}

func (r *reconciler) register(mgr ctrl.Manager) { _ = ctrl.NewControllerManagedBy(mgr).Complete(r) }

func (r *reconciler) registerAndInject(mgr ctrl.Manager) {
	r.register(mgr)
	reflect.ValueOf(r).Elem().Field(0).Set(reflect.ValueOf(mgr.GetAPIReader()))
}

func Injected(mgr ctrl.Manager) {
	r := &reconciler{}
	r.registerAndInject(mgr)
}

func NotInjected(mgr ctrl.Manager) {
	r := &reconciler{} // want "built without Reader"
	r.register(mgr)
}
