// Each list looks like one that takes another namespace's objects, and does not.
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app, fleet, pods := &tenant.App{}, &tenant.Fleet{}, &corev1.PodList{}
	_ = r.Get(ctx, req.NamespacedName, app)
	_ = r.Get(ctx, client.ObjectKey{Name: app.Spec.Cluster}, fleet)
	byName := client.MatchingLabels{"app": app.Name}

	_ = r.List(ctx, pods, byName, client.InNamespace(app.Namespace))
	_ = r.List(ctx, pods, byName, &client.ListOptions{Namespace: req.Namespace})
	_ = r.List(ctx, pods, byName, client.InNamespace(metav1.NamespaceAll))
	_ = client.NewNamespacedClient(r.Client, app.Namespace).List(ctx, pods, byName)
	r.listIn(ctx, app.Namespace, byName)

	_ = r.List(ctx, pods, client.MatchingLabels{"app": qualified(app)})
	_ = r.List(ctx, pods, client.MatchingLabels{"app": req.String()})
	_ = r.List(ctx, pods, client.MatchingLabels{"app": client.ObjectKeyFromObject(app).String()})
	_ = r.List(ctx, pods, client.MatchingLabels{"app": app.Name, "home": app.Namespace})
	_ = r.List(ctx, pods, byName, client.MatchingLabels{"owner": string(app.UID)})
	_ = r.List(ctx, pods, client.MatchingLabels{"app": app.Name, "id": app.Status.ID})
	_ = r.List(ctx, pods, client.MatchingLabels{"app": app.Name, "in": app.Spec.TargetNamespace})
	r.addedLater(ctx, app)
	r.written(ctx, app)
	r.ofBuiltObject(ctx, app)
	r.byTicket(ctx, app)
	digest := sha256.New()
	digest.Write([]byte(app.Namespace))
	_ = r.List(ctx, pods, client.MatchingLabels{"app": app.Name, "home": fmt.Sprintf("%x", digest.Sum(nil))})

	_ = r.List(ctx, pods)
	_ = r.List(ctx, pods, client.MatchingLabels{"app": "web"})
	_ = r.List(ctx, pods, client.MatchingLabels{"fleet": fleet.Name})
	_ = r.List(ctx, pods, client.MatchingFields{"spec.nodeName": app.Name})
	_ = r.List(ctx, &corev1.PersistentVolumeList{}, byName)

	// Nothing shows that this selector is meant for one namespace.
	selector, _ := metav1.LabelSelectorAsSelector(app.Spec.Selector)
	_ = r.List(ctx, &corev1.ServiceList{}, client.MatchingLabelsSelector{Selector: selector})

	r.filtered(ctx, app)
	return ctrl.Result{}, nil
}

func qualified(o client.Object) string {
	return strings.Join([]string{o.GetNamespace(), o.GetName()}, ".")
}

func (r *reconciler) listIn(ctx context.Context, namespace string, options ...client.ListOption) {
	_ = r.List(ctx, &corev1.PodList{}, append(options, client.InNamespace(namespace))...)
}

func addHome(to map[string]string, app *tenant.App) { to["home"] = app.Namespace }

func (r *reconciler) addedLater(ctx context.Context, app *tenant.App) {
	byHelper, byLibrary := map[string]string{"app": app.Name}, map[string]string{"app": app.Name}
	addHome(byHelper, app)
	maps.Copy(byLibrary, map[string]string{"home": app.Namespace})
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels(byHelper))
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels(byLibrary))
}

func (r *reconciler) written(ctx context.Context, app *tenant.App) {
	var home strings.Builder
	fmt.Fprint(&home, app.Namespace)
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": app.Name, "home": home.String()})
}

func (r *reconciler) ofBuiltObject(ctx context.Context, app *tenant.App) {
	service := &corev1.Service{Spec: corev1.ServiceSpec{Selector: map[string]string{"app": qualified(app)}}}
	service.Name = qualified(app)
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels(service.Spec.Selector))
	_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"service": service.Name})
}

// Another service is given the name, and answers with something of its own.
func (r *reconciler) byTicket(ctx context.Context, app *tenant.App) {
	if answer, err := http.DefaultClient.Get("http://tickets.invalid/" + app.Name); err == nil {
		_ = r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"ticket": answer.Header.Get("Ticket")})
	}
}

func isBeside(a, b metav1.Object) bool { return a.GetNamespace() == b.GetNamespace() }

func (r *reconciler) filtered(ctx context.Context, app *tenant.App) (n int) {
	byName := client.MatchingLabels{"app": app.Name}
	var compared, owned, helped corev1.ConfigMapList
	var thinned corev1.SecretList
	_ = r.List(ctx, &compared, byName)
	for _, item := range compared.Items {
		if item.Namespace == app.Namespace {
			n++
		}
	}
	_ = r.List(ctx, &owned, byName)
	for i := range owned.Items {
		if metav1.IsControlledBy(&owned.Items[i], app) {
			n++
		}
	}
	_ = r.List(ctx, &helped, byName)
	for _, item := range helped.Items {
		if isBeside(&item, app) {
			n++
		}
	}
	_ = r.List(ctx, &thinned, byName)
	return n + len(slices.DeleteFunc(thinned.Items, func(item corev1.Secret) bool { return item.Namespace != app.Namespace }))
}

// referrers looks in all namespaces on purpose. At worst it wakes one reconcile too many.
func (r *reconciler) referrers(ctx context.Context, changed *corev1.Secret) []reconcile.Request {
	_ = r.List(ctx, &appsv1.DeploymentList{}, client.MatchingLabels{"secret": changed.Name})
	return nil
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	r := &reconciler{mgr.GetClient()}
	toRequests := func(ctx context.Context, o client.Object) []reconcile.Request {
		return r.referrers(ctx, o.(*corev1.Secret))
	}
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toRequests)).Complete(r)
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.Fleet{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"fleet": req.Name})
	}))
	_ = mgr.Start(context.Background())
}
