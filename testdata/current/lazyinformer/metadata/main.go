// A watch for metadata has an informer of its own, which serves only reads of metadata.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{}) // want `every Secret .* its watch is for metadata`
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})    // want `every Pod .* its watch is for metadata`

	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}, builder.OnlyMetadata).
		WatchesMetadata(&corev1.Pod{}, &handler.EnqueueRequestForObject{}).Complete(nil)
	partial := &metav1.PartialObjectMetadata{}
	partial.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, partial)
	log.Fatal(mgr.Start(ctx))
}
