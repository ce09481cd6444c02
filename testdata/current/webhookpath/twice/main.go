// The second builder for a path is skipped. That does no harm if it has the same handler, or if only one of them runs.
package main

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/webhookpath/handlers"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(handlers.Check[*corev1.Pod]{}).Complete()
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(handlers.Quota{}).Complete() // want `already serves /validate--v1-pod, so the handler at main.go:\d+ is never called`
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(handlers.Quota{}).WithValidatorCustomPath("/quota").Complete()
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Node{}).WithValidator(handlers.Check[*corev1.Node]{}).Complete()
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Node{}).WithValidator(handlers.Check[*corev1.Node]{}).Complete()
	if len(os.Environ()) > 9 {
		_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(handlers.Check[*corev1.Pod]{}).Complete()
	} else {
		_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(handlers.Quota{}).Complete()
	}
	log.Fatal(mgr.Start(context.Background()))
}
