// Only some kinds pass a test of an object's kind, so what lies behind it is no finding. What all kinds come to is one.
package main

import (
	"context"
	"os"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=create;delete;update
// +kubebuilder:rbac:groups="",resources=services,verbs=get

func save(ctx context.Context, c client.Client, object client.Object) error {
	if object.GetObjectKind().GroupVersionKind() == batchv1.SchemeGroupVersion.WithKind("Job") {
		if err := c.Delete(ctx, object); err != nil {
			return err
		}
		return c.Create(ctx, object)
	}
	if _, err := c.GroupVersionKindFor(object); err != nil {
		return err
	}
	return c.Update(ctx, object) // want "no marker grants update on services"
}

func decode(text []byte) client.Object {
	if len(text) > 100 {
		return &batchv1.Job{}
	}
	return &corev1.Service{}
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	text, _ := os.ReadFile("object.yaml")
	_ = save(context.Background(), mgr.GetClient(), decode(text))
	_ = mgr.Start(context.Background())
}
