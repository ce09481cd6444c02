// The fix is offered only where the objects that are meant surely lie in the selecting object's namespace.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var app tenant.App
	_ = r.Get(ctx, req.NamespacedName, &app)

	// Every ConfigMap is made beside its App.
	_ = r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace}})
	_ = r.List(ctx, &corev1.ConfigMapList{}, client.MatchingLabels{"app": app.Name}) // want "List of ConfigMap"
	byRequest := client.MatchingLabels{"app": req.Name}
	_ = r.List( // want "List of ConfigMap"
		ctx, &corev1.ConfigMapList{},
		byRequest,
	)

	// The Secrets are made elsewhere, and a list in the App's namespace would no longer find them.
	_ = r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "vault"}})
	_ = r.List(ctx, &corev1.SecretList{}, client.MatchingLabels{"app": app.Name}) // want "List of Secret"

	// Only some of the Services are made beside their App, and nothing says where the Deployments are.
	_ = r.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace}})
	_ = r.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "ingress"}})
	_ = r.List(ctx, &corev1.ServiceList{}, client.MatchingLabels{"app": app.Name})    // want "List of Service"
	_ = r.List(ctx, &appsv1.DeploymentList{}, client.MatchingLabels{"app": app.Name}) // want "List of Deployment"

	// A Deployment elsewhere may make Pods too, and an App that is not found has no namespace.
	_ = r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace}})
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": app.Name}) // want "List of Pod"
	if err := r.Get(ctx, req.NamespacedName, &app); err != nil {
		_ = r.List(ctx, &corev1.ConfigMapList{}, client.MatchingLabels{"app": app.Name}) // want "List of ConfigMap"
	}

	r.byName(ctx, app.Name, &app)
	r.reassigned(ctx, &app, app.DeepCopy())
	r.podsOf(ctx, req)
	return ctrl.Result{}, nil
}

// Nothing here says that the name is that App's.
func (r *reconciler) byName(ctx context.Context, name string, _ *tenant.App) {
	_ = r.List(ctx, &corev1.ConfigMapList{}, client.MatchingLabels{"app": name}) // want "List of ConfigMap"
}

func (r *reconciler) reassigned(ctx context.Context, app, other *tenant.App) {
	wanted := client.MatchingLabels{"app": app.Name}
	app = other
	_ = r.List(ctx, &corev1.ConfigMapList{}, wanted) // want "List of ConfigMap"
	_ = r.Update(ctx, app)
}

func (r *reconciler) podsOf(ctx context.Context, req ctrl.Request) {
	service := &corev1.Service{}
	_ = r.Get(ctx, req.NamespacedName, service)
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels(service.Spec.Selector)) // want "the Spec.Selector of the Service"
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient()})
	_ = mgr.Start(context.Background())
}
