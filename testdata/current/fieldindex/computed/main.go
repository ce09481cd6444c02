// An index whose field is not known may be any that fits its known part.
package main

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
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
	_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Service{}, os.Getenv("FIELD"), values)
	_ = mgr.GetClient().List(ctx, &corev1.ServiceList{}, client.MatchingFields{"a": "x"})
	_ = mgr.GetFieldIndexer().IndexField(ctx, &corev1.Node{}, "owner."+os.Getenv("KIND"), values)
	_ = mgr.GetClient().List(ctx, &corev1.NodeList{}, client.MatchingFields{"owner.job": "x"})
	_ = mgr.GetClient().List(ctx, &corev1.NodeList{}, client.MatchingFields{"zone": "x"}) // want `Node by zone`
	_ = mgr.GetClient().List(ctx, &corev1.NodeList{}, client.MatchingFields{os.Getenv("BY"): "x"})
	informer, _ := mgr.GetCache().GetInformer(ctx, &corev1.Namespace{})
	_ = informer.AddIndexers(nil)
	_ = mgr.GetClient().List(ctx, &corev1.NamespaceList{}, client.MatchingFields{"a": "x"})
	log.Fatal(mgr.Start(ctx))
}
