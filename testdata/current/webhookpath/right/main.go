// Each marker has its handler, and one handler has no marker.
package main

import (
	"context"
	"log"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"fixtures.example/current/webhookpath/handlers"
)

// +kubebuilder:webhook:path=/mutate--v1-pod,failurePolicy=fail,groups=core,resources=pods,verbs=create;update
// +kubebuilder:webhook:path=/validate--v1-pod,failurePolicy=fail,groups="",resources=pods;pods/ephemeralcontainers,verbs=create;update
// +kubebuilder:webhook:path=/validate-apps-v1-deployment,failurePolicy=fail,groups=apps;extensions,resources=deployments;daemonsets,verbs=create;update
// +kubebuilder:webhook:path=/secrets,failurePolicy=fail,groups="",resources=secrets,verbs=create;update
// +kubebuilder:webhook:path=/mutate--v1-secret,failurePolicy=fail,groups=*,resources=*,verbs=create;update
// +kubebuilder:webhook:path=/by-hand,failurePolicy=fail,groups=batch,resources=jobs,verbs=create;update
// +kubebuilder:webhook:path=/below/nodes,failurePolicy=fail,groups="",resources=nodes,verbs=create;update
// +kubebuilder:webhook:path=/validate--v1-service,failurePolicy=fail,groups="",resources=services,verbs=create;update
// +kubebuilder:webhook:path=/validate--v1-node,failurePolicy=fail,groups="",resources=nodes,verbs=create;update
// +kubebuilder:webhook:url="https://example.com/prefix/validate--v1-pod",groups="",resources=pods

// controller-gen does not read a marker in a doc comment.
// +kubebuilder:webhook:path=/unread,failurePolicy=fail,groups="",resources=pods,verbs=create;update
func validate[T runtime.Object](mgr ctrl.Manager, object T) {
	_ = ctrl.NewWebhookManagedBy(mgr, object).WithValidator(handlers.Check[T]{}).Complete()
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(handlers.Check[*corev1.Pod]{}).WithValidator(handlers.Check[*corev1.Pod]{}).Complete()
	if os.Getenv("ENABLE_WEBHOOKS") == "true" {
		_ = ctrl.NewWebhookManagedBy(mgr, &appsv1.Deployment{}).WithValidator(handlers.Check[*appsv1.Deployment]{}).WithDefaulter(handlers.Check[*appsv1.Deployment]{}).Complete()
	}
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Secret{}).WithDefaulter(handlers.Check[*corev1.Secret]{}).WithValidator(handlers.Check[*corev1.Secret]{}).WithValidatorCustomPath("/secrets").Complete()
	mgr.GetWebhookServer().Register("/by-hand", &webhook.Admission{Handler: handlers.Raw{}})
	mgr.GetWebhookServer().Register("/below/", &webhook.Admission{Handler: handlers.Raw{}})
	validate(mgr, &corev1.Service{})
	validate(mgr, &corev1.Node{})
	log.Fatal(mgr.Start(context.Background()))
}
