// An option that one way gives and another leaves out needs the rights of both.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx       = context.Background()
	config, _ = rest.InClusterConfig()
	c, _      = client.New(config, client.Options{})
	inShop    = client.InNamespace("shop")
	labelled  = client.HasLabels{"till"}
	key       = client.ObjectKey{Namespace: "shop", Name: "till"}
)

func byOneCaller(options ...client.ListOption) {
	_ = c.List(ctx, &corev1.PodList{}, options...) // needs: list pods everywhere; list pods in shop
}

func byEachCaller(options ...client.ListOption) {
	_ = c.List(ctx, &corev1.PodList{}, append(options, labelled)...) // needs: list pods in shop
}

func added(options ...client.ListOption) {
	_ = c.List(ctx, &corev1.PodList{}, append(options, inShop)...) // needs: list pods in shop
}

func bySwitch(isOwn bool) {
	options := []client.ListOption{labelled}
	if isOwn {
		options = append(options, inShop)
	}
	_ = c.List(ctx, &corev1.PodList{}, options...) // needs: list pods everywhere; list pods in shop
}

type lister struct{ options []client.ListOption }

func (l *lister) some() {
	_ = c.List(ctx, &corev1.PodList{}, l.options...) // needs: list pods everywhere; list pods in shop
}

func (l *lister) each() {
	_ = c.List(ctx, &corev1.PodList{}, l.options...) // needs: list pods in shop
}

func informed(options ...informers.SharedInformerOption) {
	factory := informers.NewSharedInformerFactoryWithOptions(kubernetes.NewForConfigOrDie(config), 0, options...)
	factory.Core().V1().Pods().Lister() // needs: list,watch pods everywhere; list,watch pods in shop
	factory.Start(nil)
}

func lists() {
	byOneCaller(inShop)
	byOneCaller(labelled)
	byEachCaller(inShop)
	byEachCaller(labelled, inShop)
	added()
	added(labelled)
	bySwitch(true)
	bySwitch(false)
	(&lister{[]client.ListOption{inShop}}).some()
	(&lister{}).some()
	late := &lister{}
	late.each()
	late.options = append(late.options, inShop)
	informed(informers.WithNamespace("shop"))
	informed()
}

func shopOnly() map[string]cache.Config { return map[string]cache.Config{"shop": {}} }

func reset() {
	options := ctrl.Options{Cache: cache.Options{DefaultNamespaces: shopOnly()}}
	if os.Getenv("ALL") != "" {
		options.Cache = cache.Options{}
	}
	mgr, _ := ctrl.NewManager(config, options)
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: list,watch pods everywhere if $ALL is set; list,watch pods in shop
}

func setAfterReset() {
	var options ctrl.Options
	if os.Getenv("ALL") != "" {
		options.Cache = cache.Options{}
	}
	options.Cache.DefaultNamespaces = shopOnly()
	mgr, _ := ctrl.NewManager(config, options)
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: list,watch pods in shop
}

func emptyForOneKind() {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: shopOnly(),
		ByObject:          map[client.Object]cache.ByObject{&corev1.Pod{}: {Namespaces: map[string]cache.Config{}}},
	}})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{})    // needs: list,watch pods everywhere
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: list,watch secrets in shop
}

func cachedAfterAll() {
	options := ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Pod{}}}}}
	if os.Getenv("ALL") != "" {
		options.Client.Cache = nil
	}
	mgr, _ := ctrl.NewManager(config, options)
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: get pods in shop; list,watch pods everywhere if $ALL is set
}

// A part of a name is replaced too, whoever has made the name.
func renamed() {
	resources := dynamic.NewForConfigOrDie(config)
	changed := corev1.SchemeGroupVersion.WithResource("pods")
	changed.Resource = "secrets"
	_, _ = resources.Resource(changed).List(ctx, metav1.ListOptions{}) // needs: list secrets everywhere
	bound := schema.GroupVersionResource{Version: "v1", Resource: "pods"}
	flag.StringVar(&bound.Resource, "resource", "secrets", "")
	_, _ = resources.Resource(bound).List(ctx, metav1.ListOptions{}) // needs: unresolved
}

func listsAll(object client.Object) {
	kind, _ := c.GroupVersionKindFor(object)
	formatted, single := kind, kind
	kind.Kind += "List"
	single.Kind = strings.TrimSuffix(single.Kind, "List")
	var first, second, third unstructured.UnstructuredList
	first.SetGroupVersionKind(kind)
	_ = c.List(ctx, &first) // needs: list deployments everywhere; list pods everywhere
	formatted.Kind = fmt.Sprintf("%sList", formatted.Kind)
	second.SetGroupVersionKind(formatted)
	_ = c.List(ctx, &second) // needs: list deployments everywhere; list pods everywhere
	third.SetGroupVersionKind(single)
	_ = c.List(ctx, &third) // needs: list deployments everywhere; list pods everywhere
}

func sibling() {
	kind, _ := c.GroupVersionKindFor(&appsv1.Deployment{})
	kind.Kind = "ReplicaSet"
	var object unstructured.Unstructured
	object.SetGroupVersionKind(kind)
	_ = c.Delete(ctx, &object) // needs: delete replicasets
	wide, _ := c.GroupVersionKindFor(&appsv1.Deployment{})
	wide.Kind = strings.Replace(wide.Kind, "Deployment", "DaemonSet", 1)
	var other unstructured.Unstructured
	other.SetGroupVersionKind(wide)
	_ = c.Delete(ctx, &other) // needs: delete deployments possibly; unresolved
}

func main() {
	filled()
	optional()
	listsAll(&corev1.Pod{})
	listsAll(&appsv1.Deployment{})
	sibling()
	lists()
	reset()
	setAfterReset()
	emptyForOneKind()
	cachedAfterAll()
	renamed()
}
