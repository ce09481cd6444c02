// Package hooks has the webhooks of two binaries.
package hooks

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/webhookpath/handlers"
)

// +kubebuilder:webhook:path=/validate--v1-pod,failurePolicy=fail,groups="",resources=pods,verbs=create;update
// +kubebuilder:webhook:path=/validate--v1-node,failurePolicy=fail,groups="",resources=nodes,verbs=create;update
// +kubebuilder:webhook:path=/validate--v1beta1-secret,failurePolicy=fail,groups="",resources=secrets,verbs=create;update

func ForPods(mgr ctrl.Manager) {
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(handlers.Check[*corev1.Pod]{}).WithDefaulter(handlers.Check[*corev1.Pod]{}).Complete()
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Secret{}).WithValidator(handlers.Check[*corev1.Secret]{}).Complete()
}

func ForNodes(mgr ctrl.Manager) {
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Node{}).WithValidator(handlers.Check[*corev1.Node]{}).Complete()
}
