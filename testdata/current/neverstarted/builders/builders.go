// Package builders holds controller and webhook builders.
package builders

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

func Controller(mgr ctrl.Manager) error {
	ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Named("pods") // want "controller builder .* Complete"
	return nil
}

func Completed(mgr ctrl.Manager, r reconcile.Reconciler, secrets bool) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{})
	if secrets {
		b.Owns(&corev1.Secret{})
	}
	return b.Complete(r)
}

func withSecrets(b *builder.Builder) *builder.Builder { return b.Owns(&corev1.Secret{}) }

func ThroughHelper(mgr ctrl.Manager) {
	withSecrets(builder.ControllerManagedBy(mgr).For(&corev1.Pod{})) // want "controller builder .* Complete"
}

func Built(mgr ctrl.Manager, r reconcile.Reconciler) error {
	_, err := withSecrets(builder.ControllerManagedBy(mgr).For(&corev1.Pod{})).Build(r)
	return err
}

func Returned(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{})
}

func Webhook(mgr ctrl.Manager, v admission.Validator[*corev1.Pod]) {
	ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(v) // want "webhook builder .* Complete"
}

func WebhookCompleted(mgr ctrl.Manager, v admission.Validator[*corev1.Pod]) error {
	return ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(v).Complete()
}
