// Each list takes what belongs to an App of the same name in another namespace.
package main

import (
	"context"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct {
	client.Client
	reader client.Reader
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, err
	}
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want `List of Pod at main.go:\d+ selects by the Name of the App in all namespaces, so it also gets`
	func() { _ = r.List(ctx, &corev1.PodList{}, labelsFor(req.Name)) }()       // want "the Name of the App"
	r.formatted(ctx, app)
	r.byGetter(ctx, app)
	r.required(ctx, app)
	r.appended(ctx, *app)
	r.selected(ctx, app)
	r.deleted(ctx, app)
	r.logged(ctx, app)
	(&scope{r.Client, app}).list(ctx)
	r.wrapper(ctx, &corev1.ServiceList{}, labelsFor(app.Name))
	r.wrapper(ctx, &corev1.ServiceList{}, labelsFor(app.Namespace+"."+app.Name))
	_ = r.reader.List(ctx, &corev1.PodList{}, client.MatchingFields{"spec.serviceAccountName": app.Name}) // want "List of Pod"
	return ctrl.Result{}, r.DeleteAllOf(ctx, &corev1.Pod{}, labelsFor(app.Name))                          // want "DeleteAllOf of Pod .* which the server refuses"
}

func labelsFor(name string) client.MatchingLabels { return client.MatchingLabels{"app": name} }

func (r *reconciler) formatted(ctx context.Context, app *tenant.App) {
	wanted := client.MatchingLabels{"app": fmt.Sprintf("%s-web", strings.ToLower(app.Name)), "cluster": app.Spec.Cluster}
	_ = r.List(ctx, &appsv1.StatefulSetList{}, wanted) // want "List of StatefulSet"
}

func (r *reconciler) byGetter(ctx context.Context, owner client.Object) {
	_ = r.List(ctx, &corev1.PodList{}, &client.MatchingLabels{"app": owner.GetName()}) // want "the Name of the App"
}

func (r *reconciler) required(ctx context.Context, app *tenant.App) {
	requirement, err := labels.NewRequirement("app", selection.In, []string{app.Name})
	if err != nil {
		return
	}
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabelsSelector{Selector: labels.NewSelector().Add(*requirement)}) // want "List of Pod"
}

func (r *reconciler) appended(ctx context.Context, app tenant.App) {
	options := []client.ListOption{client.Limit(10)}
	options = append(options, &client.ListOptions{LabelSelector: labels.SelectorFromSet(labels.Set{"app": app.Name})})
	_ = r.List(ctx, &corev1.PodList{}, options...) // want "List of Pod"
}

// A Secret that is named comes from the App's namespace, so those that are selected should too.
func (r *reconciler) selected(ctx context.Context, app *tenant.App) {
	if app.Spec.Selector == nil {
		_ = r.Get(ctx, client.ObjectKey{Namespace: app.Namespace, Name: app.Spec.Login.Name}, &corev1.Secret{})
		return
	}
	selector, _ := metav1.LabelSelectorAsSelector(app.Spec.Selector)
	_ = r.List(ctx, &corev1.SecretList{}, &client.ListOptions{LabelSelector: selector}) // want "List of Secret .* the Spec.Selector of the App"
}

func (r *reconciler) deleted(ctx context.Context, app *tenant.App) {
	var all corev1.ConfigMapList
	_ = r.List(ctx, &all, labelsFor(app.Name)) // want `objects are changed or deleted at main.go:\d+`
	for i := range all.Items {
		if all.Items[i].Name != app.Name {
			_ = r.Delete(ctx, &all.Items[i])
		}
	}
}

// To print an item's namespace is not to test it.
func (r *reconciler) logged(ctx context.Context, app *tenant.App) {
	var all corev1.PodList
	_ = r.List(ctx, &all, labelsFor(app.Name)) // want "List of Pod"
	for _, item := range all.Items {
		if item.Status.Phase == corev1.PodFailed {
			ctrl.Log.Info("failed", "namespace", item.Namespace, "app", app.Namespace)
		}
	}
}

type scope struct {
	client client.Client
	app    *tenant.App
}

func (s *scope) list(ctx context.Context) {
	_ = s.client.List(ctx, &corev1.PodList{}, labelsFor(s.app.Name)) // want "List of Pod"
}

func (r *reconciler) wrapper(ctx context.Context, into client.ObjectList, options ...client.ListOption) {
	_ = r.List(ctx, into, options...) // want "List of Service"
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient(), mgr.GetAPIReader()})
	_ = mgr.Start(context.Background())
}
