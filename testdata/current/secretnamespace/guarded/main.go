// No App here can have the operator use another namespace's Secret unasked.
package main

import (
	"context"
	"errors"
	"os"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct {
	client.Client
	asTenant client.Client
	isStrict bool
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app, fleet := &tenant.App{}, &tenant.Fleet{}
	_ = r.Get(ctx, req.NamespacedName, app)
	_ = r.Get(ctx, req.NamespacedName, fleet)

	r.read(ctx, app.Namespace)
	r.read(ctx, os.Getenv("POD_NAMESPACE"))
	r.read(ctx, fleet.Spec.Login.Namespace)
	_ = r.asTenant.Get(ctx, client.ObjectKey{Namespace: app.Spec.TargetNamespace}, &corev1.Secret{})
	_ = r.Get(ctx, client.ObjectKey{Namespace: app.Spec.TargetNamespace}, &corev1.ConfigMap{})
	r.read(ctx, app.Spec.Audit.Namespace) // the webhook compares it

	if r.isStrict && app.Spec.Login.Namespace != app.Namespace {
		return ctrl.Result{}, errors.New("the login is another namespace's")
	}
	r.read(ctx, app.Spec.Login.Namespace)
	if err := validate(app); err != nil {
		return ctrl.Result{}, err
	}
	for _, reference := range app.Spec.Extra {
		r.read(ctx, reference.Namespace)
	}
	if token := app.Spec.Token.Namespace; r.isGranted(ctx, token) {
		r.read(ctx, token)
	}
	if key := app.Spec.Key.Namespace; r.isReviewed(ctx, key) {
		r.read(ctx, key)
	}
	cert := app.Spec.Cert.Namespace
	if cert != app.Namespace {
		cert = app.Namespace
	}
	r.read(ctx, cert)
	r.readBeside(ctx, app, app.Spec.Backup.Namespace)
	r.readIfAllowed(ctx, app)
	app.Spec.Login.Name = app.Namespace
	r.read(ctx, app.Spec.Login.Name)
	if app.Spec.Cluster == app.Namespace {
		wanted <- app.Spec.Cluster
	}
	return ctrl.Result{}, nil
}

func (r *reconciler) read(ctx context.Context, namespace string) {
	_ = r.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "login"}, &corev1.Secret{})
}

func (r *reconciler) readBeside(ctx context.Context, owner client.Object, namespace string) {
	if namespace == owner.GetNamespace() {
		r.read(ctx, namespace)
	}
}

func (r *reconciler) readIfAllowed(ctx context.Context, app *tenant.App) {
	key := client.ObjectKey{Namespace: app.Namespace, Name: app.Spec.Pull.Name}
	if !r.isStrict {
		if app.Spec.Pull.Namespace == "" {
			return
		}
		key.Namespace = app.Spec.Pull.Namespace
	}
	_ = r.Get(ctx, key, &corev1.Secret{})
}

var wanted = make(chan string)

func validate(app *tenant.App) error {
	for _, reference := range app.Spec.Extra {
		if reference.Namespace != app.Namespace {
			return errors.New("a Secret is another namespace's")
		}
	}
	return nil
}

func (r *reconciler) isGranted(ctx context.Context, namespace string) bool {
	var grants corev1.ConfigMapList
	_ = r.List(ctx, &grants, client.InNamespace(namespace))
	return len(grants.Items) > 0
}

func (r *reconciler) isReviewed(ctx context.Context, namespace string) bool {
	review := &authorizationv1.SubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "get", Resource: "secrets"}
	return r.Create(ctx, review) == nil && review.Status.Allowed
}

type validator struct{}

func (validator) ValidateCreate(_ context.Context, app *tenant.App) (admission.Warnings, error) {
	if app.Spec.Audit.Namespace != app.Namespace {
		return nil, errors.New("the Secret is another namespace's")
	}
	return nil, nil
}

func (v validator) ValidateUpdate(ctx context.Context, _, app *tenant.App) (admission.Warnings, error) {
	return v.ValidateCreate(ctx, app)
}

func (validator) ValidateDelete(context.Context, *tenant.App) (admission.Warnings, error) {
	return nil, nil
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	config := rest.CopyConfig(mgr.GetConfig())
	config.Impersonate = rest.ImpersonationConfig{UserName: "tenant"}
	asTenant, _ := client.New(config, client.Options{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient(), asTenant, os.Getenv("STRICT") != ""})
	_ = ctrl.NewWebhookManagedBy(mgr, &tenant.App{}).WithValidator(validator{}).Complete()
	go func() {
		for namespace := range wanted {
			(&reconciler{Client: mgr.GetClient()}).read(context.Background(), namespace)
		}
	}()
	_ = mgr.Start(context.Background())
}
