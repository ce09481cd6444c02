// These reads go to the server, or ask for all that the cache holds.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Secret{})
	_ = mgr.GetAPIReader().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.ConfigMap{})
	plain, _ := client.New(mgr.GetConfig(), client.Options{})
	_ = plain.Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})
	pod := &unstructured.Unstructured{}
	pod.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod"))
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, pod)
	_ = mgr.GetClient().List(ctx, &corev1.PodList{})
	log.Fatal(mgr.Start(ctx))
}
