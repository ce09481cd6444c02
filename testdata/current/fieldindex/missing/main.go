// Each way to write a selector needs an index.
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
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"})                                                                     // want `selects Service by a, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.MatchingFields{"b": "x"})                                                                    // want `selects Service by b, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFieldsSelector{Selector: fields.OneTermEqualSelector("c", "x")})                      // want `selects Service by c, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.ListOptions{FieldSelector: fields.SelectorFromSet(fields.Set{"d": "x"})})                    // want `selects Service by d, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.ListOptions{FieldSelector: fields.Set{"e": "x"}.AsSelector()})                               // want `selects Service by e, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, &client.ListOptions{FieldSelector: fields.ParseSelectorOrDie("f=" + os.Getenv("F"))})                // want `selects Service by f, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFieldsSelector{Selector: fields.AndSelectors(fields.OneTermEqualSelector("g", "x"))}) // want `selects Service by g, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"metadata.name": "x"})                                                         // want `selects Service by metadata.name, and its cache has no such index`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFieldsSelector{Selector: fields.OneTermNotEqualSelector("h", "x")})                   // want `by h with !=`
	_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "h", values)
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"h": "x", "i": "y"}) // want `by i,`
	log.Fatal(mgr.Start(ctx))
}
