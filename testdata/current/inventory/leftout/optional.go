package main

import (
	"os"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Where an option takes the place of what a library does by itself, the run without it counts too.

func ownClient() {
	var options ctrl.Options
	if os.Getenv("LIVE") != "" {
		options.NewClient = func(config *rest.Config, _ client.Options) (client.Client, error) {
			return client.New(config, client.Options{})
		}
	}
	mgr, _ := ctrl.NewManager(config, options)
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: get pods in shop if $LIVE is set; list,watch pods everywhere if $LIVE is empty
}

func electionElsewhere() {
	options := ctrl.Options{LeaderElection: true, LeaderElectionID: "till", LeaderElectionNamespace: "shop"}
	if text := os.Getenv("HUB"); text != "" {
		options.LeaderElectionConfig, _ = clientcmd.RESTConfigFromKubeConfig([]byte(text))
	}
	_, _ = ctrl.NewManager(config, options) // needs: create events in shop; get,create,update leases in shop (other) if $HUB is set; get,create,update leases in shop if $HUB is empty; patch events in shop possibly
}

func cachedIfAsked() {
	var options ctrl.Options
	if os.Getenv("KEEP") != "" {
		options.Client.Cache = &client.CacheOptions{Unstructured: true}
	}
	mgr, _ := ctrl.NewManager(config, options)
	var object unstructured.Unstructured
	object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod"))
	_ = mgr.GetClient().Get(ctx, key, &object) // needs: get pods in shop if $KEEP is empty; list,watch pods everywhere if $KEEP is set
}

func resetForOneKind() {
	pods := map[client.Object]cache.ByObject{&corev1.Pod{}: {Namespaces: shopOnly()}}
	options := ctrl.Options{Cache: cache.Options{ByObject: pods}}
	if os.Getenv("ALL") != "" {
		options.Cache.ByObject = nil
	}
	mgr, _ := ctrl.NewManager(config, options)
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: list,watch pods everywhere if $ALL is set; list,watch pods in shop
}

func strictly(isStrict bool) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ReaderFailOnMissingInformer: isStrict}})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: list,watch pods everywhere
}

func listAs(user string) {
	theirs := rest.CopyConfig(config)
	theirs.Impersonate = rest.ImpersonationConfig{UserName: user}
	pods := kubernetes.NewForConfigOrDie(theirs).CoreV1().Pods("shop")
	_, _ = pods.List(ctx, metav1.ListOptions{}) // needs: impersonate users; list pods in shop; list pods in shop (other)
}

func inDetail() {
	theirs := rest.CopyConfig(config)
	theirs.Impersonate = rest.ImpersonationConfig{UserName: "clerk", UID: "7", Extra: map[string][]string{"scopes": {"till"}}}
	pods := kubernetes.NewForConfigOrDie(theirs).CoreV1().Pods("shop")
	_, _ = pods.List(ctx, metav1.ListOptions{}) // needs: impersonate uids; impersonate userextras/scopes; impersonate users; list pods in shop (other)
}

func beforeAndAfter() {
	shared := rest.CopyConfig(config)
	own := kubernetes.NewForConfigOrDie(shared).CoreV1()
	shared.Impersonate.UserName = "clerk"
	_, _ = own.Pods("shop").List(ctx, metav1.ListOptions{}) // needs: impersonate users; list pods in shop (other); list pods in shop possibly
}

func optional() {
	beforeAndAfter()
	ownClient()
	electionElsewhere()
	cachedIfAsked()
	resetForOneKind()
	strictly(true)
	strictly(false)
	listAs("clerk")
	listAs("")
	inDetail()
}
