// Each of those has its index, which a table gives.
package main

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func values(client.Object) []string { return nil }

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, field := range []string{"a", "b", "c", "d", "e", "f", "g", "metadata.name"} {
		_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, field, values)
	}
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.MatchingFields{"b": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFieldsSelector{Selector: fields.OneTermEqualSelector("c", "x")})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.ListOptions{FieldSelector: fields.SelectorFromSet(fields.Set{"d": "x"})})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.ListOptions{FieldSelector: fields.Set{"e": "x"}.AsSelector()})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.ListOptions{FieldSelector: fields.ParseSelectorOrDie("f=" + os.Getenv("F"))})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFieldsSelector{Selector: fields.AndSelectors(fields.OneTermEqualSelector("g", "x"))})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"metadata.name": "x"})
	log.Fatal(mgr.Start(ctx))
}
