// Each controller may remove its finalizer in a way that does not name it.
package main

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const name = "opaque.example.com/hold"

func computed(ctx context.Context, c client.Client, o *corev1.Pod) error {
	controllerutil.AddFinalizer(o, name)
	controllerutil.RemoveFinalizer(o, o.Annotations["release"])
	return c.Update(ctx, o)
}

func assigned(ctx context.Context, c client.Client, o *corev1.Service) error {
	controllerutil.AddFinalizer(o, name)
	o.Finalizers = slices.DeleteFunc(o.Finalizers, func(other string) bool { return other == name })
	return c.Update(ctx, o)
}

func cut(ctx context.Context, c client.Client, o *corev1.ServiceAccount) error {
	controllerutil.AddFinalizer(o, name)
	i := slices.Index(o.Finalizers, name)
	o.Finalizers = append(o.Finalizers[:i], o.Finalizers[i+1:]...)
	return c.Update(ctx, o)
}

func cleared(ctx context.Context, c client.Client, o *corev1.Secret) error {
	controllerutil.AddFinalizer(o, name)
	o.SetFinalizers(nil)
	return c.Update(ctx, o)
}

func emptied(ctx context.Context, c client.Client, o *appsv1.Deployment) error {
	controllerutil.AddFinalizer(o, name)
	o.Finalizers = nil
	return c.Update(ctx, o)
}

func drop(list *[]string) { *list = nil }

func dropped(ctx context.Context, c client.Client, o *appsv1.DaemonSet) error {
	controllerutil.AddFinalizer(o, name)
	drop(&o.Finalizers)
	return c.Update(ctx, o)
}

func patched(ctx context.Context, c client.Client, o *corev1.ConfigMap) error {
	controllerutil.AddFinalizer(o, name)
	return c.Patch(ctx, o, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`)))
}

func setUp[T client.Object](mgr ctrl.Manager, o T, work func(context.Context, client.Client, T) error) {
	_ = ctrl.NewControllerManagedBy(mgr).For(o).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		_ = mgr.GetClient().Get(ctx, req.NamespacedName, o)
		return ctrl.Result{}, work(ctx, mgr.GetClient(), o)
	}))
}

// The others' kinds are no excuse for this one.
func forgotten(ctx context.Context, c client.Client, o *appsv1.StatefulSet) error {
	controllerutil.AddFinalizer(o, name) // want "a deleted StatefulSet stays"
	return c.Update(ctx, o)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	setUp(mgr, &corev1.Pod{}, computed)
	setUp(mgr, &corev1.Service{}, assigned)
	setUp(mgr, &corev1.ServiceAccount{}, cut)
	setUp(mgr, &corev1.Secret{}, cleared)
	setUp(mgr, &appsv1.Deployment{}, emptied)
	setUp(mgr, &corev1.ConfigMap{}, patched)
	setUp(mgr, &appsv1.DaemonSet{}, dropped)
	setUp(mgr, &appsv1.StatefulSet{}, forgotten)
	_ = mgr.Start(context.Background())
}
