// Package indirect holds dependencies that are used, or tested, by other functions.
package indirect

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type secrets struct {
	client client.Client
	scheme *runtime.Scheme
	// These two are optional.
	reader client.Reader
	audit  client.Writer
}

func isNil(v any) bool { return v == nil || reflect.ValueOf(v).IsNil() }

func (r *secrets) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if writer, ok := r.reader.(client.Writer); ok {
		_ = writer.Delete(ctx, secret)
	}
	if !isNil(r.audit) {
		_ = r.audit.Create(ctx, &corev1.Event{})
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.client, secret, func() error {
		return controllerutil.RemoveOwnerReference(&corev1.Pod{}, secret, r.scheme)
	})
	return ctrl.Result{}, err
}

func (r *secrets) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func Whole(mgr ctrl.Manager) error {
	return (&secrets{client: mgr.GetClient(), scheme: mgr.GetScheme()}).setup(mgr)
}

func NoClient(mgr ctrl.Manager) error {
	return (&secrets{scheme: mgr.GetScheme()}).setup(mgr) // want `without client \S+ at \S+, so`
}

func NoScheme(mgr ctrl.Manager) error {
	return (&secrets{client: mgr.GetClient()}).setup(mgr) // want `without scheme \S+ at \S+, so`
}
