// Each marker misses its handler in another way.
package main

import (
	"context"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/webhookpath/handlers"
)

/* want `sends pods to /mutate-v1-pod, which the binary does not serve, so the server refuses every write.*; /mutate--v1-pod, which is registered at main.go` */ // +kubebuilder:webhook:path=/mutate-v1-pod,failurePolicy=fail,groups="",resources=pods,verbs=create;update
/* want `passes unchecked; the builder at main.go:\d+ has no handler for it, so call its WithValidator` */ // +kubebuilder:webhook:path=/validate--v1-pod,failurePolicy=ignore,groups="",resources=pods,verbs=create;update
/* want `for group "app", so no Deployment is sent there` */ // +kubebuilder:webhook:path=/validate-apps-v1-deployment,failurePolicy=fail,groups=app,resources=deployments,verbs=create;update
/* want `decodes only Deployment` */ // +kubebuilder:webhook:path=/validate-apps-v1-deployment,failurePolicy=fail,groups=apps,resources=daemonsets,verbs=create;update
/* want `/secrets, which is registered` */ // +kubebuilder:webhook:path=/validate--v1-secret,failurePolicy=fail,groups="",resources=secrets,verbs=create;update
/* want `register it, or correct the path` */ // +kubebuilder:webhook:path=/validate--v1-node,failurePolicy=fail,groups="",resources=nodes,verbs=create;update

func forgotten(mgr ctrl.Manager) {
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Node{}).WithValidator(handlers.Check[*corev1.Node]{}).Complete()
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(handlers.Check[*corev1.Pod]{}).Complete()
	_ = ctrl.NewWebhookManagedBy(mgr, &appsv1.Deployment{}).WithValidator(handlers.Check[*appsv1.Deployment]{}).Complete()
	_ = ctrl.NewWebhookManagedBy(mgr, &corev1.Secret{}).WithValidator(handlers.Check[*corev1.Secret]{}).WithValidatorCustomPath("/secrets").Complete()
	log.Fatal(mgr.Start(context.Background()))
}
