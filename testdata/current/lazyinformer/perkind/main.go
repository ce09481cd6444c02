// Each kind has a limit of another sort.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}:    {Namespaces: map[string]cache.Config{"a": {}}},
		&corev1.Pod{}:       {Field: fields.OneTermEqualSelector("spec.nodeName", "a")},
		&corev1.ConfigMap{}: {Namespaces: map[string]cache.Config{cache.AllNamespaces: {LabelSelector: labels.SelectorFromSet(labels.Set{"app": "a"})}}},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.ConfigMap{})
	log.Fatal(mgr.Start(ctx))
}
