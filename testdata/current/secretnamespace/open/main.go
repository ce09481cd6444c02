// Whoever writes an App picks the namespace of each of these Secrets.
package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, err
	}
	login := app.Spec.Login.Namespace // want `Spec.Login.Namespace of the App picks the namespace of the Secret in the Get at main.go:\d+`
	if login == "" {
		login = app.Namespace
	}
	if err := r.read(ctx, login); err != nil {
		return ctrl.Result{}, err
	}
	_, _ = r.clientset.CoreV1().Secrets(app.Spec.Token.Namespace).Get(ctx, "token", metav1.GetOptions{}) // want "Spec.Token.Namespace"
	for _, reference := range app.Spec.Extra {
		_ = r.Get(ctx, keyOf(reference), &corev1.Secret{})
	}
	copied := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: app.Spec.TargetNamespace}} // want "Spec.TargetNamespace .* in the CreateOrUpdate"
	_, _ = controllerutil.CreateOrUpdate(ctx, r.Client, copied, func() error { return nil })

	// A test before one request does not cover another.
	key := app.Spec.Key.Namespace // want "Spec.Key.Namespace"
	if key == app.Namespace {
		_ = r.Delete(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: key}})
	}
	return ctrl.Result{}, r.read(ctx, key)
}

func keyOf(reference corev1.SecretReference) client.ObjectKey {
	return client.ObjectKey{Name: reference.Name, Namespace: reference.Namespace} // want "Spec.Extra.Namespace"
}

func (r *reconciler) read(ctx context.Context, namespace string) error {
	if err := r.Get(ctx, types.NamespacedName{Namespace: namespace, Name: "login"}, &corev1.Secret{}); err != nil {
		return fmt.Errorf("reading in %s: %w", namespace, err)
	}
	return nil
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient(), kubernetes.NewForConfigOrDie(mgr.GetConfig())})
	_ = mgr.Start(context.Background())
}
