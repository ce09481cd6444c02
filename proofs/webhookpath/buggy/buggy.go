// Package buggy has a marker whose path its builder does not serve.
package buggy

import (
	"context"
	"errors"
	"os"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// +kubebuilder:webhook:path=/validate-v1-configmap,mutating=false,failurePolicy=fail,groups="",resources=configmaps,verbs=create

// Run serves a webhook that refuses empty ConfigMaps.
func Run(ctx context.Context) error {
	port, err := strconv.Atoi(os.Getenv("WEBHOOK_PORT"))
	if err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:       server.Options{BindAddress: "0"},
		WebhookServer: webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: port, CertDir: os.Getenv("WEBHOOK_CERTS")}),
	})
	if err != nil {
		return err
	}
	if err := ctrl.NewWebhookManagedBy(mgr, &corev1.ConfigMap{}).WithValidator(notEmpty{}).Complete(); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

type notEmpty struct{}

func (notEmpty) ValidateCreate(_ context.Context, made *corev1.ConfigMap) (admission.Warnings, error) {
	if len(made.Data) == 0 {
		return nil, errors.New("it is empty")
	}
	return nil, nil
}

func (notEmpty) ValidateUpdate(context.Context, *corev1.ConfigMap, *corev1.ConfigMap) (admission.Warnings, error) {
	return nil, nil
}

func (notEmpty) ValidateDelete(context.Context, *corev1.ConfigMap) (admission.Warnings, error) {
	return nil, nil
}
