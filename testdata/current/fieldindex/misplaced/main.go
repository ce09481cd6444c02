// The index is for another kind, on another cache, or in a function that nothing calls.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

type row struct {
	object client.Object
	field  string
}

func rows() []row { return []row{{&corev1.Service{}, "c"}, {&corev1.Node{}, "d"}} }

func forgotten() []row { return []row{{&corev1.Service{}, "e"}} }

func values(client.Object) []string { return nil }

func main() {
	ctx := context.Background()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Node{}, "a", values)
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"}) // want `the one at main.go:\d+ is for another type or another cache`
	other, _ := cluster.New(mgr.GetConfig())
	_ = mgr.Add(other)
	_ = other.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, "b", values)
	_ = other.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"b": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"b": "x"}) // want `another cache`
	for _, row := range rows() {
		_ = mgr.GetFieldIndexer().IndexField(ctx, row.object, row.field, values)
	}
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"c": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.NodeList{}, client.MatchingFields{"d": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"d": "x"}) // want `Service by d`
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"e": "x"}) // want `Service by e`
	log.Fatal(mgr.Start(ctx))
}
