// A watch on one cache does nothing for another.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetClient().Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(nil)
	second, _ := cache.New(mgr.GetConfig(), cache.Options{})
	_ = mgr.Add(second)
	through, _ := client.New(mgr.GetConfig(), client.Options{Cache: &client.CacheOptions{Reader: second}})
	_ = through.Get(ctx, client.ObjectKey{Name: "a"}, &corev1.Pod{}) // want `every Pod`
	log.Fatal(mgr.Start(ctx))
}
