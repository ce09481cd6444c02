// Each kind is tried on the tests of an object's kind that lie before a request.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx  = context.Background()
	c, _ = client.New(ctrl.GetConfigOrDie(), client.Options{})
)

func save(object client.Object) {
	kind, _ := c.GroupVersionKindFor(object)
	switch kind.Kind {
	case "Service", "ConfigMap":
		_ = c.Create(ctx, object) // needs: create configmaps; create services
	}
	if kind.Kind == "Service" {
		_ = c.Delete(ctx, object) // needs: delete configmaps possibly; delete services
	}
	if kind.Kind == "Service" && kind.Group == "serving.example" {
		_ = c.Delete(ctx, object) // needs: delete configmaps possibly; delete services possibly
	}
	if kind.Kind == "Service" && kind.Version == "v2" {
		_ = c.Delete(ctx, object) // needs: delete configmaps possibly; delete services possibly
	}
	if kind.Kind == string(text) {
		_ = c.Delete(ctx, object) // needs: delete configmaps possibly; delete services possibly
	}
	before := object.DeepCopyObject()
	if before.GetObjectKind().GroupVersionKind() == object.GetObjectKind().GroupVersionKind() {
		_ = c.Update(ctx, object) // needs: update configmaps; update services
	}
}

var text, _ = os.ReadFile("kind")

func main() {
	for _, object := range []client.Object{&corev1.Service{}, &corev1.ConfigMap{}} {
		save(object)
	}
}
