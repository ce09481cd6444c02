// CreateOrPatch patches the status too if its function changes that, which it can do without naming the field.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

var (
	ctx       = context.Background()
	config, _ = rest.InClusterConfig()
	direct, _ = client.New(config, client.Options{})
)

func copies(wanted *appsv1.Deployment) {
	till := &appsv1.Deployment{}
	_, _ = controllerutil.CreateOrPatch(ctx, direct, till, func() error { // needs: create deployments; get deployments; patch deployments; patch deployments/status possibly
		wanted.DeepCopyInto(till)
		return nil
	})
	_, _ = controllerutil.CreateOrPatch(ctx, direct, till, func() error { // needs: create deployments; get deployments; patch deployments
		var before appsv1.Deployment
		till.DeepCopyInto(&before)
		till.Spec.Paused = !before.Spec.Paused
		return nil
	})
}

func copiesWithoutStatus(wanted *corev1.ConfigMap) {
	prices := &corev1.ConfigMap{}
	_, _ = controllerutil.CreateOrPatch(ctx, direct, prices, func() error { // needs: create configmaps; get configmaps; patch configmaps
		wanted.DeepCopyInto(prices)
		return nil
	})
}

func setsByKey() {
	till := &unstructured.Unstructured{}
	till.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("Deployment"))
	_, _ = controllerutil.CreateOrPatch(ctx, direct, till, func() error { // needs: create deployments; get deployments; patch deployments; patch deployments/status possibly
		return unstructured.SetNestedField(till.Object, int64(1), "status", "replicas")
	})
	_, _ = controllerutil.CreateOrPatch(ctx, direct, till, func() error { // needs: create deployments; get deployments; patch deployments
		return unstructured.SetNestedField(till.Object, int64(1), "spec", "replicas")
	})
}

func main() {
	copies(&appsv1.Deployment{})
	copiesWithoutStatus(&corev1.ConfigMap{})
	setsByKey()
}
