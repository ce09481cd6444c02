// Single types are added through builders of the program's own.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/scheme"
)

var secrets = runtime.NewSchemeBuilder(func(s *runtime.Scheme) error {
	s.AddKnownTypes(corev1.SchemeGroupVersion, &corev1.Secret{})
	return nil
})

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: runtime.NewScheme()})
	_ = secrets.AddToScheme(mgr.GetScheme())
	deployments := &scheme.Builder{GroupVersion: appsv1.SchemeGroupVersion}
	deployments.Register(&appsv1.Deployment{})
	_ = deployments.AddToScheme(mgr.GetScheme())

	_ = mgr.GetClient().Create(context.Background(), &corev1.Secret{})
	_ = mgr.GetClient().Create(context.Background(), &appsv1.Deployment{})
	_ = mgr.GetClient().Create(context.Background(), &batchv1.Job{}) // want "nothing adds k8s.io/api/batch/v1 to the scheme"
	_ = mgr.Start(context.Background())
}
