// Package more has webhooks, adapters, and dependencies other than a client.
package more

import (
	"context"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

type guard struct{ decoder admission.Decoder }

func (g *guard) Handle(_ context.Context, request admission.Request) admission.Response {
	_ = g.decoder.Decode(request, &corev1.Pod{})
	return admission.Allowed("")
}

type defaulter struct{ reader client.Reader }

func (d *defaulter) Default(ctx context.Context, _ *corev1.Pod) error {
	return d.reader.List(ctx, &corev1.NodeList{})
}

func Webhooks(mgr ctrl.Manager) {
	mgr.GetWebhookServer().Register("/a", &webhook.Admission{Handler: &guard{}}) // want "built without decoder"
	mgr.GetWebhookServer().Register("/b", &webhook.Admission{Handler: &guard{admission.NewDecoder(mgr.GetScheme())}})
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(&defaulter{}).Complete() // want "built without reader"
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(&defaulter{mgr.GetClient()}).Complete()
}

type typed struct {
	nodes  corelisters.NodeLister
	config *rest.Config
}

func (t *typed) Reconcile(_ context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	_, _ = kubernetes.NewForConfig(t.config)
	_, err := t.nodes.Get(pod.Spec.NodeName)
	return ctrl.Result{}, err
}

func Adapted(mgr ctrl.Manager, nodes corelisters.NodeLister) {
	_ = ctrl.NewControllerManagedBy(mgr).Complete(reconcile.AsReconciler(mgr.GetClient(), &typed{})) // want "without config .* and nodes"
	_ = ctrl.NewControllerManagedBy(mgr).Complete(reconcile.AsReconciler(mgr.GetClient(), &typed{nodes, mgr.GetConfig()}))
}

type helper struct{ client client.Client }

type derived struct{ *helper }

func (d *derived) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	_, err := ctrl.CreateOrPatch(ctx, d.client, &corev1.Pod{}, nil)
	return ctrl.Result{}, err
}

func Embedded(mgr ctrl.Manager) {
	_ = ctrl.NewControllerManagedBy(mgr).Complete(&derived{}) // want "built without helper"
	_ = ctrl.NewControllerManagedBy(mgr).Complete(&derived{&helper{mgr.GetClient()}})
}

type steps interface{ step(context.Context) error }

func (h *helper) step(ctx context.Context) error { return h.client.List(ctx, &corev1.PodList{}) }

type generic struct{ steps steps }

func (g *generic) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, g.steps.step(ctx)
}

func Inner(mgr ctrl.Manager) {
	_ = ctrl.NewControllerManagedBy(mgr).Complete(&generic{&helper{}}) // want "helper is built without client"
	_ = ctrl.NewControllerManagedBy(mgr).Complete(&generic{&helper{mgr.GetClient()}})
}

// A command that calls Reconcile by hand may know that its one request needs no client.
func ByHandInACommand(ctx context.Context) *cobra.Command {
	return &cobra.Command{Run: func(*cobra.Command, []string) { _, _ = (&generic{&helper{}}).Reconcile(ctx, ctrl.Request{}) }}
}
