// The server answers these lists.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func list(ctx context.Context, reader client.Reader, options ...client.ListOption) {
	_ = reader.List(ctx, &corev1.ServiceList{}, options...)
}

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Node{}}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetAPIReader().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"spec.type": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.NodeList{}, client.MatchingFields{"spec.unschedulable": "true"})
	services := &unstructured.UnstructuredList{}
	services.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ServiceList"))
	_ = mgr.GetClient().List(ctx, services, client.MatchingFields{"spec.type": "x"})
	list(ctx, mgr.GetAPIReader(), client.MatchingFields{"spec.type": "x"})
	list(ctx, mgr.GetClient())
	log.Fatal(mgr.Start(ctx))
}
