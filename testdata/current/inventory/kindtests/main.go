// Each kind is tried on the tests of an object's kind that lie before a request.
package main

import (
	"context"
	"os"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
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

var deployments = schema.GroupVersionKind{Group: "apps", Version: "v1", Kind: "Deployment"}

var secretKind = "Secret"

func byGroup(object client.Object) {
	kind, _ := apiutil.GVKForObject(object, c.Scheme())
	if kind.Group == appsv1.SchemeGroupVersion.Group {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
	}
	if kind.Group != appsv1.SchemeGroupVersion.Group {
		_ = c.Delete(ctx, object) // needs: delete deployments possibly; delete secrets
	}
	if kind.Group == "" {
		_ = c.Delete(ctx, object) // needs: delete deployments possibly; delete secrets
	}
	if kind.Group != corev1.GroupName {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
	}
	if kind.Version == "v1" {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets
	}
	if kind.Kind == secretKind {
		_ = c.Delete(ctx, object) // needs: delete deployments possibly; delete secrets
	}
	if kind.Kind == deployments.Kind {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
	}
}

func byWholeKind(object client.Object) {
	kind, _ := c.GroupVersionKindFor(object)
	if kind == deployments {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
	}
	if kind != corev1.SchemeGroupVersion.WithKind("Secret") {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
	}
	if kind.GroupVersion() == corev1.SchemeGroupVersion {
		_ = c.Delete(ctx, object) // needs: delete deployments possibly; delete secrets
	}
	if kind.GroupKind() == (schema.GroupKind{Kind: "Secret"}) {
		_ = c.Delete(ctx, object) // needs: delete deployments possibly; delete secrets
	}
	if kind.GroupVersion().String() == "apps/v1" {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
	}
}

var workloads = []string{"StatefulSet", "Deployment"}

func isOfApps(object client.Object) bool {
	kind, _ := c.GroupVersionKindFor(object)
	return kind.Group == "apps"
}

func remove(object client.Object) {
	_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets possibly
}

func elsewhere(object client.Object) {
	kind, _ := c.GroupVersionKindFor(object)
	if isOfApps(object) {
		_ = c.Create(ctx, object) // needs: create deployments; create secrets possibly
	}
	if kind.Group == "apps" {
		remove(object)
		_ = retry.RetryOnConflict(retry.DefaultRetry, func() error {
			return c.Update(ctx, object) // needs: update deployments; update secrets possibly
		})
	}
	if slices.Contains([]string{"Secret", "ConfigMap"}, kind.Kind) {
		_ = c.Create(ctx, object) // needs: create deployments possibly; create secrets
	}
	if !slices.Contains(workloads, kind.Kind) {
		_ = c.Create(ctx, object) // needs: create deployments possibly; create secrets
	}
}

// A typed object that the code builds has no kind of its own, so it passes a test that is meant to stop it.
func byTypeMeta(object client.Object) {
	if object.GetObjectKind().GroupVersionKind().Kind != "Secret" {
		_ = c.Delete(ctx, object) // needs: delete deployments; delete secrets
	}
}

func byAPIVersion(object *unstructured.Unstructured) {
	if object.GetAPIVersion() != "apps/v1" {
		_ = c.Delete(ctx, object) // needs: delete deployments possibly; delete secrets
	}
}

var text, _ = os.ReadFile("kind")

func main() {
	for _, object := range []client.Object{&corev1.Service{}, &corev1.ConfigMap{}} {
		save(object)
	}
	for _, object := range []client.Object{&appsv1.Deployment{}, &corev1.Secret{}} {
		byGroup(object)
		byWholeKind(object)
		byTypeMeta(object)
		elsewhere(object)
	}
	for _, kind := range []schema.GroupVersionKind{deployments, {Version: "v1", Kind: "Secret"}} {
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(kind)
		byAPIVersion(object)
	}
}
