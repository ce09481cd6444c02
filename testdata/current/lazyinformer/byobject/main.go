// A selector or a transform limits its own kind. An empty entry, and dropping managed fields, limit nothing.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{
		DefaultTransform: cache.TransformStripManagedFields(),
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Secret{}:    {Label: labels.SelectorFromSet(labels.Set{"app": "a"})},
			&corev1.Pod{}:       {Transform: func(any) (any, error) { return &corev1.Pod{}, nil }},
			&corev1.ConfigMap{}: {},
		},
	}})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.ConfigMap{}) // want `every ConfigMap`
	log.Fatal(mgr.Start(ctx))
}
